/** Transitions that create a Thread and add its later revisions. */
import type { Annotation, Artifact, Source, SubmittedArtifact, Workspace } from "@cueloop/schema";
import { checkSize, type ClosingMessage } from "@cueloop/schema/internal";
import { amended } from "../thread/amended.ts";
import { headingsOf } from "../markdown/parse.ts";
import { toFirstBranch } from "./branches.ts";
import { isAddressed } from "../thread/comments.ts";
import { isMarkdown, splitLines } from "../anchors/content.ts";
import type { Context } from "../thread/context.ts";
import { carryFindings } from "../critique/places.ts";
import { carryCuration } from "./curation.ts";
import { followAnnotations } from "../anchors/follow.ts";
import { FIRST_BRANCH, withEntry } from "../thread/history.ts";
import { stillViewed } from "./marks.ts";
import {
  assertPending,
  currentMessage,
  currentRevision,
  latestRevision,
  messagesOfRound,
  type Revision,
  type ThreadRecord,
} from "../thread/record.ts";
import { formatFiles, type GivenFiles } from "../patch/whole-files.ts";

/** How many replaced texts are kept. A comment can take minutes to write, and a working agent saves every few seconds. */
const KEPT_REPLACED = 20;

export interface NewThread {
  workspace: Workspace;
  artifact: SubmittedArtifact;
  source?: Source;
  /** For a pull request, the commit that the Artifact shows. */
  headCommit?: string;
}

export interface Resubmission extends GivenFiles {
  content: string;
  addressedAnnotationIds?: readonly string[];
  headCommit?: string;
}

export function createThread(
  { workspace, artifact, source, headCommit }: NewThread,
  context: Context,
): ThreadRecord {
  const record: ThreadRecord = {
    id: context.newId("ses"),
    workspace,
    type: artifact.type,
    meta: withTitle(artifact),
    source,
    headCommit,
    revisions: [storeRevision(1, artifact, context)],
    annotations: [],
    shelvedAnnotations: [],
    participants: [],
    drafts: [],
    messages: [],
    bindings: [],
    deliveries: [],
    history: { entries: [], tips: {}, branch: FIRST_BRANCH, labels: {} },
    createdAt: context.now,
    updatedAt: context.now,
  };
  return withEntry(record, { type: "revision", revision: 1 }, context);
}

/** Starts the next round, whether or not the Thread has a verdict. */
export function submitRevision(before: ThreadRecord, given: Resubmission, context: Context): ThreadRecord {
  const record = toFirstBranch(before, context);
  const revision = storeRevision(currentRevision(record).revision + 1, given, context);
  const annotations = carryAnnotations(record, revision, given, context);
  const revised: ThreadRecord = {
    ...record,
    revisions: [...record.revisions, revision],
    annotations,
    ...carryFindings(record, revision, context.texts),
    viewedPaths: stillViewed(record, revision, context.texts),
    head: undefined,
    replaced: undefined,
    headCommit: given.headCommit,
    // The agent was told to apply the reviewer's edits. A Rejection stays until its lines are gone.
    ...(record.curation
      ? carryCuration(withoutAppliedMarks(record), revision, context.texts)
      : { workingCopyId: undefined }),
    appliedCopyId: undefined,
  };
  return withEntry(revised, { type: "revision", revision: revision.revision }, context);
}

/** Rejected lines that are in the next round have come back, so they have to be undone again. */
function withoutAppliedMarks(record: ThreadRecord): ThreadRecord {
  const { curation } = record;
  return curation?.applied
    ? { ...record, curation: { given: curation.given, inPatch: curation.inPatch } }
    : record;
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
    source = record.source,
    headCommit,
    addressedAnnotationIds = [],
  }: NewThread & Pick<Resubmission, "addressedAnnotationIds">,
  context: Context,
): ThreadRecord | undefined {
  const current = latestRevision(record);
  const outcome = currentMessage(record)?.outcome;
  const changed = !isStoredAs(artifact.content, current.contentId, context);
  if (outcome === "approved" && !changed) return record;
  if (endsInApproval(record)) return undefined;
  if (!changed && addressedAnnotationIds.length === 0) return record;

  const given = { ...artifact, headCommit, addressedAnnotationIds };
  const meta = { ...record.meta, ...withTitle(artifact) };
  if (meta.title === record.replacedTitle) meta.title = record.meta.title;
  const moved = { ...record, workspace, meta, source };
  const isNextRound = outcome || record.head !== undefined || (changed && record.type !== "diff");
  return isNextRound ? submitRevision(moved, given, context) : replaceRevision(moved, given, context);
}

