/** The one definition of what needs the person, and of the order in which it is shown and visited. */
import type { WatchedPane } from "@cueloop/protocol";
import type { InboxItem } from "@cueloop/protocol/internal";
import { type InboxEntry, inboxEntry, type Urgency } from "./entries.ts";
import { ownersAmong } from "./owners.ts";

/** Listed from the most urgent to the least. */
const URGENCIES: Record<Urgency, { needsPerson: boolean; first: "oldest" | "newest" }> = {
  blocked: { needsPerson: true, first: "oldest" },
  awaited: { needsPerson: true, first: "newest" },
  "just-done": { needsPerson: true, first: "oldest" },
  "to-review": { needsPerson: true, first: "newest" },
  "done-with-changes": { needsPerson: false, first: "newest" },
  running: { needsPerson: false, first: "newest" },
  unknown: { needsPerson: false, first: "newest" },
  done: { needsPerson: false, first: "newest" },
  gone: { needsPerson: false, first: "newest" },
  resolved: { needsPerson: false, first: "newest" },
};
const RANKS = Object.keys(URGENCIES);

export const needsPerson = ({ urgency }: InboxEntry): boolean => URGENCIES[urgency].needsPerson;

export function byUrgency(a: InboxEntry, b: InboxEntry): number {
  if (a.urgency !== b.urgency) return RANKS.indexOf(a.urgency) - RANKS.indexOf(b.urgency);
  const oldestFirst = Number(a.since > b.since) - Number(a.since < b.since);
  return URGENCIES[a.urgency].first === "oldest" ? oldestFirst : -oldestFirst;
}

/**
 * Puts the entries in order. An agent is followed by its reviews, and they all stand where the most urgent of them
 * would. Only the last of its settled reviews stays with it, so that its history does not push the other agents away.
 */
export function arrangeInbox(entries: InboxEntry[]): InboxEntry[] {
  const ownerOf = ownersAmong(entries);
  // A Map keeps its keys in the order in which they were first set.
  const reviewsUnder = new Map<InboxEntry, InboxEntry[]>();
  for (const entry of entries.toSorted(byUrgency)) {
    const owner = ownerOf(entry);
    const reviews = (owner && reviewsUnder.get(owner)) ?? [];
    if (owner && reviews.at(-1)?.urgency !== "resolved")
      reviewsUnder.set(owner, [...reviews, { ...entry, isUnderAgent: true }]);
    else if (!reviewsUnder.has(entry)) reviewsUnder.set(entry, []);
  }
  return [...reviewsUnder].flatMap(([entry, reviews]) => [entry, ...reviews]);
}

/** A conversation of `cueloop run` that has finished has given its answer to a script, so only its changes keep it listed. */
function isListed({ item, urgency }: InboxEntry): boolean {
  return item.type !== "conversation" || urgency !== "done";
}

/** Returns the items that need the person, in the order of the screen. With `all`, the others are among them. */
export function listInbox(items: InboxItem[], { all }: { all: boolean }): InboxItem[] {
  const entries = items.map(inboxEntry).filter((entry) => isListed(entry) && (all || !entry.isDismissed));
  return arrangeInbox(entries)
    .filter((entry) => all || needsPerson(entry))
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
