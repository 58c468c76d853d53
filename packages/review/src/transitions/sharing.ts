/** Transitions that note where a Thread is shared, and bring back what others said on their copies. */
import { type Annotation, CueloopError, type Identity, type Sharing } from "@cueloop/schema";
import { amended } from "../thread/amended.ts";
import type { Context, Texts } from "../thread/context.ts";
import { placeAgain } from "../anchors/follow.ts";
import { withEntry } from "../thread/history.ts";
import { placeAnnotation } from "../anchors/place.ts";
import { assertPending, currentRevision, type ThreadRecord } from "../thread/record.ts";
import { readVersion } from "../anchors/version.ts";

/** A `shares` list replaces all the sharing fields. Without one, the given fields are merged into the existing ones. */
export function setSharing(record: ThreadRecord, given: Sharing, { now }: Context): ThreadRecord {
  assertPending(record);
  return { ...record, sharing: given.shares ? given : { ...record.sharing, ...given }, updatedAt: now };
}

interface SharedComments {
  annotations: Annotation[];
  participants?: Identity[];
  removals?: { id: string; annotationId: string; createdAt: string }[];
}

/**
 * Merges comments from a shared copy by id. A comment that this Thread has, or has removed, is kept as it is. The
 * copy's participants replace ours, and each of its removals is applied only once.
 */
export function mergeShared(
  record: ThreadRecord,
  { annotations, participants = [], removals = [] }: SharedComments,
  context: Context,
): ThreadRecord {
  assertPending(record);
  const known = new Set([...record.annotations, ...record.shelvedAnnotations].map(({ id }) => id));
  const fresh = annotations.filter(
    ({ id, target }) => target?.kind !== "welcome" && !known.has(id) && known.add(id),
  );
  let merged = record;
  for (const annotation of placeImported(fresh, record, context.texts)) {
    const added = { ...merged, annotations: [...merged.annotations, annotation] };
    merged = withEntry(added, { type: "comment", annotationId: annotation.id }, context);
  }

  for (const { id, annotationId, createdAt } of removals) {
    const removed = merged.annotations.find((annotation) => annotation.id === annotationId);
    if (!removed || merged.history.entries.some((entry) => entry.id === id)) continue;
    const shelved = {
      ...merged,
      annotations: merged.annotations.filter((annotation) => annotation !== removed),
      shelvedAnnotations: [...merged.shelvedAnnotations, removed],
    };
    // The history entry takes the removal's id, so that a later merge can see that it has been applied.
    merged = withEntry(
      shelved,
      { type: "comment-removed", annotationId },
      { ...context, now: createdAt, newId: () => id },
    );
  }

  const everyone = [
    ...new Map([...record.participants, ...participants].map((each) => [each.id, each])).values(),
  ];
  if (merged === record && JSON.stringify(everyone) === JSON.stringify(record.participants)) return record;
  return { ...merged, participants: everyone, updatedAt: context.now };
}

/** Finds the lines of imported Annotations in this text. One whose lines are not found is kept as an orphan. */
export function placeImported(annotations: Annotation[], record: ThreadRecord, texts: Texts): Annotation[] {
  const version = readVersion(record, currentRevision(record), texts);
  const placed = placeAgain(annotations, record, texts).map((annotation) => {
    if (annotation.location || annotation.replyTo !== undefined) return annotation;
    try {
      return amended(annotation, { orphan: undefined, ...placeAnnotation(annotation, version) });
    } catch (error) {
      if (error instanceof CueloopError) return amended(annotation, { orphan: true });
      throw error;
    }
  });
  const all = new Map([...record.annotations, ...placed].map((annotation) => [annotation.id, annotation]));
  return placed.map((annotation) => {
    const parent = all.get(annotation.replyTo ?? "");
    const root = all.get(parent?.replyTo ?? "") ?? parent;
    if (root?.replyTo === undefined)
      return root ? amended(annotation, { replyTo: root.id, location: root.location }) : annotation;
    // Replies that answer each other in a ring have no root, and would be shown nowhere.
    return amended(annotation, { replyTo: undefined });
  });
}
