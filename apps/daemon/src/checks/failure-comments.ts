/**
 * The comments that hold a check's failure for the feedback. An open comment is sent again with every verdict, so one
 * that is no longer true is closed. A comment that the person has reworded is theirs, and is left alone.
 */
import * as review from "@cueloop/review/internal";
import type { Annotation } from "@cueloop/schema";
import type { CheckResult } from "@cueloop/schema/internal";
import { sha256 } from "@cueloop/store/internal";
import { failuresText } from "./report-text.ts";

/** The comment is shown above the diff, and shares the feedback with the person's own. */
const MAX_OUTPUT_CHARS = 2000;

/** The id shows which check a comment is of, and whether its words are still the check's. */
const idOf = (name: string, body: string) => `a_check${sha256(`${name}\n${body}`).slice(0, 8)}`;

const isOpenCommentOf = (name: string, comment: Annotation) =>
  comment.id.startsWith("a_check") && !review.isAddressed(comment) && comment.id === idOf(name, comment.body);

/** Adds a failure in place of that check's earlier ones. Returns the same record if it has the failure already. */
export function withFailureComment(
  thread: review.ThreadRecord,
  failure: CheckResult,
  by: review.Actor,
  context: review.Context,
): review.ThreadRecord {
  const body = failuresText([failure], MAX_OUTPUT_CHARS);
  const id = idOf(failure.name, body);
  const { annotations } = thread;
  if (annotations.some((known) => known.id === id && !review.isAddressed(known))) return thread;
  // After a verdict, what it carried cannot be removed. Nor is a comment with replies, which would lose their subject.
  const replaced = (review.currentMessage(thread) ? [] : annotations)
    .filter((known) => isOpenCommentOf(failure.name, known))
    .filter((known) => !annotations.some(({ replyTo }) => replyTo === known.id));
  const cleared = replaced.reduce(
    (record, known) => review.removeAnnotation(record, { annotationId: known.id, by }, context),
    thread,
  );
  const annotation = { id, kind: "comment", body, anchor: { quote: "", prefix: "", suffix: "" } };
  return review.annotate(cleared, { annotation, by, followUp: true }, context);
}

/** Closes the comments of the checks that pass on the current text. Returns the same record if there are none. */
export function withPassedCommentsClosed(
  thread: review.ThreadRecord,
  results: CheckResult[],
): review.ThreadRecord {
  const passed = results.filter(({ status }) => status === "passed");
  const isMended = (comment: Annotation) => passed.some(({ name }) => isOpenCommentOf(name, comment));
  if (review.currentMessage(thread) || !thread.annotations.some(isMended)) return thread;
  const { revision } = review.currentRevision(thread);
  const resolution = { revision, source: "agent", checkPassed: true } as const;
  return {
    ...thread,
    annotations: thread.annotations.map((each) => (isMended(each) ? { ...each, resolution } : each)),
  };
}
