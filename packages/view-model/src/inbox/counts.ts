import type { Tone } from "../text/marks.ts";
import type { InboxEntry } from "./entries.ts";

const COUNTED = [
  ["blocked", "blocked", "error"],
  ["just-done", "newly done", "added"],
  ["running", "running", "accent"],
] as const;

/** Says how many agents are blocked, newly done and running. A count of zero is left out. */
export function agentCounts(entries: InboxEntry[]): { text: string; tone: Tone }[] {
  return COUNTED.flatMap(([urgency, words, tone]) => {
    const count = entries.filter(
      (entry) => entry.urgency === urgency && entry.item.type !== "thread" && !entry.isDismissed,
    ).length;
    return count > 0 ? [{ text: `${count} ${words}`, tone }] : [];
  });
}
