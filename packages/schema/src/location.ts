/** Says which words or lines a comment is on. */
import * as v from "valibot";

export const SIDES = ["old", "new"] as const;

const OffsetSchema = v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)));
const LineSchema = v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(1)));

/** The text that an Annotation is about, with enough around it to find it again. */
export const AnchorSchema = v.object({
  quote: v.string(),
  prefix: v.optional(v.string(), ""),
  suffix: v.optional(v.string(), ""),
  blockIndex: OffsetSchema,
  endBlockIndex: OffsetSchema,
  start: OffsetSchema,
  end: OffsetSchema,
  selector: v.optional(v.string()),
});
export type Anchor = v.InferOutput<typeof AnchorSchema>;

export const SideSchema = v.picklist(SIDES);
export type Side = v.InferOutput<typeof SideSchema>;

/** Lines of one side of a file, counted from 1. With no `line` it is the whole file. */
export const LocationSchema = v.pipe(
  v.object({ path: v.string(), side: SideSchema, line: LineSchema, endLine: LineSchema }),
  v.check(
    ({ line, endLine }) => endLine === undefined || (line !== undefined && line <= endLine),
    "endLine needs a line that is not after it",
  ),
);
export type Location = v.InferOutput<typeof LocationSchema>;
