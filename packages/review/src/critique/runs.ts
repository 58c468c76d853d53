/** Transitions that start and end a critique, and add what it found. */
import { printable, printableLine } from "@cueloop/schema";
import type { CritiqueRun, Finding, ReportedFinding } from "@cueloop/schema/internal";
import { readContent } from "../anchors/content.ts";
import type { TextIds } from "../anchors/version.ts";
import { isAddressed } from "../thread/comments.ts";
import type { Context } from "../thread/context.ts";
import { currentRevision, type ThreadRecord } from "../thread/record.ts";
import { findingsOf } from "./findings.ts";
import { followFindings, placeFinding } from "./places.ts";
import { isRewording, isSameFinding } from "./repeats.ts";

export function startCritique(
  record: ThreadRecord,
  { critic, leftOut }: Pick<CritiqueRun, "critic" | "leftOut">,
  context: Context,
): ThreadRecord {
  const { revision, contentId } = currentRevision(record);
  const run = { id: context.newId("crit"), critic, revision, contentId, startedAt: context.now, leftOut };
  return { ...record, critique: { ...run, state: "running" } };
}

/** A critique that has ended, or that another has replaced, stays as it is. */
export function endCritique(
  record: ThreadRecord,
  { id, failure }: Pick<CritiqueRun, "id" | "failure">,
  { now }: Context,
): ThreadRecord {
  const { critique } = record;
  if (critique?.id !== id || critique.state !== "running") return record;
  return { ...record, critique: { ...critique, state: failure ? "failed" : "done", failure, endedAt: now } };
}

interface Reply {
  /** The id of the critique. */
  id: string;
  findings: ReportedFinding[];
  /** The text that the critic read, which may no longer be the current one. */
  read: TextIds;
}

/** Adds the findings of one reply, apart from those that the person already has. */
export function addFindings(record: ThreadRecord, reply: Reply, context: Context): ThreadRecord {
  const { critique } = record;
  if (critique?.id !== reply.id || critique.state !== "running") return record;
  const { texts, now } = context;
  const content = readContent(record, reply.read.contentId, texts);
  const placed = reply.findings.map((reported): Finding => ({
    id: "",
    ...placeFinding({ ...reported, path: printableLine(reported.path) }, content, record.workspace.repoRoot),
    severity: reported.severity,
    body: printable(reported.body).trim(),
    status: "proposed",
    critic: critique.critic ?? "",
    revision: critique.revision,
    createdAt: now,
  }));

  const earlier = findingsOf(record);
  const dismissed = earlier.filter(({ status }) => status === "dismissed");
  const standing = earlier.filter((finding) => isStanding(finding, record));
  const added: Finding[] = [];
  let repeated = critique.repeated ?? 0;
  for (const found of followFindings(placed, record, texts, reply.read, currentRevision(record))) {
    const isSame = (other: Finding) => isSameFinding(other, found);
    const isOnSameLine = (other: Finding) => other.line === found.line && isSame(other);
    if ([...standing, ...added].some(isOnSameLine)) continue;
    const known = dismissed.find(isSame) ?? dismissed.find((other) => isRewording(other, found));
    if (known) repeated++;
    if (known && isSame(known)) continue;
    // That two wordings mean the same is a guess, so the second one is kept where the person can still accept it.
    const id = `f${earlier.length + added.length + 1}`;
    added.push(known ? { ...found, id, status: "dismissed", repeats: known.id } : { ...found, id });
  }
  return {
    ...record,
    critique: { ...critique, repeated: repeated || undefined },
    findings: [...(record.findings ?? []), ...added],
  };
}

/** Whether the person has this finding before them as it was found. One that the agent has worked on may be found anew. */
function isStanding({ status, orphan, annotationId }: Finding, { annotations }: ThreadRecord): boolean {
  if (status === "dismissed" || orphan) return false;
  const comment = annotations.find(({ id }) => id === annotationId);
  return !comment || !(comment.lineChanged || isAddressed(comment));
}
