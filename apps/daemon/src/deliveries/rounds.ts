/** When a Thread's agent has finished its turn, what it left becomes the next revision. */
import * as review from "@cueloop/review/internal";
import { errorCode, errorMessage } from "@cueloop/schema";
import type { Log } from "../log.ts";
import type { Capturer } from "../sources/capturer.ts";
import type { LiveDiffs } from "../sources/live-diffs.ts";
import type { Capture, RoundListener } from "../sources/source-kind.ts";
import { liveSourceOf } from "../sources/table.ts";
import type { ThreadService } from "../threads/thread-service.ts";

type ClosingMessage = Parameters<typeof review.noteClosingMessage>[1];

/** `closing` is what the agent said last. It goes with the new round, or with the present one if nothing changed. */
type OpenNextRound = (before: review.ThreadRecord, closing: ClosingMessage | undefined) => Promise<void>;

interface Parts {
  threads: ThreadService;
  capturer: Capturer;
  liveDiffs: LiveDiffs;
  onRound: RoundListener;
  log: Log;
}

export function nextRoundOpener({ threads, capturer, liveDiffs, onRound, log }: Parts): OpenNextRound {
  async function capture(record: review.ThreadRecord): Promise<Capture | "unreadable" | undefined> {
    try {
      if (!liveSourceOf(record)) return await capturer.captureNextRound(record);
      // A diff that has no verdict yet stays in its round, and is marked stale if it cannot be captured.
      await liveDiffs.refresh(record.id, "check").catch(() => {});
      return undefined;
    } catch (error) {
      if (errorCode(error) === "stopping") throw error;
      if (errorCode(error) === "nothing_to_review") return { content: "" };
      log(`cannot read the next revision of ${record.id}: ${errorMessage(error)}`);
      return "unreadable";
    }
  }

  return async (before, closing) => {
    const captured = await capture(before);
    const now = threads.find(before.id);
    // A revision or a verdict that came during the capture is newer than the capture.
    if (!now || roundOf(now) !== roundOf(before)) return;
    threads.amend(before.id, (record, context) => {
      const next = captured ? withCapture(record, captured, context) : record;
      return closing ? review.noteClosingMessage(next, closing, context) : next;
    });
    onRound(before.id, "agent");
  };
}

function withCapture(
  record: review.ThreadRecord,
  captured: Capture | "unreadable",
  context: review.Context,
): review.ThreadRecord {
  if (captured === "unreadable") return review.noteRoundResult(record, captured);
  const { content, oldFiles, headCommit, source } = captured;
  if (content.trim() === "") return review.noteRoundResult(record, "empty");
  // The Source still holds the text of an earlier revision, which must not replace one that was submitted since.
  const contentId = context.texts.put(content);
  if (!review.currentMessage(record) && record.revisions.some((old) => old.contentId === contentId))
    return record;
  const { workspace, type, meta } = record;
  const opening = { workspace, artifact: { type, meta, content, oldFiles }, headCommit, source };
  const next = review.continueThread(record, opening, context);
  return next && next !== record ? next : review.noteRoundResult(record, "unchanged");
}

function roundOf(record: review.ThreadRecord): string {
  return `${review.currentRevision(record).revision} ${review.currentMessage(record)?.id}`;
}
