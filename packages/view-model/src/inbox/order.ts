/** The one definition of what needs the person, and of the order in which it is shown and visited. */
import type { WatchedPane } from "@cueloop/protocol";
import type { InboxItem } from "@cueloop/protocol/internal";
import { type InboxEntry, inboxEntry, type Urgency } from "./entries.ts";

/** Listed from the most urgent to the least. */
const URGENCIES: Record<Urgency, { needsPerson: boolean; first: "oldest" | "newest" }> = {
  blocked: { needsPerson: true, first: "oldest" },
  awaited: { needsPerson: true, first: "newest" },
  "just-done": { needsPerson: true, first: "oldest" },
  "to-review": { needsPerson: true, first: "newest" },
  done: { needsPerson: false, first: "newest" },
  unknown: { needsPerson: false, first: "newest" },
  running: { needsPerson: false, first: "newest" },
  gone: { needsPerson: false, first: "newest" },
  resolved: { needsPerson: false, first: "newest" },
};
const RANKS = Object.keys(URGENCIES);

export function byUrgency(a: InboxEntry, b: InboxEntry): number {
  if (a.urgency !== b.urgency) return RANKS.indexOf(a.urgency) - RANKS.indexOf(b.urgency);
  const oldestFirst = Number(a.since > b.since) - Number(a.since < b.since);
  return URGENCIES[a.urgency].first === "oldest" ? oldestFirst : -oldestFirst;
}

/** Returns the items that need the person, most urgent first. With `all`, the others follow them. */
export function listInbox(items: InboxItem[], { all }: { all: boolean }): InboxItem[] {
  return items
    .filter((item) => item.type !== "conversation" || item.conversation.state === "waiting")
    .map(inboxEntry)
    .filter(({ urgency }) => all || URGENCIES[urgency].needsPerson)
    .sort(byUrgency)
    .map(({ item }) => item);
}

/** Picks the Pane to jump to from what `listInbox` has returned. Repeated jumps go round all the blocked Panes. */
export function nextPane(items: InboxItem[]): WatchedPane | undefined {
  const panes = items.flatMap((item) => (item.type === "pane" ? item.pane : []));
  const blocked = panes.filter(({ state }) => state === "needs-input");
  const here = blocked.findIndex(({ inView }) => inView);
  const elsewhere = [...blocked.slice(here + 1), ...blocked.slice(0, Math.max(0, here))];
  return (
    elsewhere.find(({ unseen }) => unseen) ?? elsewhere[0] ?? panes.find(({ unseen }) => unseen) ?? blocked[0]
  );
}
