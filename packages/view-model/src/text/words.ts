/** Short phrases that every front end writes in the same way. */
import type { Outcome } from "@cueloop/schema";

export const OUTCOME_WORDS: Record<Outcome, string> = {
  approved: "approved",
  changes_requested: "changes requested",
};

const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
] as const;

/** Returns the time since then, as in `40s`, `12m`, `3h` or `2d`. */
export function age(since: string, nowMs: number): string {
  const ms = Math.max(0, nowMs - Date.parse(since));
  const [unit, size] = UNITS.find(([, unitMs]) => ms >= unitMs) ?? ["s", 1000];
  return `${Math.floor(ms / size)}${unit}`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** A Workspace says `detached` wherever it has no branch, also in jj and outside any repository. That is not shown. */
export const branchName = ({ branch }: { branch: string }): string => (branch === "detached" ? "" : branch);
