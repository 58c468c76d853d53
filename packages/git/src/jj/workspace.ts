/** Finds a Jujutsu workspace and reads where its files are. Nothing here starts a process. */
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export interface JjWorkspace {
  root: string;
  /** jj's own folder, which all the workspaces of a repository share. */
  repoFolder: string;
  /** The git repository in which jj stores its commits. */
  gitFolder: string;
  /** True when the workspace is a git work tree too, with a HEAD and an index that jj keeps up to date. */
  isColocated: boolean;
}

/** A lock that is older than this may belong to a jj that was killed. */
const MAX_LOCK_AGE_MS = 5_000;
const LOCK_POLL_MS = 20;
/** In the file `checkout`, these two bytes announce the id of an operation, which has 64 bytes. */
const OPERATION_FIELD = Buffer.from([0x12, 64]);

function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    // The path is missing, or is not the kind of file that was expected.
    return undefined;
  }
}

const readText = (file: string) => unlessUnreadable(() => fs.readFileSync(file, "utf8"));
const realPath = (file: string) => unlessUnreadable(() => fs.realpathSync.native(file));

/** Returns undefined when the nearest repository around `cwd` is git's alone, or when `GIT_DIR` chooses one. */
export function findJjWorkspace(cwd: string, env?: NodeJS.ProcessEnv): JjWorkspace | undefined {
  if (env?.GIT_DIR) return undefined;
  for (let folder = realPath(cwd); folder !== undefined; folder = path.dirname(folder)) {
    const workspace = jjWorkspaceAt(folder);
    if (workspace) return workspace;
    if (fs.existsSync(path.join(folder, ".git")) || folder === path.dirname(folder)) break;
  }
  return undefined;
}

function jjWorkspaceAt(root: string): JjWorkspace | undefined {
  const own = path.join(root, ".jj");
  // Git does not check the owner of a repository that it is pointed at, and another user's settings can run programs.
  if (!fs.existsSync(own) || unlessUnreadable(() => fs.statSync(own).uid) !== process.getuid?.())
    return undefined;
  // In a further workspace, `repo` is a file that names the folder.
  const repoFolder = path.resolve(own, readText(path.join(own, "repo")) ?? "repo");
  const target = readText(path.join(repoFolder, "store/git_target"));
  const gitFolder = target && realPath(path.resolve(repoFolder, "store", target));
  if (!gitFolder) return undefined;
  const dotGit = realPath(path.join(root, ".git"));
  const isOtherRepository = dotGit !== undefined && dotGit !== gitFolder && readText(dotGit) === undefined;
  return isOtherRepository ? undefined : { root, repoFolder, gitFolder, isColocated: dotGit !== undefined };
}

/**
 * Returns the variables with which git works in a jj workspace that has no `.git`. Git sees an empty index there,
 * and its HEAD says nothing about the workspace.
 */
export function gitVariablesFor(cwd: string, env: NodeJS.ProcessEnv | undefined): NodeJS.ProcessEnv {
  const workspace = findJjWorkspace(cwd, env);
  if (!workspace || workspace.isColocated) return {};
  const { root, gitFolder } = workspace;
  return { GIT_DIR: gitFolder, GIT_WORK_TREE: root, GIT_INDEX_FILE: path.join(root, ".jj/no-index") };
}

/** Returns a test for the paths that lie in another jj workspace below `root`. jj leaves those out. */
export function nestedWorkspaceTest(root: string): (name: string) => boolean {
  if (!fs.existsSync(path.join(root, ".jj"))) return () => false;
  const known = new Map([[".", false]]);
  return function isNested(name): boolean {
    const folder = path.dirname(name);
    const answer = known.get(folder) ?? (isNested(folder) || fs.existsSync(path.join(root, folder, ".jj")));
    known.set(folder, answer);
    return answer;
  };
}

export const operationHeadsFolder = ({ repoFolder }: JjWorkspace) => path.join(repoFolder, "op_heads/heads");
export const workingCopyFolder = ({ root }: JjWorkspace) => path.join(root, ".jj/working_copy");

/** Returns the newest operation. Of several concurrent ones jj would store a merge, unless it is told which to read. */
export function latestOperation(workspace: JjWorkspace): string {
  const folder = operationHeadsFolder(workspace);
  const timeOf = (name: string) => unlessUnreadable(() => fs.statSync(path.join(folder, name)).mtimeMs) ?? 0;
  const heads = unlessUnreadable(() => fs.readdirSync(folder))?.filter((name) => /^[\da-f]+$/.test(name));
  return heads?.toSorted((a, b) => timeOf(b) - timeOf(a))[0] ?? "@";
}

/** Returns the operation at which jj last wrote or read this workspace's files. No stable jj command prints it. */
export function checkedOutOperation(workspace: JjWorkspace): string {
  const bytes = unlessUnreadable(() => fs.readFileSync(path.join(workingCopyFolder(workspace), "checkout")));
  return bytes?.subarray(0, 2).equals(OPERATION_FIELD)
    ? bytes.toString("hex", 2, 66)
    : latestOperation(workspace);
}

/** Waits a moment for a jj that is writing the workspace's files. */
export async function waitForJj(workspace: JjWorkspace, signal: AbortSignal | undefined): Promise<void> {
  const file = path.join(workingCopyFolder(workspace), "working_copy.lock");
  for (let waited = 0; waited < MAX_LOCK_AGE_MS; waited += LOCK_POLL_MS) {
    const lock = fs.statSync(file, { throwIfNoEntry: false });
    if (!lock || lock.ctimeMs + MAX_LOCK_AGE_MS < Date.now()) return;
    await sleep(LOCK_POLL_MS);
    signal?.throwIfAborted();
  }
}
