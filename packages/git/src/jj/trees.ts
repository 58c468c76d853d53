/** Gives git a tree for each side of a jj diff. A tree that git does not have is made in the scratch folder. */
import path from "node:path";
import type { Scratch } from "../diff/scratch.ts";
import { git } from "../run/run-git.ts";
import { ObjectStore } from "../snapshots/object-store.ts";
import { setEntries, withIndex } from "../snapshots/private-git.ts";
import { gitCommitOf, type JjCommit, listCommits } from "./commits.ts";
import type { JjView } from "./run-jj.ts";
import { readWrittenChanges } from "./written-changes.ts";

/** Returns a commit's files as jj would check them out. */
export async function treeOf(view: JjView, scratch: Scratch, commit: JjCommit | undefined): Promise<string> {
  if (!commit?.hasConflicts) return gitCommitOf(commit?.id) ?? scratch.repository.emptyTree;
  const [clean] = await listCommits(view, `heads(::${commit.id} ~ conflicts())`);
  const sides = [`--from=${clean?.id}`, `--to=${commit.id}`];
  return withSide(view, scratch, await treeOf(view, scratch, clean), sides, "after");
}

/** Returns what these commits start from, as `jj diff -r` does. The first of them is their only head. */
export async function treeBefore(view: JjView, scratch: Scratch, commits: JjCommit[]): Promise<string> {
  const ids = new Set(commits.map(({ id }) => id));
  const roots = commits.filter(({ parents }) => !parents.some((id) => ids.has(id)));
  const [parent, ...others] = new Set(roots.flatMap(({ parents }) => parents));
  if (!gitCommitOf(parent)) return scratch.repository.emptyTree;
  if (others.length === 0) return treeOf(view, scratch, (await listCommits(view, `${parent}`))[0]);
  const sides = [`--revisions=(${roots.map(({ id }) => id).join("|")})::${commits[0]?.id}`];
  return withSide(view, scratch, await treeOf(view, scratch, commits[0]), sides, "before");
}

/** Returns `tree` with one side of a jj diff in the place of its own versions of those files. */
async function withSide(
  view: JjView,
  scratch: Scratch,
  tree: string,
  sides: string[],
  side: "before" | "after",
): Promise<string> {
  const format = scratch.repository.emptyTree.length === 64 ? "sha256" : "sha1";
  const target = { store: new ObjectStore(scratch.dir), format, scratch: scratch.dir } as const;
  const changes = await readWrittenChanges(view, sides, target);
  const context = withIndex(scratch, path.join(scratch.dir, "tree-index"));
  await git(context, ["read-tree", tree]);
  await setEntries(
    context,
    { format },
    changes.map((change) => [change.path, change[side]]),
  );
  return (await git(context, ["write-tree"])).toString().trim();
}
