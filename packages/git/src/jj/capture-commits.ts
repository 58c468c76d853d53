/**
 * Captures the diff of some jj commits. jj says what the two sides are, and git compares them, so the patch has the
 * form and the limits of any other. The working copy is read from the disk, with the edits that jj has not yet seen.
 */
import fs from "node:fs/promises";
import path from "node:path";
import { CueloopError } from "@cueloop/schema";
import { captureComparison, type CapturedDiff, type CaptureOptions } from "../diff/capture-diff.ts";
import { readRepository } from "../diff/repository.ts";
import { withScratch } from "../diff/scratch.ts";
import { askGit } from "../run/run-git.ts";
import { gitCommitOf, type JjCommit, listCommits, readWorkingCopy } from "./commits.ts";
import type { JjView } from "./run-jj.ts";
import { treeBefore, treeOf } from "./trees.ts";
import { makeIndex } from "./workspace-index.ts";
import { checkedOutOperation } from "./workspace.ts";

export const gitContextOf = ({ workspace, env, signal }: JjView) => ({ cwd: workspace.root, env, signal });

/** The first of `commits` is their only head. `base` takes the place of what they start from. */
export async function captureCommits(
  view: JjView,
  commits: JjCommit[],
  paths: string[],
  { base, onFirstFiles }: { base?: JjCommit } & Pick<CaptureOptions, "onFirstFiles"> = {},
): Promise<CapturedDiff> {
  const context = gitContextOf(view);
  const [head] = commits;
  const [found] = await Promise.all([
    readRepository(context),
    head?.isWorkingCopy && assertOnDisk(view, head),
  ]);
  return withScratch(context, found, async (scratch) => {
    // The comparison runs in a scratch folder of its own, and reaches the repository's objects through this one.
    await fs.mkdir(path.join(scratch.dir, "info"));
    await fs.writeFile(path.join(scratch.dir, "info/alternates"), `${found.objectFolder}\n`);
    const repository = { ...found, objectFolder: scratch.dir };
    const comparing = { ...context, onFirstFiles };
    const from = await (base ? treeOf(view, scratch, base) : treeBefore(view, scratch, commits));
    const headTree = () => treeOf(view, scratch, head);
    if (!head?.isWorkingCopy)
      return captureComparison(comparing, repository, { type: "range", from, to: await headTree() }, paths);
    const indexFile = await makeIndex(view, scratch, headTree);
    return captureComparison(comparing, { ...repository, indexFile }, { type: "work-tree", from }, paths);
  });
}

/** Compares the workspace's files with the commit `baseId`, or with the working copy's parents if there is no such commit. */
export async function captureWorkingCopy(
  view: JjView,
  baseId: string | undefined,
  paths: string[],
): Promise<CapturedDiff> {
  const [base] = baseId
    ? await listCommits(view, baseId === (await emptyTreeOf(view)) ? "root()" : `present(${baseId})`)
    : [];
  return captureCommits(view, await listCommits(view, "@"), paths, { base });
}

export async function emptyTreeOf(view: JjView): Promise<string> {
  return (await readRepository(gitContextOf(view))).emptyTree;
}

/** Whether git has moved HEAD in a colocated workspace, which jj learns of only with its next command. */
async function hasGitMoved(view: JjView, workingCopy: JjCommit): Promise<boolean> {
  if (!view.workspace.isColocated) return false;
  const head = await askGit(gitContextOf(view), ["rev-parse", "-q", "--verify", "HEAD"]);
  return head !== gitCommitOf(workingCopy.parents[0]);
}

/** Throws unless the files on disk are those of this commit, apart from edits. */
async function assertOnDisk(view: JjView, workingCopy: JjCommit): Promise<void> {
  const operation = checkedOutOperation(view.workspace);
  const onDisk = operation === view.operation ? workingCopy : await readWorkingCopy({ ...view, operation });
  if (onDisk && !(await haveSameFiles(view, onDisk, workingCopy))) {
    throw new CueloopError(
      "jj_stale",
      "The working copy is stale: its change was rewritten from elsewhere.",
      {
        hint: "Run jj workspace update-stale there.",
      },
    );
  }
  if (await hasGitMoved(view, workingCopy)) {
    throw new CueloopError("jj_stale", "git has moved HEAD, and jj has not yet seen that.", {
      hint: "Run jj status there.",
    });
  }
}

async function haveSameFiles(view: JjView, a: JjCommit, b: JjCommit): Promise<boolean> {
  if (a.id === b.id) return true;
  const trees = await askGit(gitContextOf(view), ["rev-parse", `${a.id}^{tree}`, `${b.id}^{tree}`]);
  return new Set(trees?.split("\n")).size === 1;
}
