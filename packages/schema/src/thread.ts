/** A Thread as clients see it, in three views of growing size. The wire calls it a session. */
import * as v from "valibot";
import { AnnotationSchema, DraftSchema, IdSchema } from "./annotation.ts";
import { ArtifactSchema, WorkspaceSchema } from "./artifact.ts";
import { CheckNoteSchema, ChecksSummarySchema } from "./check.ts";
import { CritiqueSchema, FindingSchema } from "./critique.ts";
import { ReviewThreadsSchema } from "./review-thread.ts";
import { FirstSourceSchema, SourceSchema } from "./source.ts";
import { RoundResultSchema, BoundAgentSchema, HoldSchema } from "./delivery.ts";

export const THREAD_STATUSES = ["pending", "resolved"] as const;
export const OUTCOMES = ["approved", "changes_requested"] as const;

const optionalString = v.optional(v.string());
const strings = v.array(v.string());

export const ThreadStatusSchema = v.picklist(THREAD_STATUSES);
export const OutcomeSchema = v.picklist(OUTCOMES);
export type Outcome = v.InferOutput<typeof OutcomeSchema>;

/** Where a verdict came from. */
const OriginSchema = v.object({
  /** An open set: `screen`, `command`, `agent-dialog` for an answer in the agent's own dialog, or `api`. */
  via: v.string(),
  /** The process that sent it, if that said who it was. */
  pid: v.optional(v.number()),
  /** The kind of agent that the process ran under. It was not the Thread's own. */
  agent: optionalString,
});
export type Origin = v.InferOutput<typeof OriginSchema>;

/** A verdict, or a follow-up to one. `body` is the feedback document. */
export const MessageSchema = v.object({
  id: IdSchema,
  outcome: OutcomeSchema,
  summary: v.string(),
  body: v.string(),
  sentAt: v.string(),
  /** Absent from a Message that was stored in format 1 or imported. */
  origin: v.optional(OriginSchema),
});
export type Message = v.InferOutput<typeof MessageSchema>;

export const IdentitySchema = v.object({
  id: IdSchema,
  provider: v.picklist(["ssh", "github"]),
  name: optionalString,
  handle: optionalString,
});
export type Identity = v.InferOutput<typeof IdentitySchema>;

const IndexSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

/** A hunk that the reviewer does not want, or one change in it: a run of added and removed lines. */
export const RejectionSchema = v.object({
  path: v.string(),
  hunkIndex: IndexSchema,
  changeIndex: v.optional(IndexSchema),
});
export type Rejection = v.InferOutput<typeof RejectionSchema>;

export const ShareLinkSchema = v.object({
  id: IdSchema,
  requireAuth: v.boolean(),
  allowlist: strings,
  name: optionalString,
  owner: optionalString,
  shareBranch: optionalString,
});

/** Where a Thread has been shared. All but `shares` are the older form, which held one share. */
export const SharingSchema = v.object({
  shares: v.optional(v.array(ShareLinkSchema)),
  shareId: optionalString,
  shareBranch: optionalString,
  owner: optionalString,
  access: v.optional(v.object({ githubLogins: strings })),
});
export type Sharing = v.InferOutput<typeof SharingSchema>;

export const historyEntryFields = { id: IdSchema, parentId: v.nullable(v.string()), createdAt: v.string() };
export const CommentEntrySchema = v.object({
  ...historyEntryFields,
  type: v.picklist(["comment", "comment-removed"]),
  annotationId: v.string(),
});

export const BranchSummaryEntrySchema = v.object({
  ...historyEntryFields,
  type: v.literal("branch-summary"),
  text: v.string(),
  abandoned: strings,
});

export const HistorySchema = v.object({
  entries: v.array(
    v.variant("type", [
      v.object({
        ...historyEntryFields,
        type: v.literal("revision"),
        by: v.picklist(["agent", "reviewer"]),
        content: v.string(),
      }),
      CommentEntrySchema,
      v.object({ ...historyEntryFields, type: v.literal("message"), message: MessageSchema }),
      BranchSummaryEntrySchema,
    ]),
  ),
  tips: v.record(v.string(), v.string()),
  branch: v.string(),
  labels: v.record(v.string(), v.string()),
});
export type History = v.InferOutput<typeof HistorySchema>;

/** The whole Thread, with the text of every revision. */
export const ThreadSchema = v.object({
  schemaVersion: v.literal("1"),
  id: IdSchema,
  workspace: WorkspaceSchema,
  artifact: ArtifactSchema,
  revisions: v.array(v.object({ revision: v.number(), content: v.string(), submittedAt: v.string() })),
  annotations: v.array(AnnotationSchema),
  message: v.nullable(MessageSchema),
  status: ThreadStatusSchema,
  createdAt: v.string(),
  history: v.optional(HistorySchema),
  curation: v.optional(v.array(RejectionSchema)),
  workingCopy: optionalString,
  viewedPaths: v.optional(strings),
  shelvedAnnotations: v.optional(v.array(AnnotationSchema)),
  parentSessionId: optionalString,
  participants: v.optional(v.array(IdentitySchema)),
  ...SharingSchema.entries,
});
export type Thread = v.InferOutput<typeof ThreadSchema>;

