/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export * from "./index.ts";
export { setDraft, setParticipantName } from "./annotate.ts";
export { authorName, formatLocation } from "./comments.ts";
export { documentPath, isMarkdown, splitLines } from "./content.ts";
export {
  acknowledgeMessage,
  bind,
  consumeApprovedRetry,
  deliveryText,
  findBinding,
  findMessage,
  type NewBinding,
  noteAftermath,
  noteAttempt,
  pendingDeliveries,
  queueDelivery,
  resend,
} from "./deliveries.ts";
export { setViewed } from "./marks.ts";
export { normalisePatch } from "./patch.ts";
export { assertPending, currentMessage, currentRevision } from "./record.ts";
export { continueThread, refreshDiff, nextRoundSource, sourceKey } from "./revise.ts";
export { revisionText } from "./version.ts";
export { toMessage } from "./views.ts";
export { adoptThread } from "./adopt.ts";
export { notePost } from "./pull-request.ts";
export { mergeShared, setSharing } from "./sharing.ts";
