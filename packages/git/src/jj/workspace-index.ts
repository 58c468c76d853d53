/** Makes the git index with which a jj workspace's files are compared. The repository's own index is only read. */
import fs from "node:fs";
import path from "node:path";
import { type Scratch, withoutFilters } from "../diff/scratch.ts";
import { git, type GitContext } from "../run/run-git.ts";
import { copyIndex, joinFields, listEntries, withIndex } from "../snapshots/private-git.ts";
import { jj, type JjView } from "./run-jj.ts";

const MAX_KEPT_INDEXES = 8;

/** The last index of each workspace. It has the files' stats, without which git would read every file each time. */
const keptIndexes = new Map<string, { bytes: Buffer; seconds: number }>();

/** `workingTree` gives the tree of the working-copy commit. Resolves to the path of the index. */
export async function makeIndex(
  view: JjView,
  scratch: Scratch,
  workingTree: () => Promise<string>,
): Promise<string> {
  const file = path.join(scratch.dir, "workspace-index");
  const context = withIndex(withoutFilters(scratch), file);
  const [patterns] = await Promise.all([
    readSparsePatterns(view),
    view.workspace.isColocated
      ? copyIndex(scratch.repository.indexFile, file)
      : workingTree().then((tree) => indexTree(context, file, tree)),
  ]);
  await skipUnwritten(context, patterns);
  return file;
}

async function indexTree(context: GitContext, file: string, tree: string): Promise<void> {
  const kept = keptIndexes.get(context.cwd);
  if (kept) {
    await fs.promises.writeFile(file, kept.bytes);
    // Git distrusts the entries that are as new as the index file, so the copy keeps that time.
    await fs.promises.utimes(file, kept.seconds, kept.seconds);
  }
  await git(context, ["read-tree", "--reset", tree]);
  await git(context, ["update-index", "-q", "--ignore-submodules", "--refresh"]);
  const seconds = Math.floor((await fs.promises.stat(file)).mtimeMs / 1_000);
  const bytes = await fs.promises.readFile(file);
  keptIndexes.delete(context.cwd);
  keptIndexes.set(context.cwd, { bytes, seconds });
  for (const root of [...keptIndexes.keys()].slice(0, -MAX_KEPT_INDEXES)) keptIndexes.delete(root);
}

/** Returns the paths that the workspace checks out, which is `.` unless it is sparse. */
export async function readSparsePatterns(view: JjView): Promise<string[]> {
  return (await jj(view, ["sparse", "list"])).split("\n").slice(0, -1);
}

/** Tells git not to miss what jj does not write: submodules, and the files outside a sparse workspace. */
export async function skipUnwritten(context: GitContext, patterns: string[]): Promise<void> {
  const isWhole = patterns.includes(".");
  if (isWhole && !fs.existsSync(path.join(context.cwd, ".gitmodules"))) return;
  const isWritten = (name: string, mode: string) =>
    mode === "160000"
      ? fs.existsSync(path.join(context.cwd, name, ".git"))
      : isWhole || patterns.some((pattern) => `${name}/`.startsWith(`${pattern}/`));
  const unwritten = [...(await listEntries(context))].flatMap(([name, { mode, isOrdinary }]) =>
    isOrdinary && !isWritten(name, mode) ? [name] : [],
  );
  await git(context, ["update-index", "--skip-worktree", "-z", "--stdin"], { input: joinFields(unwritten) });
}
