/** Transitions that give a verdict and record that it has arrived. */
import { CueloopError, type Outcome } from "@cueloop/schema";
import type { Context } from "./context.ts";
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
  const resolved = { ...record, messages: [...record.messages, message] };
  return withEntry(resolved, { type: "message", messageId: message.id }, context);
}

/** Notes that the agent has this Message. A second time changes nothing. */
export function acknowledgeMessage(record: ThreadRecord, messageId: string, { now }: Context): ThreadRecord {
  const message = record.messages.find(({ id }) => id === messageId);
  if (!message) {
    throw new CueloopError("not_found", `Thread ${record.id} has no message ${messageId}.`, {
      hint: "Use the id of the message that session.wait returned.",
    });
  }
  if (message.deliveredAt) return record;
  const messages = record.messages.map((other) =>
    other === message ? { ...message, deliveredAt: now } : other,
  );
  return { ...record, messages };
}
