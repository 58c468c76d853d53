/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export * from "./index.ts";
export { agentText, type Handover } from "./agent-text.ts";
export { keepsBase, pinnedSource } from "./base.ts";
export { type Reader, SCRIPT_READER } from "./feedback-steps.ts";
export { type CallerEvidence, ownAgents, runsUnder } from "./own-agent.ts";
export { AGENT_DIALOG, commentsToSend } from "./unsent.ts";
export { setDraft, setParticipantName } from "./annotate.ts";
export { authorName, formatLocation } from "./comments.ts";
export { documentPath, isMarkdown, splitLines } from "./content.ts";
export {
  acknowledgeMessage,
  bind,
  consumeApprovedRetry,
  findBinding,
  findMessage,
  messagesToHandOver,
  type NewBinding,
  nextDeliveries,
  noteAftermath,
  noteAttempt,
  pendingDeliveries,
  queueDeliveries,
  resend,
} from "./deliveries.ts";
export { setViewed } from "./marks.ts";
export { normalisePatch } from "./patch.ts";
export { assertPending, currentMessage, currentRevision } from "./record.ts";
export { continueThread, noteClosingMessage, refreshDiff, sourceKey } from "./revise.ts";
export { revisionText } from "./version.ts";
export { toMessage } from "./views.ts";
export { adoptThread } from "./adopt.ts";
export { notePost } from "./pull-request.ts";
export { mergeShared, setSharing } from "./sharing.ts";
