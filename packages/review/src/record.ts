/**
 * A Thread as it is stored. Long texts are kept apart and named by reference, so that changing a
 * record costs the same whatever the size of its Artifact.
 */
import {
  AnnotationSchema,
  ArtifactMetaSchema,
  ArtifactTypeSchema,
  CommentEntrySchema,
  CueloopError,
  DraftSchema,
  entryFields,
  type FileContents,
  FileContentsSchema,
  HistorySchema,
  IdentitySchema,
  MessageSchema,
  SourceSchema,
  WorkspaceSchema,
} from "@cueloop/schema";
import * as v from "valibot";
import type { Texts } from "./context.ts";

const RevisionSchema = v.object({
  revision: v.number(),
  contentId: v.string(),
  /** The Artifact's `files`, as JSON. */
  filesId: v.optional(v.string()),
  submittedAt: v.string(),
});
export type Revision = v.InferOutput<typeof RevisionSchema>;

const StoredMessageSchema = v.object({
  ...v.omit(MessageSchema, ["body"]).entries,
  bodyId: v.string(),
  /** The revision that it judges. */
  revision: v.number(),
  deliveredAt: v.optional(v.string()),
});
export type StoredMessage = v.InferOutput<typeof StoredMessageSchema>;

const EntrySchema = v.variant("type", [
  v.object({ ...entryFields, type: v.literal("revision"), revision: v.number() }),
  v.object({ ...entryFields, type: v.literal("message"), messageId: v.string() }),
  CommentEntrySchema,
]);
export type Entry = v.InferOutput<typeof EntrySchema>;

export const ThreadRecordSchema = v.object({
  id: v.string(),
  workspace: WorkspaceSchema,
  type: ArtifactTypeSchema,
  meta: ArtifactMetaSchema,
  source: v.optional(SourceSchema),
  revisions: v.tupleWithRest([RevisionSchema], RevisionSchema),
  annotations: v.array(AnnotationSchema),
  shelvedAnnotations: v.array(AnnotationSchema),
  participants: v.array(IdentitySchema),
  drafts: v.array(DraftSchema),
  messages: v.array(StoredMessageSchema),
  history: v.object({ ...HistorySchema.entries, entries: v.array(EntrySchema) }),
  createdAt: v.string(),
  updatedAt: v.string(),
});
export type ThreadRecord = v.InferOutput<typeof ThreadRecordSchema>;

export function currentRevision({ revisions }: ThreadRecord): Revision {
  return revisions.at(-1) ?? revisions[0];
}

const FilesSchema = v.pipe(v.string(), v.parseJson(), v.array(FileContentsSchema));

export function filesOf({ filesId }: Pick<Revision, "filesId">, texts: Texts): FileContents[] | undefined {
  return filesId === undefined ? undefined : v.parse(FilesSchema, texts.get(filesId));
}

/** The verdict on the current revision. A Thread is resolved exactly when it has one. */
export function currentMessage(record: ThreadRecord): StoredMessage | undefined {
  const last = record.messages.at(-1);
  return last?.revision === currentRevision(record).revision ? last : undefined;
}

export function assertPending(record: ThreadRecord): void {
  if (!currentMessage(record)) return;
  throw new CueloopError("resolved", `Thread ${record.id} already has its verdict.`, {
    hint: "Submit a revision to reopen it.",
  });
}
