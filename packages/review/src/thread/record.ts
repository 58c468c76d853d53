/**
 * A Thread as it is stored. Long texts are kept apart and named by reference, so that changing a
 * record costs the same whatever the size of its Artifact.
 */
import {
  AnnotationSchema,
  BindingSchema,
  CueloopError,
  DeliverySchema,
  type FileContents,
  MessageSchema,
  WorkspaceSchema,
} from "@cueloop/schema";
import {
  RoundResultSchema,
  ArtifactMetaSchema,
  ArtifactTypeSchema,
  BranchSummaryEntrySchema,
  ClosingMessageSchema,
  CommentEntrySchema,
  CritiqueRunSchema,
  DraftSchema,
  FindingSchema,
  historyEntryFields,
  HistorySchema,
  IdentitySchema,
  RejectionSchema,
  RunningAgentSchema,
  SharingSchema,
  SourceSchema,
} from "@cueloop/schema/internal";
import * as v from "valibot";
import type { Texts } from "./context.ts";

const RevisionSchema = v.object({
  revision: v.number(),
  contentId: v.string(),
  /** The id of the revision's whole files, as `formatFiles` writes them. */
  filesId: v.optional(v.string()),
  submittedAt: v.string(),
  closingMessage: v.optional(ClosingMessageSchema),
});
export type Revision = v.InferOutput<typeof RevisionSchema>;

/** The part of an opener's environment that holds no secret. No view shows it. */
const StoredEnvironmentSchema = v.object({
  variables: v.record(v.string(), v.string()),
  /** The names of the variables that can change the diff and were not stored. */
  withheld: v.array(v.string()),
  /** The files that `variables` name, which existed when the Source was opened. */
  files: v.array(v.string()),
});
export type StoredEnvironment = v.InferOutput<typeof StoredEnvironmentSchema>;

const StoredMessageSchema = v.object({
  ...v.omit(MessageSchema, ["body"]).entries,
  bodyId: v.string(),
  /** The id of its `FeedbackParts` as JSON, from which an agent's shorter text is made. Format 1 does not have it. */
  partsId: v.optional(v.string()),
  /** The revision that it judges. A follow-up has the same one as the Message before it. */
  revision: v.number(),
  deliveredAt: v.optional(v.string()),
  aftermath: v.optional(RoundResultSchema),
});
export type StoredMessage = v.InferOutput<typeof StoredMessageSchema>;

const StoredHistoryEntrySchema = v.variant("type", [
  v.object({ ...historyEntryFields, type: v.literal("revision"), revision: v.number() }),
  v.object({ ...historyEntryFields, type: v.literal("message"), messageId: v.string() }),
  /** The reviewer's working copy. */
  v.object({ ...historyEntryFields, type: v.literal("edit"), contentId: v.string() }),
  CommentEntrySchema,
  BranchSummaryEntrySchema,
]);
export type StoredHistoryEntry = v.InferOutput<typeof StoredHistoryEntrySchema>;

