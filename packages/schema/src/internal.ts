/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { AgentSchema, type AgentWork, AgentWorkSchema, type ContextUse } from "./agent.ts";
export { DraftSchema, IdSchema, NewAnnotationSchema } from "./annotation.ts";
export { AnchorSchema, LocationSchema, SideSchema, SIDES } from "./location.ts";
export { answeredMessageId, waitCommand } from "./agent-waiting.ts";
export {
  ARTIFACT_TYPES,
  ArtifactMetaSchema,
  ArtifactTypeSchema,
  FileContentsSchema,
  OldFileSchema,
  SubmittedArtifactSchema,
} from "./artifact.ts";
export {
  type CheckNote,
  CheckNoteSchema,
  type CheckResult,
  CheckResultSchema,
  type ChecksSummary,
  type CheckStatus,
} from "./check.ts";
export {
  type AgentAction,
  type AgentTurn,
  AgentTurnSchema,
  type ChangesAbout,
  ChangesAboutSchema,
  type ChangesNotice,
  type FileChange,
  FileChangeSchema,
  type FileVersion,
  type RecordedTurn,
  RecordedTurnSchema,
  type Snapshot,
  SnapshotSchema,
  WantedTurnSchema,
} from "./changes.ts";
export { decodeBytes, decodePatch, decodeText, encodeBytes } from "./text-encoding.ts";
export { desktopNotificationArgv } from "./desktop-notification.ts";
export {
  type RoundResult,
  RoundResultSchema,
  BoundAgentSchema,
  type Hold,
  HoldSchema,
  type RunningAgent,
  RunningAgentSchema,
} from "./delivery.ts";
export type { Driving } from "./driving.ts";
export { ESCAPE_SEQUENCE, replaceControlCodes, stripControlCodes } from "./control-codes.ts";
export type { ErrorCode } from "./error-codes.ts";
export { explainMissingModule, hasErrorCode } from "./error.ts";
export { SendOutcomeSchema } from "./pane.ts";
export { isPaneListUri, parsePaneId } from "./pane-id.ts";
export { chosenWindowName, describePaneState, hasLeft, PANE_MARKS } from "./pane-words.ts";
export { STATUS_OPTION, STATUS_UNTIL_VARIABLE, statusText } from "./status-line.ts";
export { describeIssue } from "./issue.ts";
export { checkSize, describeLimit, exceededJsonLimit, LIMITS, limitError } from "./limits.ts";
export { AGENT_STATES, AgentReasonSchema, AgentStateSchema } from "./agent-state.ts";
export type { ProfileInput } from "./profile.ts";
export { PullRequestReviewSchema } from "./pull-request.ts";
export { shellWord } from "./shell-word.ts";
export {
  howRevised,
  type SourceRequest,
  sourceFields,
  SourceRequestSchema,
  SourceSchema,
  SourceWarningSchema,
} from "./source.ts";
export {
  BranchSummaryEntrySchema,
  type ClosingMessage,
  ClosingMessageSchema,
  CommentEntrySchema,
  historyEntryFields,
  ForeignThreadSchema,
  HistorySchema,
  IdentitySchema,
  type Origin,
  OUTCOMES,
  OutcomeSchema,
  RejectionSchema,
  ShareLinkSchema,
  SharingSchema,
  THREAD_STATUSES,
  ThreadStatusSchema,
  type ThreadViews,
} from "./thread.ts";
export {
  type CompletionReason,
  ConversationIdSchema,
  ConversationSchema,
  ReplyBlockSchema,
  UsageSchema,
} from "./turn.ts";
export { endsOpen, typeable } from "./typeable.ts";
export {
  type AnswerOutcome,
  AnswerOutcomeSchema,
  type Dialog,
  type DialogLayout,
  DialogSchema,
} from "./dialog.ts";
export { machineOfId, qualifiedId } from "./machine-id.ts";
export * from "./critique.ts";
export * from "./review-words.ts";
export * from "./review-thread.ts";
