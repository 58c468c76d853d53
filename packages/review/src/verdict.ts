/** The transition that gives a verdict. */
import type { Outcome } from "@cueloop/schema";
import { checkSize } from "@cueloop/schema/internal";
import type { Context } from "./context.ts";
import { queueDelivery } from "./deliveries.ts";
import { renderFeedback } from "./feedback.ts";
import { withEntry } from "./history.ts";
import { assertPending, assertUnchanged, currentRevision, type ThreadRecord } from "./record.ts";

export interface Verdict {
  outcome: Outcome;
  summary: string;
  /** What `/name` in a comment stands for. */
  actionBodies?: Record<string, string>;
  /** The text that the reviewer read. */
  contentId?: string;
}

export function sendMessage(record: ThreadRecord, verdict: Verdict, context: Context): ThreadRecord {
  assertPending(record);
  checkSize("comment", "The summary", verdict.summary);
  const { revision } = currentRevision(record);
  assertUnchanged(record, verdict.contentId, "send your verdict");
  const body = renderFeedback(record, verdict, context.texts);
  const message = {
    id: context.newId("msg"),
    outcome: verdict.outcome,
    summary: verdict.summary,
    bodyId: context.texts.put(body),
    revision,
    sentAt: context.now,
  };
  const resolved = { ...record, replaced: undefined, messages: [...record.messages, message] };
  return withEntry(queueDelivery(resolved, context), { type: "message", messageId: message.id }, context);
}
