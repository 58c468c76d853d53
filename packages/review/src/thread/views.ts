/** Turns a record into the views that clients see. Only `toThread` reads the Artifact's text. */
import type { History, Message, Round, Thread, ThreadDiscussion, ThreadSummary } from "@cueloop/schema";
import { type Hold, sourceFields } from "@cueloop/schema/internal";
import { countOpen } from "./comments.ts";
import { documentPath } from "../anchors/content.ts";
import { critiqueOf, findingsOf } from "../critique/findings.ts";
import type { Texts } from "./context.ts";
import { reviewThreadsOf } from "../transitions/review-threads.ts";
import { pendingDeliveries } from "../transitions/deliveries.ts";
import {
  currentMessage,
  currentRevision,
  type StoredHistoryEntry,
  filesOf,
  type Revision,
  type StoredMessage,
  type ThreadRecord,
} from "./record.ts";
import { sinceVerdict, unsentIds } from "../feedback/unsent.ts";

export function toThread(record: ThreadRecord, texts: Texts): Thread {
  const { id, workspace, type, meta, annotations, shelvedAnnotations, participants, createdAt } = record;
  const current = currentRevision(record);
  const message = currentMessage(record);
  const revisions = record.revisions.map(({ revision, contentId, submittedAt }) => ({
    revision,
    content: texts.get(contentId),
    submittedAt,
  }));

  function toEntry(entry: StoredHistoryEntry): History["entries"] {
    const fields = { id: entry.id, parentId: entry.parentId, createdAt: entry.createdAt };
    if (entry.type === "revision") {
      const named = revisions.filter(({ revision }) => revision === entry.revision);
      return named.map(({ content }) => ({ ...fields, type: "revision", by: "agent", content }));
    }
    if (entry.type === "edit")
      return [{ ...fields, type: "revision", by: "reviewer", content: texts.get(entry.contentId) }];
    if (entry.type !== "message") return [entry];
    const named = record.messages.filter((sent) => sent.id === entry.messageId);
    return named.map((sent) => ({ ...fields, type: "message", message: toMessage(sent, texts) }));
  }

  return {
    schemaVersion: "1",
    id,
    workspace,
    artifact: {
      type,
      content: texts.get(current.contentId),
      meta,
      files: filesOf(current, texts)?.filter(({ oldPath }) => oldPath === undefined),
    },
    revisions,
    annotations,
    message: message ? toMessage(message, texts) : null,
    status: message ? "resolved" : "pending",
    createdAt,
    history: { ...record.history, entries: record.history.entries.flatMap(toEntry) },
    ...(shelvedAnnotations.length > 0 && { shelvedAnnotations }),
    ...(participants.length > 0 && { participants }),
    ...(record.workingCopyId !== undefined && { workingCopy: texts.get(record.workingCopyId) }),
    ...(record.curation && { curation: record.curation.given }),
    ...(record.viewedPaths && { viewedPaths: record.viewedPaths }),
    ...(record.parentId !== undefined && { parentSessionId: record.parentId }),
    ...record.sharing,
  };
}

/** `awaited` is false here: only the daemon knows who is waiting. */
export function toSummary(record: ThreadRecord): ThreadSummary {
  const { id, workspace, type, meta, createdAt, updatedAt } = record;
  const message = currentMessage(record);
  return {
    view: "summary",
    id,
    title: meta.title ?? (type === "diff" ? "Diff" : documentPath(type, meta).replace(/^.*\//s, "")),
    workspace,
    artifact: { type, meta },
    status: message ? "resolved" : "pending",
    revision: currentRevision(record).revision,
    openComments: countOpen(record.annotations),
    message: message ? { id: message.id, outcome: message.outcome, sentAt: message.sentAt } : null,
    delivered: message?.deliveredAt !== undefined,
    awaited: false,
    agent: record.bindings[0]?.agent,
    hold: storedHold(record),
    aftermath: message?.aftermath,
    ...(message && sinceVerdict(record)),
    ...(record.critique && { critique: critiqueOf(record) }),
    createdAt,
    updatedAt,
  };
}

/**
 * Returns why a Delivery is waiting, as far as the record shows. The daemon adds what it knows from watching the agent.
 */
function storedHold(record: ThreadRecord): Hold | undefined {
  const [delivery] = pendingDeliveries(record);
  if (!delivery) return undefined;
  return { reason: delivery.attempt ? "unconfirmed" : record.bindings[0]?.agent ? "sending" : "adapter" };
}

export function toDiscussion(record: ThreadRecord, texts: Texts): ThreadDiscussion {
  const { source, annotations, participants, drafts } = record;
  const message = currentMessage(record);
  return {
    ...toSummary(record),
    view: "discussion",
    contentId: currentRevision(record).contentId,
    ...sourceFields(source),
    annotations,
    unsentIds: unsentIds(record),
    ...(record.findings && { findings: findingsOf(record) }),
    ...(record.reviewThreads && { reviewThreads: reviewThreadsOf(record, texts) }),
    participants,
    drafts,
    rounds: [...record.revisions.slice(0, -1), currentRevision(record)].map((round) =>
      toRound(round, record),
    ),
    curation: record.curation?.inPatch ?? [],
    viewedPaths: record.viewedPaths ?? [],
    workingCopyId: record.workingCopyId,
    message: message ? toMessage(message, texts) : null,
  };
}

function toRound(
  { revision, contentId, submittedAt, closingMessage }: Revision,
  { messages }: ThreadRecord,
): Round {
  const sent = messages.findLast((message) => message.revision === revision);
  const verdict = sent
    ? { id: sent.id, outcome: sent.outcome, summary: sent.summary, sentAt: sent.sentAt, origin: sent.origin }
    : null;
  return { revision, contentId, submittedAt, verdict, closingMessage };
}

export function toMessage(
  { id, outcome, summary, bodyId, sentAt, origin }: StoredMessage,
  texts: Texts,
): Message {
  return { id, outcome, summary, body: texts.get(bodyId), sentAt, origin };
}
