/**
 * Transitions that move through a Thread's history. The Thread shows the text and comments on the path to the branch's
 * tip.
 */
import { amended } from "../thread/amended.ts";
import type { Context } from "../thread/context.ts";
import { followAnnotations, placeAgain } from "../anchors/follow.ts";
import { carryFindings } from "../critique/places.ts";
import { commentsOn, FIRST_BRANCH, pathTo, withEntry } from "../thread/history.ts";
import { stillViewed } from "./marks.ts";
import {
  assertPending,
  currentMessage,
  currentRevision,
  type StoredHistoryEntry,
  latestRevision,
  type ThreadRecord,
} from "../thread/record.ts";
import { refuse } from "../thread/refuse.ts";

type History = ThreadRecord["history"];

/** Moves a branch's tip back to an earlier entry and switches to that branch. The later entries stay in the history. */
export function navigate(
  record: ThreadRecord,
  {
    entryId,
    summary,
    branch = record.history.branch,
  }: { entryId: string; summary?: string; branch?: string },
  context: Context,
): ThreadRecord {
  assertPending(record);
  const { history } = record;
  const ids = pathTo(history, tipOf(history, branch)).map(({ id }) => id);
  if (!ids.includes(entryId)) {
    refuse(
      `StoredHistoryEntry ${entryId} is not on the path of branch ${branch}.`,
      `See the history with: cueloop session history ${record.id}`,
    );
  }
  const abandoned = ids.slice(ids.indexOf(entryId) + 1);
  if (abandoned.length === 0 && branch === history.branch) return record;
  const moved = goTo(record, { ...history, branch, tips: { ...history.tips, [branch]: entryId } }, context);
  const isSummed = summary?.trim() && abandoned.length > 0;
  return isSummed
    ? withEntry(moved, { type: "branch-summary", text: summary ?? "", abandoned }, context)
    : moved;
}

/** Starts a branch at the current tip and switches to it. */
export function createBranch(
  record: ThreadRecord,
  { name }: { name: string },
  { now }: Context,
): ThreadRecord {
  assertPending(record);
  const { history } = record;
  if (Object.hasOwn(history.tips, name))
    refuse(`There is already a branch ${name}.`, "Switch to it, or take another name.");
  // Parsers drop such keys, so the branch would be gone after a restart.
  if (name in Object.prototype || name === "prototype")
    refuse(`A branch cannot be called ${name}.`, "Take another name.");
  const tips = { ...history.tips, [name]: tipOf(history, history.branch) };
  return { ...record, history: { ...history, tips, branch: name }, updatedAt: now };
}

export function switchBranch(
  record: ThreadRecord,
  { branch }: { branch: string },
  context: Context,
): ThreadRecord {
  assertPending(record);
  return branch === record.history.branch ? record : goTo(record, { ...record.history, branch }, context);
}

export function labelTip(record: ThreadRecord, { label }: { label: string }, { now }: Context): ThreadRecord {
  assertPending(record);
  const { history } = record;
  const labels = { ...history.labels, [tipOf(history, history.branch)]: label };
  return { ...record, history: { ...history, labels }, updatedAt: now };
}

/**
 * Returns a new Thread with the current branch's revisions and comments. Verdicts, edits, shares and Bindings are not
 * copied.
 */
