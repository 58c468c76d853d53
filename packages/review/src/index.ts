export { type Actor, annotate, removeAnnotation, setDraft, setParticipantName } from "./annotate.ts";
export { type Block, blockIndexAt, blocksOf, headingsOf } from "./blocks.ts";
export { authorName, type Comment, formatLocation, groupComments, isAddressed, isOpen } from "./comments.ts";
export { type Content, documentPath, readContent, splitLines } from "./content.ts";
export { type Context, inlineTexts, parseFiles, type Texts } from "./context.ts";
export { curate } from "./curation.ts";
export { type BlockFate, compareBlocks } from "./cuts.ts";
export {
  acknowledgeMessage,
  bind,
  consumeApprovedRetry,
  deliveryText,
  findBinding,
  findMessage,
  type NewBinding,
  noteAftermath,
  queueDelivery,
  noteAttempt,
  pendingDeliveries,
  resend,
} from "./deliveries.ts";
export { setTitle, setViewed } from "./marks.ts";
export { checkPatch, type DiffLine, type Hunk, hunkLines, parsePatch, type PatchFile } from "./patch.ts";
export {
  assertPending,
  currentMessage,
  currentRevision,
  type ThreadRecord,
  ThreadRecordSchema,
} from "./record.ts";
export { isRejected, rejectionAt, toggleRejection } from "./rejections.ts";
export {
  continueThread,
  createThread,
  refreshDiff,
  roundSource,
  sourceKey,
  submitRevision,
} from "./revise.ts";
export { suggestionIn, withSuggestion } from "./suggestion.ts";
export { readText } from "./version.ts";
export { cutBlock, restoreBlock, setWorkingCopy } from "./working-copy.ts";
export { sendMessage } from "./verdict.ts";
export { toDiscussion, toMessage, toSummary, toThread } from "./views.ts";
export { adoptThread } from "./adopt.ts";
export { createBranch, forkThread, labelTip, navigate, switchBranch } from "./branches.ts";
export { notePost, toPullRequestReview } from "./pull-request.ts";
export { mergeShared, setSharing } from "./sharing.ts";
