/** Finds what checkouts, pulls, merges and rebases have brought into the work tree since the last snapshot. */
import { createHash } from "node:crypto";
import { errorCode } from "@cueloop/schema";
import type { FileChange } from "@cueloop/schema/internal";
import { askGit } from "../run/run-git.ts";
import { stoppedOperation } from "./in-progress.ts";
import { listDifferences } from "./private-git.ts";
import { commitOf, linesSince, type Move, movesOf, REFLOG_FORMAT } from "./reflog.ts";
import type { Position, State } from "./state.ts";
import { inRepository, type WorkTree } from "./work-tree.ts";

/** Several lines are remembered, because one alone can be repeated within a second. */
const REMEMBERED_LINES = 3;
/** Git reads a commit for each line. With more moves than this between two snapshots, only the net move is used. */
const MAX_REFLOG_LINES = 1_000;

interface Range {
  name: string;
  from: string | undefined;
  to: string | undefined;
  isAbort?: boolean;
}

async function readReflog(tree: WorkTree, count: number): Promise<string[]> {
  const format = [
    "--no-show-signature",
    "--no-color",
    "--encoding=UTF-8",
    "--date=raw",
    `--format=${REFLOG_FORMAT}`,
  ];
  const output = await askGit(inRepository(tree), [
    "log",
    "--walk-reflogs",
    `-n${count}`,
    ...format,
    "HEAD",
    "--",
  ]);
  return output ? output.split("\n") : [];
}

async function readStopped(tree: WorkTree): Promise<Position["stopped"]> {
  const stopped = stoppedOperation(tree.gitFolder);
  const commit = stopped && (await askGit(inRepository(tree), ["rev-parse", "--verify", "-q", stopped.ref]));
  return stopped && commit ? { name: stopped.name, commit } : undefined;
}

export async function readPosition(tree: WorkTree): Promise<Position> {
  const { head, branch, jj } = tree;
  const position = { head, branch, ...(jj && { jjOperation: jj.operation }) };
  if (jj && !jj.workspace.isColocated) return { ...position, reflog: [] };
  return {
    ...position,
    stopped: await readStopped(tree),
    reflog: await readReflog(tree, REMEMBERED_LINES),
  };
}

/** Returns the operations, oldest first, with the versions that their commits have of `paths`. */
export async function findOperations(
  tree: WorkTree,
  last: State,
  now: Position,
  paths: Set<string>,
): Promise<{ name: string; files: FileChange[]; isAbort?: boolean }[]> {
  if (paths.size === 0 || (tree.jj && !tree.jj.workspace.isColocated)) return [];
  const operations = [];
  for (const { name, from, to, isAbort } of await findRanges(tree, last, now)) {
    const files = (await compareCommits(tree, from, to)).filter(({ path }) => paths.has(path));
    if (files.length > 0) operations.push({ name, files, isAbort });
  }
  return operations;
}

async function findRanges(
  tree: WorkTree,
  { position: was, takenAt }: State,
  now: Position,
): Promise<Range[]> {
  const ask = (...args: string[]) => askGit(inRepository(tree), args);
  const commit = (revision: string) => ask("rev-parse", "--verify", "-q", `${revision}^{commit}`);
  /** What git brings in with a commit: a merge all that is new in it, and the others its own change. */
  const rangeOf = async (
    { name, commit: to }: NonNullable<Position["stopped"]>,
    head = "HEAD",
  ): Promise<Range> => {
    return { name, to, from: await (name === "merge" ? ask("merge-base", head, to) : commit(`${to}^`)) };
  };
  const hasNewStop = now.stopped?.commit !== was.stopped?.commit;
  const ranges: Range[] = [];

  // Giving up a rebase moves HEAD, so the reflog has that.
  if (was.stopped && was.stopped.name !== "rebase" && hasNewStop && was.head === now.head) {
    ranges.push({
      name: `${was.stopped.name} --abort`,
      from: was.stopped.commit,
      to: now.head,
      isAbort: true,
    });
  }
  for (const move of (await readMoves(tree, was, now)) ?? (await guessMoves(tree, was, now, takenAt))) {
    // What a stopped operation brought in has been listed already, and the rest of its commit is the author's work.
    const wasListed = was.stopped !== undefined && move.from === was.head;
    if (move.type === "concluded-merge") {
      const merged = wasListed ? undefined : await commit(`${move.to}^2`);
      if (merged) ranges.push(await rangeOf({ name: "merge", commit: merged }, move.from));
    } else if (move.type === "concluded-pick") {
      if (!wasListed) ranges.push(move);
    } else if (move.type !== "reset" || !(await isAncestor(tree, move.to, move.from))) ranges.push(move);
  }
  if (now.stopped && hasNewStop) ranges.push(await rangeOf(now.stopped, now.head));
  return ranges;
}

async function isAncestor(tree: WorkTree, older: string, newer: string | undefined): Promise<boolean> {
  return (
    newer !== undefined &&
    (await askGit(inRepository(tree), ["merge-base", "--is-ancestor", older, newer])) !== undefined
  );
}

/** Returns undefined when the reflog does not tell how HEAD came from there to here. */
async function readMoves(tree: WorkTree, was: Position, now: Position): Promise<Move[] | undefined> {
  const isAsItWas = was.reflog.join() === now.reflog.join();
  if (isAsItWas) return was.head === now.head ? [] : undefined;
  const all = await readReflog(tree, MAX_REFLOG_LINES);
  // HEAD may have moved again since `now` was read.
  const later = linesSince(all, now.reflog)?.length ?? 0;
  const lines = linesSince(all.slice(later), was.reflog);
  return lines && commitOf(lines.at(-1)) === now.head ? movesOf(lines, was.head) : undefined;
}

/** Without a reflog, the commits that were made since the last snapshot count as the author's own. */
async function guessMoves(tree: WorkTree, was: Position, now: Position, takenAt: number): Promise<Move[]> {
  // jj has a log of its own, which says how it has moved HEAD.
  if (now.head === undefined || now.head === was.head || tree.jj) return [];
  const since = Math.floor(takenAt / 1_000) - 1;
  const older = await askGit(inRepository(tree), [
    "rev-list",
    "-1",
    "--first-parent",
    `--min-age=${since}`,
    now.head,
    "--",
  ]);
  if (!older) return [];
  const isCheckout = now.branch !== was.branch;
  // An amend or a reset leads to an ancestor, which only a checkout of another branch makes somebody else's work.
  const name = isCheckout ? `checkout ${now.branch ?? older.slice(0, 7)}` : `move to ${older.slice(0, 7)}`;
  return [{ type: isCheckout ? "brought-in" : "reset", name, from: was.head, to: older }];
}

/** Returns no files when one of the commits has been pruned, or belonged to a repository that has been replaced. */
export async function compareCommits(
  tree: WorkTree,
  from: string | undefined,
  to: string | undefined,
): Promise<FileChange[]> {
  const emptyTree = createHash(tree.format).update("tree 0\0").digest("hex");
  try {
    return await listDifferences(inRepository(tree), [
      "diff-tree",
      "-r",
      from ?? emptyTree,
      to ?? emptyTree,
      "--",
    ]);
  } catch (error) {
    if (errorCode(error) === "git_failed") return [];
    throw error;
  }
}
