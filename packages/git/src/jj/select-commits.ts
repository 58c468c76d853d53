/** Finds the commits that a review is of: those of a revset, or what has become of one change. */
import fs from "node:fs";
import path from "node:path";
import { CueloopError, errorCode, errorMessage, printableLine } from "@cueloop/schema";
import { askGit } from "../run/run-git.ts";
import { gitContextOf } from "./capture-commits.ts";
import { findSuccessors, type JjCommit, listCommits, shortId } from "./commits.ts";
import { jj, type JjView } from "./run-jj.ts";

/** Commits with one head, which comes first. */
export type Selection = [JjCommit, ...JjCommit[]];

/** A commit by git is looked for among this many of HEAD's latest moves. */
const MAX_REFLOG_LINES = 100;

/** `cwd` is where the revset was typed, so that the error can tell when it is a path. */
export async function selectRevset(view: JjView, revset: string, cwd: string): Promise<Selection> {
  const shown = printableLine(revset);
  const refuse = (problem: string, hint: string) =>
    new CueloopError("unknown_revision", `“${shown}” ${problem}`, { hint });
  if (revset.includes("\0")) throw refuse("is not a revset.", "Leave out the NUL character.");
  const [head, ...rest] = await listCommits(view, revset).catch(async (error: unknown) => {
    if (errorCode(error) !== "jj_failed") throw error;
    // This throws in its turn when the fault is the repository's or a setting's, and not the revset's.
    await jj(view, ["log", "--revisions=none()"]);
    throw refuse(
      `is not a revset in this repository. ${errorMessage(error)}`,
      revset && fs.existsSync(path.resolve(cwd, revset))
        ? `To review that path, put it after two dashes: cueloop diff -- ${shown}`
        : "Name a change, such as @-, or a range, such as 'trunk()..@'. `jj log` lists the changes.",
    );
  });
  if (!head) throw refuse("has no commits.", "Try the revset with `jj log -r`.");
  const parents = new Set([head, ...rest].flatMap((commit) => commit.parents));
  if (rest.some(({ id }) => !parents.has(id))) {
    throw refuse(
      "has several heads, or a gap, so it is not one diff.",
      "Name one change, or a range that ends in one, such as 'trunk()..@'.",
    );
  }
  return [head, ...rest];
}

/** Returns the commit that a change is now. Of divergent ones, it takes `preferredId` or else the working copy. */
export async function followChange(view: JjView, changeId: string, preferredId?: string): Promise<JjCommit> {
  const commitsOf = (id: string) => listCommits(view, `change_id(${id})`);
  let commits = await commitsOf(changeId);
  for (const successor of commits.length === 0 ? await findSuccessors(view, changeId) : []) {
    commits = await commitsOf(successor);
    if (commits.length > 0) break;
  }
  const [first, ...others] = commits;
  if (!first) {
    throw new CueloopError("source_gone", `The change ${shortId(changeId)} has been abandoned.`, {
      hint: "If that was a mistake, jj undo brings it back, and the review goes on.",
    });
  }
  if (others.length === 0) return first;
  const chosen = commits.find(({ id }) => id === preferredId) ?? commits.find((each) => each.isWorkingCopy);
  if (chosen) return chosen;
  const ids = commits.map(({ id }) => shortId(id)).join(", ");
  throw new CueloopError(
    "ambiguous",
    `The change ${shortId(first.changeId)} is divergent: it has the commits ${ids}.`,
    {
      hint: "Keep one and jj abandon the others, or review one: cueloop diff -r COMMIT",
    },
  );
}

/** Returns the commits that lead from this one up to the working copy, the newest first, unless one is a merge. */
export async function commitsOnTop(view: JjView, { id, isWorkingCopy }: JjCommit): Promise<JjCommit[]> {
  const later = isWorkingCopy ? [] : await listCommits(view, `${id}+::present(@)`);
  return later.some(({ parents }) => parents.length > 1) ? [] : later;
}

/** Whether the working copy lies directly on this commit, and had no changes when jj last looked. */
export async function hasEmptyWorkingCopyOnTop(view: JjView, { id }: JjCommit): Promise<boolean> {
  return (await listCommits(view, `${id}+ & present(@) & empty()`)).length > 0;
}

/** Whether `git commit` has made a commit on `parent` since that time. jj makes a new change of such a commit. */
export async function wasCommittedByGit(view: JjView, parent: string, sinceMs: number): Promise<boolean> {
  if (!view.workspace.isColocated) return false;
  const format = ["--no-show-signature", "--format=%P %ct %gs", `-n${MAX_REFLOG_LINES}`];
  const reflog = await askGit(gitContextOf(view), ["log", "--walk-reflogs", ...format, "HEAD", "--"]);
  return Array.from(reflog?.matchAll(/^(\w*) (\d+) commit\b/gm) ?? []).some(
    ([, id, seconds]) => id === parent && Number(seconds) >= Math.floor(sinceMs / 1_000),
  );
}
