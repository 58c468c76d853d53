/** Gives a jj workspace what a snapshot needs of git: a HEAD, and an index of the tracked files. */
import fs from "node:fs";
import path from "node:path";
import { errorCode } from "@cueloop/schema";
import { gitCommitOf, type JjCommit, readWorkingCopy } from "../jj/commits.ts";
import type { JjView } from "../jj/run-jj.ts";
import { readSparsePatterns, skipUnwritten } from "../jj/workspace-index.ts";
import { checkedOutOperation, type JjWorkspace } from "../jj/workspace.ts";
import { git } from "../run/run-git.ts";
import { rawGit, temporaryFolder, withIndex, withRepositoryObjects } from "./private-git.ts";
import type { WorkTree } from "./work-tree.ts";

type Known = Pick<WorkTree, "indexFile" | "head" | "isSparse">;

export class JjWorkTree {
  #last: { operation: string; known: Known } | undefined;

  /** Starts no process while jj has not run in the workspace. `isFirst` has git note the stats of the files. */
  async read(tree: WorkTree, workspace: JjWorkspace | undefined, isFirst: boolean): Promise<WorkTree> {
    if (!workspace) return tree;
    const jj = { workspace, operation: checkedOutOperation(workspace), signal: tree.signal };
    if (workspace.isColocated) return { ...tree, jj };
    if (isFirst || this.#last?.operation !== jj.operation || !fs.existsSync(this.#last.known.indexFile))
      this.#last = { operation: jj.operation, known: await indexWorkingCopy(tree, jj, isFirst) };
    return { ...tree, ...this.#last.known, branch: undefined, jj };
  }
}

async function indexWorkingCopy(tree: WorkTree, view: JjView, withStats: boolean): Promise<Known> {
  const indexFile = path.join(temporaryFolder(tree.folder), "jj-index");
  const [workingCopy, patterns] = await Promise.all([
    readWorkingCopyOrLatest(view),
    readSparsePatterns(view),
  ]);
  const context = withIndex(withRepositoryObjects(await rawGit(tree), tree), indexFile);
  // Git has a commit with conflicts as one folder for each side.
  const files = workingCopy?.hasConflicts ? `${workingCopy.id}:.jjconflict-side-0` : workingCopy?.id;
  await fs.promises.rm(`${indexFile}.lock`, { force: true });
  await git(context, ["read-tree", files ?? "--empty"]);
  await skipUnwritten(context, patterns);
  if (withStats) await git(context, ["update-index", "-q", "--ignore-submodules", "--refresh"]);
  return { indexFile, head: gitCommitOf(workingCopy?.parents[0]), isSparse: !patterns.includes(".") };
}

/** `jj op abandon` in another workspace can remove the operation that this one was last written at. */
function readWorkingCopyOrLatest(view: JjView): Promise<JjCommit | undefined> {
  return readWorkingCopy(view).catch((error: unknown) => {
    if (errorCode(error) !== "jj_failed") throw error;
    return readWorkingCopy({ ...view, operation: "@" });
  });
}
