/** The words for a pull request's review threads. */
import { formatLocation } from "@cueloop/review/internal";
import { printableLine, type ThreadDiscussion } from "@cueloop/schema";
import type { ReviewThread } from "@cueloop/schema/internal";

/** Returns the review threads that the person has neither passed on nor dismissed. */
export function waitingThreads({ reviewThreads }: Pick<ThreadDiscussion, "reviewThreads">): ReviewThread[] {
  return reviewThreads?.threads.filter(({ status }) => status === "proposed") ?? [];
}

export function reviewThreadPlace({ path, side, line, endLine }: ReviewThread): string {
  return printableLine(formatLocation({ path, side, line: line ?? undefined, endLine }));
}

/** Returns a thread's heading, as in `GitHub · outdated, was src/a.ts:3`. */
export function reviewThreadLabel(thread: ReviewThread): string {
  const { isOutdated, line, annotationId, status } = thread;
  const place = reviewThreadPlace(thread);
  return [
    "GitHub",
    isOutdated ? `outdated, was ${place}` : line === null && place,
    status === "proposed" && annotationId && "new reply",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Each comment starts a line with its author. Its further lines are indented, so that none can pose as a reply. */
export function reviewThreadText({ comments, isOutdated, quote }: ReviewThread): string {
  const said = comments.map(({ author, body }) => `@${author}: ${body.replaceAll("\n", "\n  ")}`);
  return [...(isOutdated && quote ? [quote.replace(/^/gm, "> ")] : []), ...said].join("\n");
}
