import * as v from "valibot";
import { IdSchema } from "./annotation.ts";
import { SideSchema } from "./location.ts";
import { OutcomeSchema } from "./thread.ts";

/** A verdict in the form that a pull request takes it. */
export const PullRequestReviewSchema = v.object({
  messageId: IdSchema,
  outcome: OutcomeSchema,
  body: v.string(),
  /** The commit that the line numbers refer to. */
  headCommit: v.optional(v.string()),
  comments: v.array(
    v.object({
      path: v.string(),
      side: SideSchema,
      line: v.number(),
      endLine: v.optional(v.number()),
      body: v.string(),
      /** The text that it is about, for when it cannot be posted at its lines. */
      quote: v.optional(v.string()),
    }),
  ),
});
export type PullRequestReview = v.InferOutput<typeof PullRequestReviewSchema>;