/**
 * Returns whether new work needs a new Thread. An agent that was asked for changes, and has not had the approval that
 * followed, is still submitting those changes.
 */
export function endsInApproval(record: ThreadRecord): boolean {
  const message = currentMessage(record);
  const isUnheardFollowUp = messagesOfRound(record).length > 1 && !message?.deliveredAt;
  return message?.outcome === "approved" && !isUnheardFollowUp;
}

/** Brings a diff that has no verdict up to date within its round. */
export function refreshDiff(record: ThreadRecord, given: Resubmission, context: Context): ThreadRecord {
  assertPending(record);
  // While an earlier revision is shown, the reviewer has chosen not to see the latest one.
  if (record.type !== "diff" || record.head !== undefined) return record;
  const { content, headCommit = record.headCommit } = given;
  const { contentId, filesId } = latestRevision(record);
  if (!isStoredAs(content, contentId, context) || ((given.files ?? given.oldFiles) && filesId === undefined))
    return replaceRevision(record, given, context);
  return headCommit === record.headCommit ? record : { ...record, headCommit };
}

/** Version 0.1 stored a patch that is not UTF-8 in another form, so equal texts can have two ids. */
function isStoredAs(text: string, contentId: string, { texts }: Context): boolean {
  return texts.put(text) === contentId || (!text.isWellFormed() && texts.get(contentId) === text);
}

function replaceRevision(record: ThreadRecord, given: Resubmission, context: Context): ThreadRecord {
  const { revision, contentId, filesId, closingMessage } = latestRevision(record);
  const refreshed = { ...storeRevision(revision, given, context), closingMessage };
  return {
    ...record,
    headCommit: given.headCommit,
    replaced: [...(record.replaced ?? []), { contentId, filesId }].slice(-KEPT_REPLACED),
    ...carryCuration(record, refreshed, context.texts),
    viewedPaths: stillViewed(record, refreshed, context.texts),
    revisions: withLatest(record, refreshed),
    annotations: carryAnnotations(record, refreshed, given, context),
    ...carryFindings(record, refreshed, context.texts),
    updatedAt: context.now,
  };
}

function withLatest({ revisions }: ThreadRecord, latest: Revision): ThreadRecord["revisions"] {
  const [first, ...rest] = revisions;
  return rest.length === 0 ? [latest] : [first, ...rest.slice(0, -1), latest];
}

/** A closing message is stored in the Thread's record, which is written at every change, so it must stay small. */
const MAX_CLOSING_CHARS = 4000;

/** Stores the agent's closing message with the latest round, replacing any earlier one. */
export function noteClosingMessage(
  record: ThreadRecord,
  { text: said, from }: Omit<ClosingMessage, "at">,
  { now }: Context,
): ThreadRecord {
  const latest = latestRevision(record);
  const text = said.length > MAX_CLOSING_CHARS ? `${said.slice(0, MAX_CLOSING_CHARS).toWellFormed()}…` : said;
  if (text === latest.closingMessage?.text) return record;
  return { ...record, revisions: withLatest(record, { ...latest, closingMessage: { text, from, at: now } }) };
}

/** A title goes into every list of Threads, and a heading can be as long as its document. */
const MAX_TITLE_CHARS = 500;

/** Only the start of a document is searched for its title, so that a huge one is not parsed as it opens. */
const TITLE_WITHIN_CHARS = 100_000;

function withTitle({ type, content, meta }: Artifact): Artifact["meta"] {
  if (meta.title !== undefined || !isMarkdown(type)) return meta;
  checkSize("artifact", "The text to review", content);
  const title = headingsOf(splitLines(content.slice(0, TITLE_WITHIN_CHARS)))[0]
    ?.text.slice(0, MAX_TITLE_CHARS)
    .toWellFormed();
  return title ? { ...meta, title } : meta;
}

function storeRevision(
  revision: number,
  { content, ...given }: Resubmission,
  { texts, now }: Context,
): Revision {
  checkSize("artifact", "The text to review", content);
  const files = formatFiles(given);
  return {
    revision,
    contentId: texts.put(content),
    filesId: files && texts.put(files),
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
  const { revision } = next;
  return followed.map((annotation) => {
    if (annotation.kind === "note" || isAddressed(annotation)) return annotation;
    if (addressed.has(annotation.id) || addressed.has(annotation.replyTo ?? "")) {
      return amended(annotation, { resolution: { revision, source: "agent" } });
    }
    const drifted = isMarkdown(record.type) && annotation.orphan === true;
    if (drifted === (annotation.resolution !== undefined)) return annotation;
    return amended(annotation, { resolution: drifted ? { revision, source: "drift" } : undefined });
  });
}
