/** A comment on a place in an Artifact. */
import * as v from "valibot";
import { AnchorSchema, LocationSchema } from "./location.ts";

export const IdSchema = v.pipe(v.string(), v.nonEmpty());

const TargetSchema = v.variant("kind", [
  v.object({ kind: v.literal("artifact") }),
  v.object({ kind: v.literal("file"), path: v.string(), rev: v.picklist(["worktree", "head"]) }),
  v.object({ kind: v.literal("welcome") }),
]);

export const AnnotationSchema = v.object({
  id: IdSchema,
  /** An open set. `note` is the agent's own remark, which never goes back to it as feedback. */
  kind: v.string(),
  anchor: AnchorSchema,
  body: v.string(),
  createdAt: v.string(),
  location: v.optional(LocationSchema),
  target: v.optional(TargetSchema),
  /** Its text is not in the current revision. `location` then says where it last was. */
  orphan: v.optional(v.boolean()),
  /** Absent for the owner. */
  author: v.optional(v.string()),
  replyTo: v.optional(v.string()),
  resolution: v.optional(
    v.object({
      revision: v.number(),
      source: v.picklist(["agent", "drift"]),
      /** The comment holds the failure of a check, and that check has since passed. */
      checkPassed: v.optional(v.boolean()),
    }),
  ),
  /** cueloop saw the text that it quotes change or go. `resolution` only records what the agent says. */
  lineChanged: v.optional(v.boolean()),
  /** `cueloop apply` has written its suggestion into the file. */
  applied: v.optional(v.boolean()),
});
export type Annotation = v.InferOutput<typeof AnnotationSchema>;

/** An Annotation as a client sends it. A `location` or `replyTo` can stand in for the anchor. */
export const NewAnnotationSchema = v.pipe(
  v.object({
    ...v.omit(AnnotationSchema, ["createdAt", "lineChanged", "applied"]).entries,
    kind: v.optional(v.string(), "comment"),
    anchor: v.optional(AnchorSchema),
  }),
  v.forward(
    v.check(
      ({ anchor, location, replyTo }) => (anchor ?? location ?? replyTo) !== undefined,
      "an anchor, a location or replyTo is required",
    ),
    ["anchor"],
  ),
);
export type NewAnnotation = v.InferOutput<typeof NewAnnotationSchema>;

/** Text that the person has typed and not yet saved. `key` says what it is for; its form is the screen's. */
export const DraftSchema = v.object({ key: IdSchema, body: v.string() });
export type Draft = v.InferOutput<typeof DraftSchema>;
