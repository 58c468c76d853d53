export type { Agent } from "./agent.ts";
export { type Annotation, AnnotationSchema, type Draft, type NewAnnotation } from "./annotation.ts";
export { type Anchor, type Location, type Side } from "./location.ts";
export {
  type Artifact,
  type ArtifactMeta,
  ArtifactSchema,
  type ArtifactType,
  type FileContents,
  type OldFile,
  type SubmittedArtifact,
  type Workspace,
  WorkspaceSchema,
} from "./artifact.ts";
export type { DiffSpec, Source, SourceWarning } from "./source.ts";
export { type Binding, BindingSchema, type BoundAgent, type Delivery, DeliverySchema } from "./delivery.ts";
export { CueloopError, errorCode, errorMessage } from "./error.ts";
export {
  type Pane,
  type PaneDetail,
  type PaneDetailItem,
  PaneDetailSchema,
  type PaneError,
  type PaneList,
  type PaneListItem,
  PaneListSchema,
  PaneSchema,
  type ProcessFigures,
  type SendOutcome,
} from "./pane.ts";
export { printable, printableLine } from "./printable.ts";
export type { AgentReason, AgentState } from "./agent-state.ts";
export { type Profile, ProfileSchema } from "./profile.ts";
export type { PullRequestReview } from "./pull-request.ts";
export {
  type History,
  type Identity,
  type Message,
  MessageSchema,
  type Outcome,
  type Rejection,
  type Round,
  type Sharing,
  type Thread,
  type ThreadDiscussion,
  ThreadDiscussionSchema,
  ThreadSchema,
  type ThreadSummary,
  ThreadSummarySchema,
  type ThreadView,
  type ViewName,
} from "./thread.ts";
export {
  type GhosttyHandle,
  GhosttyHandleSchema,
  type HerdrHandle,
  HerdrHandleSchema,
  type SurfaceOutcome,
  type SurfaceRequest,
} from "./surface.ts";
export {
  type Conversation,
  type ReplyBlock,
  type TurnEvent,
  TurnEventSchema,
  type TurnRequest,
  TurnRequestSchema,
  type TurnResult,
  TurnResultSchema,
  type Usage,
} from "./turn.ts";
