/**
 * The way back from a JSON value to the one before it. Records share every part that a change left
 * alone, so an Undo is as small as its change.
 */
import * as v from "valibot";

export type Undo =
  | { restore?: unknown }
  | { fields: Record<string, Undo> }
  | { at: number; remove: number; insert: unknown[] };

export const UndoSchema: v.GenericSchema<Undo> = v.union([
  v.object({
    fields: v.record(
      v.string(),
      v.lazy(() => UndoSchema),
    ),
  }),
  v.object({ at: v.number(), remove: v.number(), insert: v.array(v.unknown()) }),
  v.object({ restore: v.optional(v.unknown()) }),
]);

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

export function undoOf(before: unknown, after: unknown): Undo {
  if (Array.isArray(before) && Array.isArray(after)) {
    const shortest = Math.min(before.length, after.length);
    let head = 0;
    while (head < shortest && before[head] === after[head]) head++;
    let tail = 0;
    while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    return { at: head, remove: after.length - head - tail, insert: before.slice(head, before.length - tail) };
  }
  if (!isObject(before) || !isObject(after)) return { restore: before };
  const changed = Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key]);
  return { fields: Object.fromEntries(changed.map((key) => [key, undoOf(before[key], after[key])])) };
}

export function applyUndo(value: unknown, undo: Undo): unknown {
  if ("fields" in undo) {
    const object = isObject(value) ? value : {};
    const restored = Object.entries(undo.fields).map(([key, inner]) => [key, applyUndo(object[key], inner)]);
    const fields = Object.entries({ ...object, ...Object.fromEntries(restored) });
    return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
  }
  if (!("at" in undo)) return undo.restore;
  const items: unknown[] = Array.isArray(value) ? value : [];
  return [...items.slice(0, undo.at), ...undo.insert, ...items.slice(undo.at + undo.remove)];
}
