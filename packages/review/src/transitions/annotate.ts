/** Transitions that add, change and remove Annotations and drafts. */
import {
  type Annotation,
  CueloopError,
  type Draft,
  type Identity,
  type NewAnnotation,
} from "@cueloop/schema";
import { checkSize } from "@cueloop/schema/internal";
import { amended } from "../thread/amended.ts";
import type { Context } from "../thread/context.ts";
import { followAnnotations } from "../anchors/follow.ts";
import { withEntry } from "../thread/history.ts";
import { type AnnotationPosition, placeAnnotation } from "../anchors/place.ts";
import { assertPending, currentMessage, currentRevision, type ThreadRecord } from "../thread/record.ts";
import { unsentIds } from "../feedback/unsent.ts";
import { suggestionIn } from "../anchors/suggestion.ts";
import { readVersion, type Version } from "../anchors/version.ts";

/**
 * The caller. Anyone but the owner writes under one name, and may change only the Annotations written under that name.
 */
export interface Actor {
  role: "owner" | "collaborator" | "agent";
  author?: string;
}

export interface AnnotateRequest {
  annotation: NewAnnotation;
  authorName?: string;
  by: Actor;
  /** The id of the text that the Annotation's line numbers refer to, which may no longer be the current text. */
  contentId?: string;
  /** Accepts a comment after the verdict, for the next Message to carry. A reply is always accepted. */
  followUp?: boolean;
}

/** Adds an Annotation, or replaces the one with its id. */
export function annotate(
  record: ThreadRecord,
  { annotation: given, authorName, by, contentId, followUp }: AnnotateRequest,
  context: Context,
): ThreadRecord {
  if (followUp || given.replyTo !== undefined) assertNotSent(record, given.id);
  else assertPending(record);
  checkSize("comment", "The comment", given.body);
  if (given.target?.kind === "welcome") return record;
  const existing = record.annotations.find(({ id }) => id === given.id);
  if (existing) assertMayChange(existing, by);
  // An Annotation that is restored unchanged, as by an undo, keeps the round in which it was written.
  const restored = record.shelvedAnnotations.find(({ id, body }) => id === given.id && body === given.body);

  const root = rootOf(given, record, existing);
  const current = currentRevision(record);
  const readId = existing || root ? current.contentId : (contentId ?? current.contentId);
  const read = [current, ...record.revisions, ...(record.replaced ?? [])].find(
    (known) => known.contentId === readId,
  ) ?? {
    contentId: readId,
  };
  const written: Annotation = amended(given, {
    ...(root
      ? { replyTo: root.id, ...placeOf(root) }
      : place(given, existing, () => readVersion(record, read, context.texts))),
    author: authorOf(given, by),
    resolution: by.role === "owner" ? given.resolution : existing?.resolution,
    lineChanged:
      given.body === (existing ?? restored)?.body ? (existing ?? restored)?.lineChanged : undefined,
    ...(isStillApplied(existing ?? restored, given) && { applied: true }),
    createdAt: (existing ?? restored)?.createdAt ?? context.now,
  });
  const [annotation = written] =
    read.contentId === current.contentId
      ? []
      : followAnnotations([written], record, context.texts, read, current);
  const participants = withName(record.participants, annotation.author, authorName);
  if (existing) {
    const annotations = record.annotations.map((other) => (other === existing ? annotation : other));
    return { ...record, annotations, participants, updatedAt: context.now };
  }
  const added = {
    ...record,
    annotations: [...record.annotations, annotation],
    shelvedAnnotations: record.shelvedAnnotations.filter(({ id }) => id !== annotation.id),
    participants,
  };
  return withEntry(added, { type: "comment", annotationId: annotation.id }, context);
}

function isStillApplied(earlier: Annotation | undefined, { body }: NewAnnotation): boolean {
  return earlier?.applied === true && suggestionIn(earlier.body) === suggestionIn(body);
}

/** Moves an Annotation to `shelvedAnnotations`. An unknown id changes nothing. */
export function removeAnnotation(
  record: ThreadRecord,
  { annotationId, by, followUp }: { annotationId: string } & Pick<AnnotateRequest, "by" | "followUp">,
  context: Context,
): ThreadRecord {
  if (followUp) assertNotSent(record, annotationId);
  else assertPending(record);
  const removed = record.annotations.find(({ id }) => id === annotationId);
  if (removed || by.author === undefined) assertMayChange(removed, by);
  if (!removed) return record;
  const shelved = {
    ...record,
    annotations: record.annotations.filter((annotation) => annotation !== removed),
    shelvedAnnotations: [...record.shelvedAnnotations, removed],
  };
  return withEntry(shelved, { type: "comment-removed", annotationId }, context);
}

