/**
 * A Thread with many comments keeps most of them in a blob, its bulk. Its record holds ranges of the bulk, and the
 * items that are new since, so that writing one more comment does not write all the others.
 */
import { type ThreadRecord, ThreadRecordSchema } from "@cueloop/review";
import * as v from "valibot";
import { BLOB_KEYS } from "../../formats.ts";

/** Past this many items outside the bulk, a new one is made. A comment is two: itself and its history entry. */
const MAX_LOOSE_ITEMS = 100;

const { annotations: AnnotationsSchema, history: HistorySchema } = ThreadRecordSchema.entries;
const EntriesSchema = HistorySchema.entries.entries;

export const BulkSchema = v.object({ annotations: AnnotationsSchema, entries: EntriesSchema });
export type Bulk = v.InferOutput<typeof BulkSchema>;
export const NO_BULK: Bulk = { annotations: [], entries: [] };

/** The items of the bulk from `start` up to, and not including, `end`. */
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
const fitsBulk = (item: object) => !Array.isArray(item) && !BLOB_KEYS.some((key) => key in item);

export function bulkOf({ annotations, shelvedAnnotations, history }: ThreadRecord): Bulk {
  return { annotations: [...annotations, ...shelvedAnnotations], entries: history.entries.filter(fitsBulk) };
}

export function needsNewBulk({ annotations, shelvedAnnotations, history }: PackedThread): boolean {
  return (
    [...annotations, ...shelvedAnnotations, ...history.entries].filter(fitsBulk).length > MAX_LOOSE_ITEMS
  );
}

export function pack(thread: ThreadRecord, bulk: Bulk): PackedThread {
  return {
    ...thread,
    annotations: toRanges(thread.annotations, bulk.annotations),
    shelvedAnnotations: toRanges(thread.shelvedAnnotations, bulk.annotations),
    history: { ...thread.history, entries: toRanges(thread.history.entries, bulk.entries) },
  };
}

export function unpack(packed: PackedThread, bulk: Bulk): ThreadRecord {
  return {
    ...packed,
    annotations: fromRanges(packed.annotations, bulk.annotations),
    shelvedAnnotations: fromRanges(packed.shelvedAnnotations, bulk.annotations),
    history: { ...packed.history, entries: fromRanges(packed.history.entries, bulk.entries) },
  };
}

const positions = new WeakMap<object[], Map<object, number>>();

function positionIn(bulk: object[], item: object): number | undefined {
  const known = positions.get(bulk) ?? new Map(bulk.map((each, at) => [each, at]));
  positions.set(bulk, known);
  return known.get(item);
}

/** Items are matched by identity: a change shares every one that it left alone. */
function toRanges<T extends object>(items: T[], bulk: T[]): (T | Range)[] {
  const parts: (T | Range)[] = [];
  let range: Range | undefined;
  for (const item of items) {
    if (range && bulk[range[1]] === item) {
      range[1]++;
      continue;
    }
    const at = positionIn(bulk, item);
    range = at === undefined ? undefined : [at, at + 1];
    parts.push(range ?? item);
  }
  return parts;
}

function fromRanges<T extends object>(parts: (T | Range)[], bulk: T[]): T[] {
  return parts.flatMap((part) => (Array.isArray(part) ? bulk.slice(...part) : part));
}
