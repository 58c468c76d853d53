/** Adds a verdict to a Thread, as a Message with a pending Delivery. */
import { type Annotation, CueloopError, type Outcome } from "@cueloop/schema";
import { checkSize, type Origin } from "@cueloop/schema/internal";
import { amended } from "../thread/amended.ts";
import type { Context } from "../thread/context.ts";
import { queueDeliveries } from "./deliveries.ts";
import { renderFeedback } from "../feedback/feedback.ts";
import { withEntry } from "../thread/history.ts";
import {
  assertPending,
  assertUnchanged,
  currentMessage,
  currentRevision,
  type ThreadRecord,
} from "../thread/record.ts";
import { sinceVerdict, unsentIds } from "../feedback/unsent.ts";

export interface Verdict {
  outcome: Outcome;
  summary: string;
  /** The text that replaces each `/name` in a comment. */
  actionBodies?: Record<string, string>;
  /** The id of the text that the reviewer read. */
  contentId?: string;
  /** Allows a further Message in a round that already has its verdict. That Message carries only what is new. */
  followUp?: boolean;
  origin?: Origin;
}

export function sendMessage(record: ThreadRecord, verdict: Verdict, context: Context): ThreadRecord {
  if (verdict.followUp) assertHasSomethingNew(record, verdict);
  else assertPending(record);
  checkSize("comment", "The summary", verdict.summary);
  const { revision } = currentRevision(record);
  assertUnchanged(record, verdict.contentId, "send your verdict");
  const { body, parts } = renderFeedback(record, verdict, context.texts);
  const message = {
    id: context.newId("msg"),
    outcome: verdict.outcome,
    summary: verdict.summary,
    bodyId: context.texts.put(body),
    partsId: context.texts.put(JSON.stringify(parts)),
    revision,
    sentAt: context.now,
    origin: verdict.origin ?? { via: "api" },
  };
  const resolved = {
    ...record,
    annotations: asSent(record),
    replaced: undefined,
    messages: [...record.messages, message],
  };
  return withEntry(queueDeliveries(resolved, context), { type: "message", messageId: message.id }, context);
}

/**
 * Clears `lineChanged` on comments that are being sent for the first time. The agent had not seen them when it changed
 * their lines, so the change was not an answer to them.
 */
function asSent(record: ThreadRecord): Annotation[] {
  const { annotations } = record;
  const unsent = unsentIds(record);
  const isEarly = ({ id, lineChanged }: Annotation) => lineChanged && (unsent?.includes(id) ?? true);
  if (!annotations.some(isEarly)) return annotations;
  return annotations.map((each) => (isEarly(each) ? amended(each, { lineChanged: undefined }) : each));
}

/** Refuses a follow-up that repeats the last Message, so that a command which is run twice reaches the agent once. */
function assertHasSomethingNew(record: ThreadRecord, { outcome, summary }: Verdict): void {
  const last = currentMessage(record);
  if (!last || last.outcome !== outcome || sinceVerdict(record).unsentComments) return;
  if (summary.trim() !== "" && summary.trim() !== last.summary.trim()) return;
  throw new CueloopError("resolved", "This review already has its verdict, and nothing is new.", {
    hint: "Add a comment or a summary, change the verdict, or submit a revision to reopen it.",
  });
}
