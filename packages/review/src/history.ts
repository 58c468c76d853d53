import type { Context } from "./context.ts";
import type { Entry, ThreadRecord } from "./record.ts";

type NewEntry<E = Entry> = E extends Entry ? Omit<E, "id" | "parentId" | "createdAt"> : never;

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
