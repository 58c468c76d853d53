/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { describeOwnPrompt, isCheckReport } from "./changes/own-prompts.ts";
export { turnAfter } from "./changes/turn-steps.ts";
export {
  aboutShown,
  agentSourceOf,
  describeAbout,
  describeNotice,
  hasUnnamedPaths,
  noticeLabels,
  SHARED_FILE,
  sideScopeLabel,
} from "./changes/words.ts";
export { describeWritten, type WriteKind, writeWarnings } from "./changes/write-words.ts";
export { notesInOutput } from "./checks/output-notes.ts";
export {
  CHECK_STATUSES,
  checksInOrder,
  describeAddedFailures,
  describeCheck,
  describeChecks,
  describeEachCheck,
  describeReturns,
  isCheckFailure,
  isCheckUnderWay,
} from "./checks/words.ts";
export type { MachineNote } from "./comments/machine-notes.ts";
export { annotationFor } from "./comments/annotation.ts";
export { cannedBodies, type CannedComment, cannedComments } from "./comments/canned.ts";
export {
  authorLabel,
  commentLocation,
  commentPreview,
  commentsInOrder,
  commentStatus,
  isSent,
  withoutSuggestion,
} from "./comments/describe.ts";
export { type CommentTarget, draftKeyOf, type DraftTarget } from "./comments/draft-target.ts";
export type { Discussion } from "./comments/placement.ts";
export { commentTargetFor, fileCommentTarget, type SelectedTarget } from "./comments/selection.ts";
export {
  CONTEXT_LINES,
  earlierRoundOf,
  isChange,
  isOverlong,
  isSideScope,
  type Line,
  LINE_PAGE_CHARS,
  type ReviewContent,
  type ReviewFile,
  type Scope,
} from "./content/content.ts";
export { changedLineCounts } from "./content/line-counts.ts";
export { type ImageSide, imageSides } from "./content/image-sides.ts";
export { ContentLoader, type LoadedReview } from "./content/loader.ts";
export { patchContent } from "./content/patch-files.ts";
export { scopesOf } from "./content/scopes.ts";
export { changedWords, replacedLines } from "./differences/changes.ts";
export { cutAt } from "./edits/cut.ts";
export { rejectAt } from "./edits/reject.ts";
export { agentAddress, type InboxEntry, inboxEntry, isSettled, paneKey } from "./inbox/entries.ts";
export { filterEntries } from "./inbox/filter.ts";
export { isOnlyFrame, narrowScreen } from "./inbox/agent-screen.ts";
export { agentCounts } from "./inbox/counts.ts";
export {
  choicesOf,
  closedDialogNotice,
  DIALOG_REFRESH_MS,
  dialogAsks,
  questionLinesOf,
  readDialog,
  sendAnswer,
} from "./inbox/dialog.ts";
export { DISMISSED_NOTICE, markSeen, setDismissed, whyNotDismissed } from "./inbox/dismissal.ts";
export { threadFacts, whereAgentRuns } from "./inbox/facts.ts";
export { followInbox, type InboxList, serverWarnings } from "./inbox/follow.ts";
export { groupInbox } from "./inbox/groups.ts";
export { type InboxKeys, inboxKeys } from "./inbox/keys.ts";
export { isBoundAgent, ownersAmong } from "./inbox/owners.ts";
export { sendReply, whyNoReply } from "./inbox/reply.ts";
export { agentTitle, MAX_NAME_CELLS, withDistinctNames } from "./inbox/names.ts";
export { arrangeInbox, listInbox, needsPerson, nextPane } from "./inbox/order.ts";
export { describeWork } from "./inbox/work-words.ts";
export { type LayoutItem, type LineItem, type LineRange, linesOf } from "./layout/items.ts";
export { isStruckOut } from "./layout/rejected-lines.ts";
export {
  type ReviewSection,
  reviewSections,
  type SectionOptions,
  showsCurrentDiff,
  viewedPathsIn,
} from "./layout/sections.ts";
export type { MarkdownForm, MarkdownLine, Table } from "./markdown/markdown-line.ts";
export type { MarkedText, TextMark, Tone } from "./text/marks.ts";
export { clusters, tokens } from "./text/tokens.ts";
export { age, baseName, branchName, OUTCOME_WORDS, plural } from "./text/words.ts";
export { agentName, deliveryStatus } from "./verdict/delivery-status.ts";
export { defaultOutcome, verdictParams, verdictWarnings } from "./verdict/verdict.ts";
export * from "./critique/words.ts";
export { reviewThreadPlace, reviewThreadText, waitingThreads } from "./comments/review-thread-words.ts";