export const ThreadRecordSchema = v.object({
  id: v.string(),
  workspace: WorkspaceSchema,
  type: ArtifactTypeSchema,
  meta: ArtifactMetaSchema,
  source: v.optional(SourceSchema),
  environment: v.optional(StoredEnvironmentSchema),
  /** Set when opening the same Source does not lead to this Thread, as for that of an adapter's session. */
  standalone: v.optional(v.literal(true)),
  /** The agent that last submitted a text or else took the feedback, which may not give the verdict even if it has no Binding. */
  submitter: v.optional(RunningAgentSchema),
  revisions: v.tupleWithRest([RevisionSchema], RevisionSchema),
  /** The revision that is shown, when the reviewer has gone back to one before the latest. */
  head: v.optional(v.number()),
  /**
   * The last texts that a refresh replaced. They let a comment that was begun on one of them find its line in the new
   * text.
   */
  replaced: v.optional(v.array(v.pick(RevisionSchema, ["contentId", "filesId"]))),
  workingCopyId: v.optional(v.string()),
  /** The Rejections as they were given, and as they count in the patch text. */
  curation: v.optional(
    v.object({
      given: v.array(RejectionSchema),
      inPatch: v.array(RejectionSchema),
      /** Those that `cueloop apply` has written into the files, though this text still shows their lines. */
      applied: v.optional(v.array(RejectionSchema)),
    }),
  ),
  /** The working copy of a document, as `cueloop apply` last wrote it into the file during this round. */
  appliedCopyId: v.optional(v.string()),
  /** The applies that can be taken back, oldest first. `bodyId` names the details, and the other ids keep their texts stored. */
  applies: v.optional(
    v.array(
      v.object({
        writeId: v.string(),
        bodyId: v.string(),
        contentId: v.string(),
        earlierCopyId: v.optional(v.string()),
      }),
    ),
  ),
  viewedPaths: v.optional(v.array(v.string())),
  /** The title that the reviewer replaced, so that opening the Thread again does not bring it back. */
  replacedTitle: v.optional(v.string()),
  parentId: v.optional(v.string()),
  sharing: v.optional(SharingSchema),
  /** For a pull request, the commit that the current text shows. */
  headCommit: v.optional(v.string()),
  /** The pull request's review threads. `bodyId` names the list, and its lines are counted in `headCommit`. */
  reviewThreads: v.optional(
    v.object({
      bodyId: v.optional(v.string()),
      headCommit: v.optional(v.string()),
      failure: v.optional(v.string()),
    }),
  ),
  /** The review threads that the person has passed on, as `annotationId`, or dismissed. `lastUrl` is the last comment then. */
  threadDecisions: v.optional(
    v.array(
      v.object({
        threadId: v.string(),
        lastUrl: v.optional(v.string()),
        annotationId: v.optional(v.string()),
      }),
    ),
  ),
  /** Verdicts sent to the pull request. One with no `url` may or may not have arrived. */
  posts: v.optional(
    v.array(
      v.object({ messageId: v.string(), annotationIds: v.array(v.string()), url: v.optional(v.string()) }),
    ),
  ),
  /** The latest critique, and the findings of all of them. */
  critique: v.optional(CritiqueRunSchema),
  findings: v.optional(v.array(FindingSchema)),
  annotations: v.array(AnnotationSchema),
  shelvedAnnotations: v.array(AnnotationSchema),
  participants: v.array(IdentitySchema),
  drafts: v.array(DraftSchema),
  messages: v.array(StoredMessageSchema),
  /** The first Binding is the one that receives the Deliveries. */
  bindings: v.optional(v.array(BindingSchema), () => []),
  deliveries: v.optional(v.array(DeliverySchema), () => []),
  history: v.object({ ...HistorySchema.entries, entries: v.array(StoredHistoryEntrySchema) }),
  createdAt: v.string(),
  updatedAt: v.string(),
});
export type ThreadRecord = v.InferOutput<typeof ThreadRecordSchema>;

export function latestRevision({ revisions }: ThreadRecord): Revision {
  return revisions.at(-1) ?? revisions[0];
}

/** Returns the latest round's number, with the text of the revision that is shown. */
export function currentRevision(record: ThreadRecord): Revision {
  const latest = latestRevision(record);
  const shown = record.revisions.find(({ revision }) => revision === record.head);
  return shown ? { ...shown, revision: latest.revision } : latest;
}

/** Returns the pull request's commit that the shown text is of. It is not known for the text of an earlier round. */
export function shownCommit(record: ThreadRecord): string | undefined {
  return currentRevision(record).contentId === latestRevision(record).contentId
    ? record.headCommit
    : undefined;
}

/** Returns false for an adapter's diff, whose Source is only a guess until a capture has replaced its text. */
export function hasKnownSource({ source, replaced }: ThreadRecord): boolean {
  return source !== undefined || replaced !== undefined;
}

export function filesOf(
  { contentId, filesId }: Pick<Revision, "contentId" | "filesId">,
  texts: Texts,
): FileContents[] | undefined {
  return filesId === undefined ? undefined : texts.files(filesId, contentId);
}

/**
 * Returns the last Message on the current revision, which holds its verdict. A Thread is resolved exactly when it has
 * one.
 */
export function currentMessage(record: ThreadRecord): StoredMessage | undefined {
  const last = record.messages.at(-1);
  return last?.revision === currentRevision(record).revision ? last : undefined;
}

/** Returns the Messages on the current revision, oldest first: the first verdict, and then any follow-ups. */
export function messagesOfRound(record: ThreadRecord): StoredMessage[] {
  const { revision } = currentRevision(record);
  return record.messages.filter((message) => message.revision === revision);
}

export function assertPending(record: ThreadRecord): void {
  if (!currentMessage(record)) return;
  throw new CueloopError("resolved", "This review already has its verdict.", {
    hint: "Submit a revision to reopen it.",
  });
}

/** Throws when the reviewer acted on a text that is no longer the current one. */
export function assertUnchanged(record: ThreadRecord, readId: string | undefined, retry: string): void {
  if (readId === undefined || readId === currentRevision(record).contentId) return;
  throw new CueloopError("invalid_state", `The ${record.type} changed while you were reading it.`, {
    hint: `Look at it again, then ${retry}.`,
  });
}
