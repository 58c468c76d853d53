import type { InboxEntry, Urgency } from "./entries.ts";
import { byUrgency, needsPerson } from "./order.ts";

const TITLES: Partial<Record<Urgency, string>> = {
  "done-with-changes": "Done, with changes",
  running: "Under way",
  resolved: "Settled",
};

/** Cuts what `arrangeInbox` has returned into runs with a heading each. An agent and its reviews stay together. */
export function groupInbox(arranged: InboxEntry[]): { title: string; entries: InboxEntry[] }[] {
  const families: InboxEntry[][] = [];
  for (const entry of arranged) {
    if (entry.isUnderAgent) families.at(-1)?.push(entry);
    else families.push([entry]);
  }
  const groups: { title: string; entries: InboxEntry[] }[] = [];
  for (const family of families) {
    const first = family.reduce((most, entry) => (byUrgency(entry, most) < 0 ? entry : most));
    const title = needsPerson(first) ? "Needs you" : (TITLES[first.urgency] ?? "Other agents");
    if (groups.at(-1)?.title !== title) groups.push({ title, entries: [] });
    groups.at(-1)?.entries.push(...family);
  }
  return groups;
}
