/** A review thread is an unresolved conversation on a pull request's diff. It is other people's text, read from GitHub. */
import * as v from "valibot";
import { IdSchema } from "./annotation.ts";
import { SideSchema } from "./location.ts";

/** A review thread as GitHub gave it, with no control codes in what people wrote. */
export const FetchedThreadSchema = v.object({
  id: IdSchema,
  path: v.string(),
  side: SideSchema,
  /** Null for a thread on a whole file. For an outdated thread, it is the line that the thread was begun at. */
  line: v.nullable(v.number()),
  endLine: v.optional(v.number()),
  /** Its lines have changed since it was begun. */
  isOutdated: v.boolean(),
  /** The lines that it was begun at. */
  quote: v.string(),
  url: v.string(),
  /** The address of the review that began it. */
  reviewUrl: v.optional(v.string()),
  /** Oldest first. `author` is a login on GitHub. */
  comments: v.array(
    v.object({ author: v.string(), body: v.string(), url: v.string(), createdAt: v.string() }),
  ),
});
export type FetchedThread = v.InferOutput<typeof FetchedThreadSchema>;

export const ReviewThreadSchema = v.object({
  ...FetchedThreadSchema.entries,
  /** `accepted` means passed on to the agent. A new reply makes a thread `proposed` again. */
  status: v.picklist(["proposed", "accepted", "dismissed"]),
  /** The comment that quotes it. */
  annotationId: v.optional(v.string()),
});
export type ReviewThread = v.InferOutput<typeof ReviewThreadSchema>;

export const ReviewThreadsSchema = v.object({
  threads: v.array(ReviewThreadSchema),
  /** Why they could not be read the last time. `threads` is then what was read before. */
  failure: v.optional(v.string()),
});
export type ReviewThreads = v.InferOutput<typeof ReviewThreadsSchema>;
