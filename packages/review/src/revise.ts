/** Transitions that bring an Artifact into a Thread: the first one, and each that follows. */
import {
  type Annotation,
  type Artifact,
  type FileContents,
  type Source,
  type Workspace,
} from "@cueloop/schema";
import { headingsOf } from "./blocks.ts";
import { isAddressed } from "./comments.ts";
import { splitLines } from "./content.ts";
import type { Context } from "./context.ts";
import { followAnnotations } from "./follow.ts";
import { withEntry } from "./history.ts";
import { currentMessage, currentRevision, type Revision, type ThreadRecord } from "./record.ts";

export interface Opening {
  workspace: Workspace;
  artifact: Artifact;
  source?: Source;
}

export interface Resubmission {
  content: string;
  files?: FileContents[];
  addressedAnnotationIds?: readonly string[];
}

export function createThread({ workspace, artifact, source }: Opening, context: Context): ThreadRecord {
  const record: ThreadRecord = {
    id: context.newId("ses"),
    workspace,
    type: artifact.type,
    meta: withTitle(artifact),
    source,
    revisions: [storeRevision(1, artifact, context)],
    annotations: [],
    shelvedAnnotations: [],
    participants: [],
    drafts: [],
    messages: [],
    history: { entries: [], tips: {}, branch: "main", labels: {} },
    createdAt: context.now,
    updatedAt: context.now,
  };
  return withEntry(record, { type: "revision", revision: 1 }, context);
}

/** Starts the next round, in either status. */
export function submitRevision(record: ThreadRecord, given: Resubmission, context: Context): ThreadRecord {
  const revision = storeRevision(currentRevision(record).revision + 1, given, context);
  const annotations = carryAnnotations(record, revision, given, context);
  const revised: ThreadRecord = { ...record, revisions: [...record.revisions, revision], annotations };
  return withEntry(revised, { type: "revision", revision: revision.revision }, context);
}

/** Threads with equal keys review the same thing. Text from stdin is the same only if it is identical. */
export function sourceKey(
  type: Artifact["type"],
  source: Source,
  workspace: Workspace,
  contentId: string,
): string {
  switch (source.kind) {
    case "git": {
      const { revision = source.spec.base ? "" : "HEAD", staged, base, paths } = source.spec;
      return JSON.stringify([type, source.repoRoot, revision, staged, base, paths.toSorted()]);
    }
    case "file":
      return JSON.stringify([type, source.path]);
    case "stdin":
      return JSON.stringify([type, workspace.repoRoot, contentId]);
  }
}

/**
 * Opens a Source that already has a Thread. Changed content is the next revision, except that a diff
 * with no verdict yet is brought up to date in place. Returns undefined where a new Thread must start:
 * after an approval, changed content is a new piece of work.
 */
export function continueThread(
  record: ThreadRecord,
  {
    workspace,
    artifact,
    addressedAnnotationIds = [],
  }: Opening & Pick<Resubmission, "addressedAnnotationIds">,
  context: Context,
): ThreadRecord | undefined {
  const current = currentRevision(record);
  const outcome = currentMessage(record)?.outcome;
  const changed = context.texts.put(artifact.content) !== current.contentId;
  if (outcome === "approved") return changed ? undefined : record;
  if (!changed && addressedAnnotationIds.length === 0) return record;

  const given = { ...artifact, addressedAnnotationIds };
  const moved = { ...record, workspace, meta: { ...record.meta, ...withTitle(artifact) } };
  if (outcome || (changed && record.type !== "diff")) return submitRevision(moved, given, context);
  const refreshed = storeRevision(current.revision, given, context);
  const [first, ...rest] = record.revisions;
  return {
    ...moved,
    revisions: rest.length === 0 ? [refreshed] : [first, ...rest.slice(0, -1), refreshed],
    annotations: carryAnnotations(record, refreshed, given, context),
    updatedAt: context.now,
  };
}

function withTitle({ type, content, meta }: Artifact): Artifact["meta"] {
  if (meta.title !== undefined || (type !== "plan" && type !== "reply")) return meta;
  const title = headingsOf(splitLines(content))[0]?.text;
  return title ? { ...meta, title } : meta;
}

function storeRevision(
  revision: number,
  { content, files }: Resubmission,
  { texts, now }: Context,
): Revision {
  return {
    revision,
    contentId: texts.put(content),
    filesId: files && texts.put(JSON.stringify(files)),
    submittedAt: now,
  };
}

function carryAnnotations(
  record: ThreadRecord,
  next: Revision,
  given: Resubmission,
  { texts }: Context,
): Annotation[] {
  if (record.annotations.length === 0) return record.annotations;
  const followed = followAnnotations(record.annotations, record, texts, currentRevision(record), next);

  const addressed = new Set(given.addressedAnnotationIds);
  const isMarkdown = record.type === "plan" || record.type === "reply";
  const { revision } = next;
  return followed.map((annotation) => {
    if (annotation.kind === "note" || isAddressed(annotation)) return annotation;
    if (addressed.has(annotation.id) || addressed.has(annotation.replyTo ?? "")) {
      return { ...annotation, resolution: { revision, source: "agent" } };
    }
    const drifted = isMarkdown && annotation.orphan === true;
    if (drifted === (annotation.resolution !== undefined)) return annotation;
    return { ...annotation, resolution: drifted ? { revision, source: "drift" } : undefined };
  });
}