export function forkThread(record: ThreadRecord, context: Context): ThreadRecord {
  const { now } = context;
  const { workspace, type, meta, source, annotations, participants, history } = record;
  const path = pathTo(history, tipOf(history, history.branch));
  const numbers = path.flatMap((entry) => (entry.type === "revision" ? entry.revision : []));
  const renumber = (old: number) => Math.max(1, numbers.filter((number) => number <= old).length);
  const [first = currentRevision(record), ...later] = record.revisions
    .filter(({ revision }) => numbers.includes(revision))
    .map((each) => ({ ...each, revision: renumber(each.revision) }));

  const entries: StoredHistoryEntry[] = [];
  const labels: History["labels"] = {};
  for (const entry of path) {
    if (entry.type !== "message" && entry.type !== "edit") {
      const parentId = entries.at(-1)?.id ?? null;
      entries.push(
        entry.type === "revision"
          ? { ...entry, parentId, revision: renumber(entry.revision) }
          : { ...entry, parentId },
      );
    }
    // When an entry is not copied, its label moves to the entry before it.
    const label = history.labels[entry.id];
    const bearer = entries.at(-1);
    if (label !== undefined && bearer) labels[bearer.id] ??= label;
  }
  const mentioned = new Set(entries.flatMap((entry) => ("annotationId" in entry ? entry.annotationId : [])));
  return {
    id: context.newId("ses"),
    parentId: record.id,
    workspace,
    type,
    meta: { ...meta, workbench: undefined },
    source,
    environment: record.environment,
    headCommit: record.head === undefined ? record.headCommit : undefined,
    revisions: [first, ...later],
    annotations: annotations.map(({ resolution, ...annotation }) =>
      resolution
        ? amended(annotation, { resolution: { ...resolution, revision: renumber(resolution.revision) } })
        : annotation,
    ),
    shelvedAnnotations: record.shelvedAnnotations.filter(({ id }) => mentioned.has(id)),
    participants,
    drafts: [],
    messages: [],
    bindings: [],
    deliveries: [],
    history: { entries, tips: { [FIRST_BRANCH]: entries.at(-1)?.id ?? "" }, branch: FIRST_BRANCH, labels },
    createdAt: now,
    updatedAt: now,
  };
}

/**
 * Switches to the first branch, where revisions are added. Comments that the agent was sent from another branch are
 * copied to it, so that the agent can answer them.
 */
export function toFirstBranch(record: ThreadRecord, context: Context): ThreadRecord {
  if (record.history.branch === FIRST_BRANCH) return record;
  let moved: ThreadRecord = { ...record, history: { ...record.history, branch: FIRST_BRANCH } };
  const there = commentsOn(pathTo(moved.history, tipOf(moved.history, FIRST_BRANCH)));
  for (const { id } of currentMessage(record) ? record.annotations : []) {
    if (!there.has(id)) moved = withEntry(moved, { type: "comment", annotationId: id }, context);
  }
  return goTo(record, moved.history, context);
}

function goTo(record: ThreadRecord, history: History, { texts, now }: Context): ThreadRecord {
  const path = pathTo(history, tipOf(history, history.branch));
  const revision = path.findLast((entry) => entry.type === "revision")?.revision;
  const head = revision === latestRevision(record).revision ? undefined : revision;
  const moved = { ...record, history, head, updatedAt: now };
  const from = currentRevision(record);
  const to = currentRevision(moved);

  const open = commentsOn(path);
  const staying = record.annotations.filter(({ id }) => open.has(id));
  const returning = record.shelvedAnnotations.filter(({ id }) => open.has(id));
  const order = new Map([...open].map((id, index) => [id, index]));
  const annotations = [
    ...followAnnotations(staying, record, texts, from, to),
    ...placeAgain(returning, moved, texts),
  ];

  const lastText = (entries: StoredHistoryEntry[]) =>
    entries.findLast(({ type }) => type === "revision" || type === "edit");
  const text = lastText(path);
  const isSameText = text === lastText(pathTo(record.history, tipOf(record.history, record.history.branch)));
  const workingCopyId = text?.type === "edit" && text.contentId !== to.contentId ? text.contentId : undefined;
  return {
    ...moved,
    ...(!isSameText && { workingCopyId, curation: undefined }),
    viewedPaths: stillViewed(record, to, texts),
    ...carryFindings(record, to, texts),
    annotations: annotations.sort((a, b) => (order.get(a.id) ?? 0) - (order.get(b.id) ?? 0)),
    shelvedAnnotations: [...record.shelvedAnnotations, ...record.annotations].filter(
      ({ id }) => !open.has(id),
    ),
  };
}

function tipOf({ tips }: History, branch: string): string {
  const tip = Object.hasOwn(tips, branch) ? tips[branch] : undefined;
  return tip ?? refuse(`There is no branch ${branch}.`, `Its branches are ${Object.keys(tips).join(", ")}.`);
}
