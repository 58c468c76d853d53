/** When a Thread's agent has finished, what it left becomes the next revision. */
import * as review from "@cueloop/review/internal";
import { errorMessage } from "@cueloop/schema";
import type { Log } from "../log.ts";
import { type Captured, captureSource } from "../threads/capture.ts";
import type { ThreadService } from "../threads/thread-service.ts";

type Closing = Parameters<typeof review.noteClosingMessage>[1];

/** `closing` is what the agent said last. It goes with the new round, or with the present one if nothing changed. */
export async function openNextRound(
  threads: ThreadService,
  before: review.ThreadRecord,
  closing: Closing | undefined,
  log: Log,
): Promise<void> {
  const captured = await captureSource(review.pinnedSource(before.source)).catch((error: unknown) => {
    log(`cannot read the next revision of ${before.id}: ${errorMessage(error)}`);
    return "unreadable" as const;
  });

  const now = threads.store.get(before.id);
  // A revision or a verdict that came during the capture is newer than it.
  if (!now || roundOf(now) !== roundOf(before)) return;
  threads.amend(before.id, (record, context) => {
    const next = captured ? withCapture(record, captured, context) : record;
    return closing ? review.noteClosingMessage(next, closing, context) : next;
  });
}

function withCapture(
  record: review.ThreadRecord,
  captured: Captured | "unreadable",
  context: review.Context,
): review.ThreadRecord {
  if (captured === "unreadable") return review.noteAftermath(record, captured);
  if (captured.content.trim() === "") return review.noteAftermath(record, "empty");
  // A revision that was submitted by hand is newer than a Source that has not moved.
  const contentId = context.texts.put(captured.content);
  if (!review.currentMessage(record) && record.revisions.some((old) => old.contentId === contentId))
    return record;
  const { workspace, type, meta } = record;
  const next = review.continueThread(
    record,
    { workspace, artifact: { type, meta, ...captured }, headCommit: captured.headCommit },
    context,
  );
  return next && next !== record ? next : review.noteAftermath(record, "unchanged");
}

function roundOf(record: review.ThreadRecord): string {
  return `${review.currentRevision(record).contentId} ${review.currentMessage(record)?.id}`;
}
