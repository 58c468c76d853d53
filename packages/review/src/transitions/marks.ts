/** Transitions for the viewed files and the title. These are for the reviewer, and are never sent to the agent. */
import type { Context, Texts } from "../thread/context.ts";
import { assertPending, currentRevision, type ThreadRecord } from "../thread/record.ts";
import type { TextIds } from "../anchors/version.ts";

/** Marks these paths as viewed or not viewed. Marking an empty list as viewed clears every mark. */
export function setViewed(
  record: ThreadRecord,
  { viewedPaths: paths, viewed = true }: { viewedPaths: string[]; viewed?: boolean },
): ThreadRecord {
  assertPending(record);
  const before = record.viewedPaths ?? [];
  const marked = new Set(viewed && paths.length === 0 ? [] : before);
  for (const path of paths) {
    if (viewed) marked.add(path);
    else marked.delete(path);
  }
  if (marked.size === before.length) return record;
  return { ...record, viewedPaths: marked.size > 0 ? [...marked] : undefined };
}

/** Returns the viewed paths whose change is the same in the next text. */
export function stillViewed(record: ThreadRecord, next: TextIds, texts: Texts): string[] | undefined {
  const { contentId } = currentRevision(record);
  if (!record.viewedPaths || contentId === next.contentId) return record.viewedPaths;
  if (record.type !== "diff") return undefined;
  const changesIn = (id: string) => {
    const changes = new Map<string, string>();
    // A file that became a link has two parts.
    for (const { path, text } of texts.patch(id)) changes.set(path, (changes.get(path) ?? "") + text);
    return changes;
  };
  const before = changesIn(contentId);
  const after = changesIn(next.contentId);
  const kept = record.viewedPaths.filter((path) => before.has(path) && before.get(path) === after.get(path));
  return kept.length > 0 ? kept : undefined;
}

export function setTitle(record: ThreadRecord, given: { title: string }, { now }: Context): ThreadRecord {
  assertPending(record);
  const title = given.title.trim() || undefined;
  if (title === record.meta.title) return record;
  const replacedTitle = title && (record.replacedTitle ?? record.meta.title);
  return { ...record, meta: { ...record.meta, title }, replacedTitle, updatedAt: now };
}
