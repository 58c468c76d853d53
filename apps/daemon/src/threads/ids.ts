import { randomBytes } from "node:crypto";

let previous = { now: "", count: 0 };

/** A Thread's id sorts by its creation: the UTC second, then a count within the millisecond, then chance. */
export function newId(prefix: string, now: string): string {
  if (prefix !== "ses") return `${prefix}_${randomBytes(8).toString("hex")}`;
  previous = { now, count: previous.now === now ? previous.count + 1 : 0 };
  const second = now.replace(/\D/g, "").slice(0, 14);
  return `ses_${second}_${previous.count.toString(36)}${randomBytes(3).toString("hex")}`;
}