/** A Thread that was kept elsewhere. Its id must be safe as a file name. A history that cannot be read is dropped. */
export const ForeignThreadSchema = v.object({
  ...ThreadSchema.entries,
  id: v.pipe(
    v.string(),
    v.regex(/^\w[\w.-]{0,199}$/, "Expected up to 200 letters, digits, dots, dashes and underscores"),
  ),
  history: v.fallback(v.optional(HistorySchema), undefined),
});

/** One row of a list. Its size does not depend on the Artifact or the comments. */
export const ThreadSummarySchema = v.object({
  view: v.literal("summary"),
  id: IdSchema,
  title: v.string(),
  workspace: WorkspaceSchema,
  artifact: v.pick(ArtifactSchema, ["type", "meta"]),
  status: ThreadStatusSchema,
  revision: v.number(),
  /** Comments that the next verdict would carry. */
  openComments: v.number(),
  message: v.nullable(v.pick(MessageSchema, ["id", "outcome", "sentAt"])),
  /** Whether an agent has confirmed that it has `message`. */
  delivered: v.boolean(),
  /** Whether a client is blocked on this Thread's verdict right now. */
  awaited: v.boolean(),
  /** Where feedback goes, if cueloop takes it there itself. */
  agent: v.optional(BoundAgentSchema),
  /** Set while a Delivery is pending. */
  hold: v.optional(HoldSchema),
  /** Set if the agent has finished with `message` and left no new revision. */
  aftermath: v.optional(RoundResultSchema),
  /** Set if the agent has replied to a comment since `message`. */
  agentReplied: v.optional(v.boolean()),
  /** How many comments were written or answered by a reviewer since `message`, if any were. */
  unsentComments: v.optional(v.number()),
  /** Set while a diff cannot be brought up to date. It holds approval back. */
  stale: v.optional(v.object({ detail: v.string(), hint: optionalString })),
  /** Set once a diff has checks. `session.checks` gives their output. */
  checks: v.optional(ChecksSummarySchema),
  /** The latest critique, if there has been one. */
  critique: v.optional(CritiqueSchema),
  createdAt: v.string(),
  updatedAt: v.string(),
});
export type ThreadSummary = v.InferOutput<typeof ThreadSummarySchema>;

/** What the agent said at the end of its last turn on a round. */
export const ClosingMessageSchema = v.object({
  text: v.string(),
  /** A `screen` gives only the last lines that the agent showed. */
  from: v.picklist(["transcript", "screen"]),
  at: v.string(),
});
export type ClosingMessage = v.InferOutput<typeof ClosingMessageSchema>;

/** A revision and its last verdict. `session.content` gives its text. */
const RoundSchema = v.object({
  revision: v.number(),
  contentId: v.string(),
  submittedAt: v.string(),
  verdict: v.nullable(v.omit(MessageSchema, ["body"])),
  closingMessage: v.optional(ClosingMessageSchema),
});
export type Round = v.InferOutput<typeof RoundSchema>;

/** All that was said about the Artifact, without the Artifact. Fetch that when `contentId` changes. */
export const ThreadDiscussionSchema = v.object({
  ...ThreadSummarySchema.entries,
  view: v.literal("discussion"),
  contentId: v.string(),
  source: v.optional(FirstSourceSchema),
  /** Takes the place of `source` for a kind that came after version 0.1.0, such as `agent`. */
  newerSource: v.optional(SourceSchema),
  annotations: v.array(AnnotationSchema),
  /** The Annotations that were written since feedback was last sent. Absent until some has been. */
  unsentIds: v.optional(strings),
  /** What critics have found, oldest first. None of it is feedback until it is accepted, and so becomes an Annotation. */
  findings: v.optional(v.array(FindingSchema)),
  /** A pull request's unresolved threads on GitHub, once they have been read. They are accepted and dismissed as findings are. */
  reviewThreads: v.optional(ReviewThreadsSchema),
  participants: v.array(IdentitySchema),
  drafts: v.array(DraftSchema),
  /** The lines of the current diff that its failed checks name. */
  checkNotes: v.optional(v.array(CheckNoteSchema)),
  /** Oldest first. The last is the current one. */
  rounds: v.array(RoundSchema),
  /** Counted in the hunks of the patch text. */
  curation: v.array(RejectionSchema),
  viewedPaths: strings,
  /** Set while the reviewer has edited, cut or rejected something. */
  workingCopyId: optionalString,
  message: v.nullable(MessageSchema),
});
export type ThreadDiscussion = v.InferOutput<typeof ThreadDiscussionSchema>;

export interface ThreadViews {
  full: Thread;
  summary: ThreadSummary;
  discussion: ThreadDiscussion;
}
export type ViewName = keyof ThreadViews;
export type ThreadView = ThreadViews[ViewName];
