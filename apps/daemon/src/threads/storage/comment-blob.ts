/**
 * A Thread with many comments keeps most of them in one comment blob. Its record holds ranges of that blob
 * and the
 * items that are new since, so that writing one more comment does not write all the others.
 */
import { type ThreadRecord, ThreadRecordSchema } from "@cueloop/review";
import * as v from "valibot";
import { BLOB_KEYS } from "../../formats.ts";

/** Past this many items outside the comment blob, a new one is made. A comment is two: itself and its history entry. */
const MAX_LOOSE_ITEMS = 100;

const { annotations: AnnotationsSchema, history: HistorySchema } = ThreadRecordSchema.entries;
const EntriesSchema = HistorySchema.entries.entries;

export const CommentBlobSchema = v.object({ annotations: AnnotationsSchema, entries: EntriesSchema });
export type CommentBlob = v.InferOutput<typeof CommentBlobSchema>;
export const NO_COMMENT_BLOB: CommentBlob = { annotations: [], entries: [] };

/** The items of the comment blob from `start` up to, and not including, `end`. */
type Range = [start: number, end: number];
const withRanges = <S extends v.GenericSchema>({ item }: { item: S }) =>
  v.array(v.lazy((input) => (Array.isArray(input) ? v.tuple([v.number(), v.number()]) : item)));

export const PackedThreadSchema = v.object({
  ...ThreadRecordSchema.entries,
  annotations: withRanges(AnnotationsSchema),
  shelvedAnnotations: withRanges(AnnotationsSchema),
  history: v.object({ ...HistorySchema.entries, entries: withRanges(EntriesSchema) }),
});
export type PackedThread = v.InferOutput<typeof PackedThreadSchema>;

/** An item that names a blob stays in the record, since only records keep a blob from being collected. */
const fitsCommentBlob = (item: object) => !Array.isArray(item) && !BLOB_KEYS.some((key) => key in item);

export function commentBlobOf({ annotations, shelvedAnnotations, history }: ThreadRecord): CommentBlob {
  return {
    annotations: [...annotations, ...shelvedAnnotations],
    entries: history.entries.filter(fitsCommentBlob),
  };
}

export function needsNewCommentBlob({ annotations, shelvedAnnotations, history }: PackedThread): boolean {
  return (
    [...annotations, ...shelvedAnnotations, ...history.entries].filter(fitsCommentBlob).length >
    MAX_LOOSE_ITEMS
  );
}

export function pack(thread: ThreadRecord, commentBlob: CommentBlob): PackedThread {
  return {
    ...thread,
    annotations: toRanges(thread.annotations, commentBlob.annotations),
    shelvedAnnotations: toRanges(thread.shelvedAnnotations, commentBlob.annotations),
    history: { ...thread.history, entries: toRanges(thread.history.entries, commentBlob.entries) },
  };
}

export function unpack(packed: PackedThread, commentBlob: CommentBlob): ThreadRecord {
  return {
    ...packed,
    annotations: fromRanges(packed.annotations, commentBlob.annotations),
    shelvedAnnotations: fromRanges(packed.shelvedAnnotations, commentBlob.annotations),
    history: { ...packed.history, entries: fromRanges(packed.history.entries, commentBlob.entries) },
  };
}

const positions = new WeakMap<object[], Map<object, number>>();

function positionIn(commentBlob: object[], item: object): number | undefined {
  const known = positions.get(commentBlob) ?? new Map(commentBlob.map((each, at) => [each, at]));
  positions.set(commentBlob, known);
  return known.get(item);
}

/** Items are matched by identity: a change shares every one that it left alone. */
function toRanges<T extends object>(items: T[], commentBlob: T[]): (T | Range)[] {
  const parts: (T | Range)[] = [];
  let range: Range | undefined;
  for (const item of items) {
    if (range && commentBlob[range[1]] === item) {
      range[1]++;
      continue;
    }
    const at = positionIn(commentBlob, item);
    range = at === undefined ? undefined : [at, at + 1];
    parts.push(range ?? item);
  }
  return parts;
}

function fromRanges<T extends object>(parts: (T | Range)[], commentBlob: T[]): T[] {
  return parts.flatMap((part) => (Array.isArray(part) ? commentBlob.slice(...part) : part));
}
