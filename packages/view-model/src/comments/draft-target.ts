/** What some typing is for. As JSON, it is the key of that typing's draft. */
import { AnchorSchema, LocationSchema } from "@cueloop/schema/internal";
import * as v from "valibot";

const DraftTargetSchema = v.variant("type", [
  v.object({
    type: v.literal("comment"),
    /** With none, it is on the whole review. */
    location: v.optional(LocationSchema),
    /** The start of its last line, by which a draft finds that line again. */
    on: v.optional(v.string()),
    /** A line of it may lie outside the hunks of the diff. */
    outside: v.optional(v.boolean()),
    /** For a span of words. */
    anchor: v.optional(AnchorSchema),
    /** The start of the reviewer's own added text that it is about, which no submitted line holds. */
    added: v.optional(v.string()),
    /** For lines that only an earlier round has. */
    contentId: v.optional(v.string()),
  }),
  v.object({ type: v.literal("edit"), id: v.string() }),
  v.object({ type: v.literal("reply"), id: v.string() }),
  v.object({ type: v.literal("summary") }),
]);
export type DraftTarget = v.InferOutput<typeof DraftTargetSchema>;
export type CommentTarget = DraftTarget & { type: "comment" };

export const draftKeyOf = (target: DraftTarget) => JSON.stringify(target);

export function parseDraftKey(draftKey: string): DraftTarget | undefined {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), DraftTargetSchema), draftKey);
  return parsed.success ? parsed.output : undefined;
}

const LINE_START_CHARS = 200;
export const lineStart = (text: string) => text.slice(0, LINE_START_CHARS);