export function setParticipantName(
  record: ThreadRecord,
  { author, name, by }: { author: string; name: string; by: Actor },
  { now }: Context,
): ThreadRecord {
  assertPending(record);
  if (by.role !== "owner" && by.author !== author) {
    throw new CueloopError("forbidden", `This connection cannot name ${author}.`, {
      hint: "Name the author in daemon.hello, or with --author.",
    });
  }
  return { ...record, participants: withName(record.participants, author, name.trim()), updatedAt: now };
}

/**
 * An empty body removes the draft. A resolved Thread keeps drafts too, because a verdict can arrive while someone is
 * typing.
 */
export function setDraft(record: ThreadRecord, draft: Draft): ThreadRecord {
  const others = record.drafts.filter(({ key }) => key !== draft.key);
  if (draft.body !== "") return { ...record, drafts: [...others, draft] };
  return others.length === record.drafts.length ? record : { ...record, drafts: others };
}

/** Between a verdict and the next round, an Annotation that has been sent cannot be changed. */
function assertNotSent(record: ThreadRecord, id: string): void {
  if (!currentMessage(record) || !record.annotations.some((annotation) => annotation.id === id)) return;
  if (unsentIds(record)?.includes(id) ?? true) return;
  throw new CueloopError("resolved", "That comment has been sent with the verdict, and cannot be changed.", {
    hint: "Reply to it instead.",
  });
}

const placeOf = ({ anchor, location, orphan }: Annotation): AnnotationPosition => ({
  anchor,
  location,
  orphan,
});

/** An Annotation whose body alone is edited keeps its position, even if its line has since left the diff. */
function place(
  given: NewAnnotation,
  existing: Annotation | undefined,
  version: () => Version,
): AnnotationPosition {
  const address = ({ anchor, location }: NewAnnotation) => JSON.stringify([anchor?.quote, location]);
  if (existing && address(given) === address(existing)) return placeOf(existing);
  return { orphan: given.orphan, ...placeAnnotation(given, version()) };
}

function rootOf(
  { id, replyTo }: NewAnnotation,
  record: ThreadRecord,
  existing?: Annotation,
): Annotation | undefined {
  if (replyTo === undefined) return undefined;
  const find = (wanted?: string) =>
    record.annotations.find((other) => other.id === wanted && other.id !== id);
  const parent = find(replyTo);
  if (existing && existing.replyTo !== replyTo) {
    throw new CueloopError(
      "invalid_params",
      `Comment ${id} exists, and cannot become a reply to ${replyTo}.`,
      {
        hint: "Give the reply an id of its own.",
      },
    );
  }
  if (parent || existing) return find(parent?.replyTo) ?? parent;
  throw new CueloopError("not_found", `Review ${record.id} has no comment ${replyTo} to reply to.`, {
    hint: `See its comments with: cueloop session get ${record.id} --view discussion`,
  });
}

function authorOf({ author }: NewAnnotation, by: Actor): string | undefined {
  if (by.role === "owner") return author;
  // An Annotation with no author would look like the owner's.
  const own = by.author ?? by.role;
  if (author === undefined || author === own) return own;
  throw new CueloopError("forbidden", `This connection cannot write as ${author}.`, {
    hint: "Name the author in daemon.hello, or with --author.",
  });
}

function assertMayChange(annotation: Annotation | undefined, by: Actor): void {
  if (by.role === "owner" || (by.author !== undefined && annotation?.author === by.author)) return;
  throw new CueloopError("forbidden", "Only its author or the owner may change or remove a comment.", {
    hint: "Reply to it instead, or connect as its author.",
  });
}

function withName(participants: Identity[], id: string | undefined, name: string | undefined): Identity[] {
  if (id === undefined || !name) return participants;
  if (!participants.some((known) => known.id === id)) return [...participants, { id, provider: "ssh", name }];
  return participants.map((known) => (known.id === id ? { ...known, name } : known));
}
