/** What the reviewer notes for their own use, and the agent is never told: viewed files, and the title. */
import type { Context, Texts } from "../thread/context.ts";
import { assertPending, currentRevision, type ThreadRecord } from "../thread/record.ts";
import type { TextIds } from "../anchors/version.ts";

/** Adds these paths to the viewed ones, or takes them away. An empty list to add resets them all. */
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

/** The viewed paths whose change is the same in the next text. */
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
  const [before, after] = [changesIn(contentId), changesIn(next.contentId)];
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
