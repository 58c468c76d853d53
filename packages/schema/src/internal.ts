/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export { AnchorSchema, DraftSchema, IdSchema, LocationSchema, NewAnnotationSchema } from "./annotation.ts";
export { answeredMessageId, waitCommand } from "./agent-waiting.ts";
export {
  ArtifactMetaSchema,
  ArtifactTypeSchema,
  FileContentsSchema,
  SourceSchema,
  SubmittedArtifactSchema,
} from "./artifact.ts";
export { AGENT_AUTHOR, AGENT_STATES, ARTIFACT_TYPES, OUTCOMES, SIDES, THREAD_STATUSES } from "./choices.ts";
export { decodeText } from "./decode-text.ts";
export { desktopNotificationArgv } from "./desktop-notification.ts";
export {
  type Aftermath,
  AftermathSchema,
  type Hold,
  type RunningAgent,
  RunningAgentSchema,
} from "./delivery.ts";
export type { Driving } from "./driving.ts";
export { SendOutcomeSchema } from "./pane.ts";
export { isPaneListUri, parsePaneId } from "./pane-id.ts";
export { describePaneState, hasLeft, PANE_MARKS } from "./pane-words.ts";
export { describeIssue } from "./issue.ts";
export { checkSize, describeLimit, exceededJsonLimit, LIMITS, limitError } from "./limits.ts";
export { AgentReasonSchema, AgentStateSchema, type ProfileInput } from "./profile.ts";
export { PullRequestReviewSchema } from "./pull-request.ts";
export { shellWord } from "./shell-word.ts";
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
  OutcomeSchema,
  RejectionSchema,
  ShareLinkSchema,
  SharingSchema,
  ThreadStatusSchema,
  type ThreadViews,
} from "./thread.ts";
export { ConversationIdSchema, ConversationSchema, ReplyBlockSchema, UsageSchema } from "./turn.ts";
export { endsOpen, typeable } from "./typeable.ts";
export { SLICE_BYTES, utf8Slices } from "./utf8-slices.ts";
