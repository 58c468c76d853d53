/** What the person does with a finding, and how a Thread's findings are shown. */
import { CueloopError, printableLine } from "@cueloop/schema";
import type { Critique, Finding } from "@cueloop/schema/internal";
import { formatLocation } from "../thread/comments.ts";
import type { Context } from "../thread/context.ts";
import { currentRevision, type ThreadRecord } from "../thread/record.ts";
import { annotate, removeAnnotation } from "../transitions/annotate.ts";
import { dismissThread, findReviewThread, passOnThread } from "../transitions/review-threads.ts";

const OWNER = { role: "owner" } as const;

/** An accepted finding whose comment the person has removed counts as dismissed, until they bring that comment back. */
export function findingsOf({ findings = [], annotations }: ThreadRecord): Finding[] {
  if (!findings.some(({ annotationId }) => annotationId)) return findings;
  const comments = new Set(annotations.map(({ id }) => id));
  return findings.map((finding) =>
    finding.annotationId === undefined || comments.has(finding.annotationId)
      ? finding
      : { ...finding, status: "dismissed" },
  );
}

export function critiqueOf(record: ThreadRecord): Critique | undefined {
  const { critique, findings = [] } = record;
  if (!critique) return undefined;
  return {
    ...critique,
    isOutdated: critique.contentId !== currentRevision(record).contentId,
    proposed: findings.filter(({ status }) => status === "proposed").length,
    total: findings.length,
  };
}

function findingNamed(record: ThreadRecord, findingId: string): Finding {
  const found = findingsOf(record).find(({ id }) => id === findingId);
  if (found) return found;
  throw new CueloopError(
    "not_found",
    `This review has no finding "${printableLine(findingId.slice(0, 100))}".`,
    { hint: `See its findings with: cueloop session findings ${record.id}` },
  );
}

const withFinding = (record: ThreadRecord, finding: Finding, { now }: Context): ThreadRecord => ({
  ...record,
  findings: record.findings?.map((other) => (other.id === finding.id ? finding : other)),
  updatedAt: now,
});

/** Returns the words that a finding has as a comment. They name its place if the comment cannot be shown there. */
export function findingAsComment({ location, orphan, path, line, side, body }: Finding): string {
  const isInPlace = location && !orphan && (location.line !== undefined || line === null);
  return isInPlace || path === ""
    ? body
    : `${formatLocation({ path, side, line: line ?? undefined })}: ${body}`;
}

/** Makes a finding the person's own comment, in their words if they give any. The next Message carries it. */
export function acceptFinding(
  record: ThreadRecord,
  { findingId, body }: { findingId: string; body?: string },
  context: Context,
): ThreadRecord {
  const thread = findReviewThread(record, findingId, context.texts);
  if (thread) return passOnThread(record, { thread, words: body }, context);
  const finding = findingNamed(record, findingId);
  if (finding.status === "accepted" && body === undefined) return record;
  const id = finding.annotationId ?? context.newId("a");
  const { location, orphan, anchor } = finding;
  const place = record.annotations.find((comment) => comment.id === id) ?? {
    anchor: location && !orphan && !finding.lineChanged ? anchor : { quote: "", prefix: "", suffix: "" },
    location: orphan ? undefined : location,
  };
  const annotation = { ...place, id, kind: "comment", body: body ?? findingAsComment(finding) };
  const commented = annotate(record, { annotation, by: OWNER, followUp: true }, context);
  return withFinding(commented, { ...finding, status: "accepted", annotationId: id }, context);
}

/** Dismissing an accepted finding removes its comment. With `dismissed` false, the finding is proposed again. */
export function dismissFinding(
  record: ThreadRecord,
  { findingId, dismissed }: { findingId: string; dismissed: boolean },
  context: Context,
): ThreadRecord {
  const thread = findReviewThread(record, findingId, context.texts);
  if (thread) return dismissThread(record, { thread, dismissed }, context);
  const { annotationId, ...finding } = findingNamed(record, findingId);
  const status = dismissed ? "dismissed" : "proposed";
  if (finding.status === status) return record;
  const without = annotationId
    ? removeAnnotation(record, { annotationId, by: OWNER, followUp: true }, context)
    : record;
  return withFinding(without, { ...finding, status, repeats: undefined }, context);
}
