/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export * from "./index.ts";
export { agentText, type Handover } from "./feedback/agent-text.ts";
export { type Reader, SCRIPT_READER } from "./feedback/feedback-steps.ts";
export { type CallerEvidence, noteRecipient, ownAgents, runsUnder } from "./thread/own-agent.ts";
export { AGENT_DIALOG, commentsToSend } from "./feedback/unsent.ts";
export { setDraft, setParticipantName } from "./transitions/annotate.ts";
export { authorName, formatLocation } from "./thread/comments.ts";
export { documentPath, isMarkdown, splitLines } from "./anchors/content.ts";
export {
  acknowledgeMessage,
  bind,
  consumeApprovedRetry,
  findBinding,
  findMessage,
  messagesToHandOver,
  type NewBinding,
  nextDeliveries,
  noteRoundResult,
  noteAttempt,
  pendingDeliveries,
  queueDeliveries,
  resend,
} from "./transitions/deliveries.ts";
export { setViewed } from "./transitions/marks.ts";
export { imageTypeOf, isImagePath } from "./patch/images.ts";
export { normalisePatch } from "./patch/normalise-patch.ts";
export {
  describeOmission,
  formatOmittedFile,
  type Omission,
  type OmittedFile,
  quotePath,
} from "./patch/omitted-files.ts";
export { omittedFiles, type PatchSection, patchSections } from "./patch/patch.ts";
export {
  assertPending,
  currentMessage,
  currentRevision,
  hasKnownSource,
  type StoredEnvironment,
} from "./thread/record.ts";
export {
  continueThread,
  endsInApproval,
  noteClosingMessage,
  type NewThread,
  refreshDiff,
} from "./transitions/revise.ts";
export { revisionText } from "./anchors/version.ts";
export { toMessage } from "./thread/views.ts";
export { adoptThread } from "./thread/adopt.ts";
export { notePost } from "./transitions/pull-request.ts";
export { mergeShared, setSharing } from "./transitions/sharing.ts";
export { parseMarkdown } from "./markdown/parse.ts";
export { compare } from "./compare.ts";
export { type Claimant, claimOn } from "./thread/claim.ts";
export {
  type Apply,
  type AppliedParts,
  AppliedPartsSchema,
  latestApply,
  noteApply,
  noteApplyTakenBack,
  rejectAgain,
} from "./apply/applied.ts";
export type { FileEdit, FileSide, LineEdit, LinesEdit, WholeFileEdit } from "./apply/file-edit.ts";
export { reviewEdits, type ReviewEdits } from "./apply/review-edits.ts";
export {
  acceptFinding,
  critiqueOf,
  dismissFinding,
  findingAsComment,
  findingsOf,
} from "./critique/findings.ts";
export { addFindings, endCritique, startCritique } from "./critique/runs.ts";
export { type CriticPrompts, criticPrompts, REPLY_SCHEMA } from "./critique/prompt.ts";
export { isSameChange } from "./patch/same-change.ts";
export { FULL_QUOTE, quoteLines } from "./feedback/feedback-parts.ts";
export { noteReviewThreads, reviewThreadsOf } from "./transitions/review-threads.ts";
