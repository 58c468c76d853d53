/** A draft's target is what its text will become: a comment, an edit, a reply or a summary. Its JSON is the draft's key. */
import { AnchorSchema, LocationSchema } from "@cueloop/schema/internal";
import * as v from "valibot";

const DraftTargetSchema = v.variant("type", [
  v.object({
    type: v.literal("comment"),
    /** A comment with no location is on the whole review. */
    location: v.optional(LocationSchema),
    /** The first characters of the comment's last line, by which a draft finds that line again. */
    on: v.optional(v.string()),
    /** True if one of the comment's lines may lie outside the hunks of the diff. */
    outside: v.optional(v.boolean()),
    /** The anchor is set when the comment is on some words and not on whole lines. */
    anchor: v.optional(AnchorSchema),
    /** The start of the commented text, when the reviewer added that text and no submitted line holds it. */
    added: v.optional(v.string()),
    /** Names an earlier round's text, when only that round has the commented lines. */
    contentId: v.optional(v.string()),
    /** The finding that saving this text accepts. */
    findingId: v.optional(v.string()),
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
