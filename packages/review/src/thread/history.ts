/**
 * A Thread's history is a tree of entries. A branch names one entry, its tip, and consists of the entries that lead to
 * it.
 */
import type { Context } from "./context.ts";
import type { StoredHistoryEntry, ThreadRecord } from "./record.ts";

type NewEntry<E = StoredHistoryEntry> = E extends StoredHistoryEntry
  ? Omit<E, "id" | "parentId" | "createdAt">
  : never;

/** Adds an entry at the tip of the current branch. */
export function withEntry(record: ThreadRecord, entry: NewEntry, context: Context): ThreadRecord {
  const { entries, tips, branch } = record.history;
  const id = context.newId("ent");
  const added = { id, parentId: tips[branch] ?? null, createdAt: context.now, ...entry };
  return {
    ...record,
    history: { ...record.history, entries: [...entries, added], tips: { ...tips, [branch]: id } },
    updatedAt: context.now,
  };
}

export const FIRST_BRANCH = "main";

/** Returns the entries from the root to `tip`. */
export function pathTo<E extends Pick<StoredHistoryEntry, "id" | "parentId">>(
  { entries }: { entries: E[] },
  tip: string,
): E[] {
  const path: E[] = [];
  let wanted: string | null = tip;
  // A parent is always added before its child.
  for (const entry of entries.toReversed()) {
    if (entry.id !== wanted) continue;
    path.push(entry);
    wanted = entry.parentId;
  }
  return path.reverse();
}

/** Returns the ids of the Annotations that a path adds and does not remove, oldest first. */
export function commentsOn(path: readonly StoredHistoryEntry[]): Set<string> {
  const ids = new Set<string>();
  for (const entry of path) {
    if (entry.type === "comment") ids.add(entry.annotationId);
    if (entry.type === "comment-removed") ids.delete(entry.annotationId);
  }
  return ids;
}
