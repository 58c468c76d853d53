/**
 * Runs git on a work tree from a git folder of our own. It has none of the repository's filters, hooks or remotes. It
 * does not see the repository's objects either, because git sets the times of an object that it would have written.
 */
import { existsSync } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { decodeBytes, encodeBytes, type FileChange, type FileVersion } from "@cueloop/schema/internal";
import { git, type GitContext } from "../run/run-git.ts";
import { readUserAttributes } from "../run/user-attributes.ts";
import { unlessMissing } from "./disk.ts";
import { inRepository, type WorkTree } from "./work-tree.ts";

/** These outrank every .gitattributes, so git compares and hashes the bytes on disk. */
const NO_CONVERSIONS = "* -text -ident !filter !working-tree-encoding\n";

/** What an index or a commit holds for one path. */
interface GitEntry {
  id: string;
  mode: string;
}

type Place = Pick<WorkTree, "root" | "folder" | "format" | "settings" | "signal">;

/** Everything in this folder is removed when the first snapshot of a process starts. */
export const temporaryFolder = (folder: string) => path.join(folder, "tmp");

async function makeGitFolder(tree: Place, gitFolder: string, attributes: string | Buffer): Promise<void> {
  for (const name of ["objects", "refs", "info"])
    await fs.mkdir(path.join(gitFolder, name), { recursive: true, mode: 0o700 });
  const config = "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n";
  await fs.writeFile(path.join(gitFolder, "config"), tree.format === "sha256" ? config : "");
  await fs.writeFile(path.join(gitFolder, "info/attributes"), attributes);
  await fs.writeFile(path.join(gitFolder, "HEAD"), "ref: refs/heads/main\n");
}

function contextFor(tree: Place, gitFolder: string): GitContext {
  const variables = {
    GIT_DIR: gitFolder,
    GIT_WORK_TREE: tree.root,
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CONFIG_COUNT: "0",
  };
  return { cwd: tree.root, signal: tree.signal, variables, settings: tree.settings };
}

const rawGitFolder = (tree: Place) => path.join(temporaryFolder(tree.folder), `git-${tree.format}`);

/** Returns the context in which git takes each file as the bytes on disk. */
export async function rawGit(tree: Place): Promise<GitContext> {
  const gitFolder = rawGitFolder(tree);
  if (!existsSync(path.join(gitFolder, "HEAD"))) await makeGitFolder(tree, gitFolder, NO_CONVERSIONS);
  return contextFor(tree, gitFolder);
}

/** Gives `use` an empty index, and a git that converts line ends and encodings as the repository does, but has no filter. */
export async function withConvertingGit<T>(
  tree: WorkTree,
  use: (context: GitContext, scratch: string) => Promise<T>,
): Promise<T> {
  await fs.mkdir(temporaryFolder(tree.folder), { recursive: true, mode: 0o700 });
  const scratch = await fs.mkdtemp(path.join(temporaryFolder(tree.folder), "convert-"));
  try {
    const attributes = await unlessMissing(fs.readFile(path.join(tree.commonFolder, "info/attributes")));
    await makeGitFolder(tree, scratch, attributes ?? "");
    // Git before 2.32 finds the user's own filters through these two, whatever GIT_CONFIG_GLOBAL says.
    const context = withVariables(contextFor(tree, scratch), { HOME: scratch, XDG_CONFIG_HOME: scratch });
    await fs.mkdir(path.join(scratch, "git"));
    await fs.writeFile(path.join(scratch, "git/attributes"), await readUserAttributes(inRepository(tree)));
    return await use(context, scratch);
  } finally {
    await fs.rm(scratch, { recursive: true, force: true });
  }
}

function withVariables(context: GitContext, variables: NodeJS.ProcessEnv): GitContext {
  return { ...context, variables: { ...context.variables, ...variables } };
}

export const withIndex = (context: GitContext, file: string) =>
  withVariables(context, { GIT_INDEX_FILE: file });

/** Lets a command that only reads see the repository's objects. */
export function withRepositoryObjects(context: GitContext, tree: WorkTree): GitContext {
  return withVariables(context, { GIT_OBJECT_DIRECTORY: path.join(tree.commonFolder, "objects") });
}

/** Returns a context that reads the repository's index. Git sets the time of a split index's shared part, so that is copied. */
export async function withRepositoryIndex(tree: WorkTree): Promise<GitContext> {
  const context = await rawGit(tree);
  for (const name of await fs.readdir(tree.gitFolder)) {
    const copy = path.join(rawGitFolder(tree), name);
    if (!name.startsWith("sharedindex.") || existsSync(copy)) continue;
    await unlessMissing(fs.copyFile(path.join(tree.gitFolder, name), copy));
  }
  return withIndex(context, tree.indexFile);
}

/** The arguments with which `git ls-files` follows the repository's ignore rules. */
export function ignoreRules(tree: WorkTree): string[] {
  const file = path.join(tree.commonFolder, "info/exclude");
  return ["--exclude-standard", "--exclude=.jj/", ...(existsSync(file) ? [`--exclude-from=${file}`] : [])];
}

export const splitFields = (output: Buffer) => decodeBytes(output).split("\0").slice(0, -1);
export const joinFields = (fields: string[]) =>
  Buffer.from(encodeBytes(fields.map((field) => `${field}\0`).join("")));

/** Sets entries in the context's index, or removes those that have no version. Git will read each file that is set. */
export async function setEntries(
  context: GitContext,
  { format }: Pick<WorkTree, "format">,
  entries: (readonly [string, FileVersion | undefined])[],
): Promise<void> {
  const none = `0 ${"0".repeat(format === "sha256" ? 64 : 40)}`;
  const lines = entries.map(
    ([name, version]) => `${version ? `${version.mode} ${version.id}` : none}\t${name}`,
  );
  // Git would skip the names that are unsafe on another kind of file system, although the files are there.
  const settings = [...(context.settings ?? []), "core.protectNTFS=false", "core.protectHFS=false"];
  await git({ ...context, settings }, ["update-index", "--force-write-index", "-z", "--index-info"], {
    input: joinFields(lines),
  });
}

/** Reads the raw output of a `git diff-*` command. A side is undefined when it is absent or is a submodule. */
export async function listDifferences(context: GitContext, [command = "", ...args]: string[]) {
  const fields = splitFields(
    await git(context, [command, "--raw", "-z", "--no-renames", "--ignore-submodules", ...args]),
  );
  const differences: FileChange[] = [];
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const [oldMode = "", newMode = "", oldId = "", newId = ""] = fields[at]?.slice(1).split(" ") ?? [];
    differences.push({
      path: fields[at + 1] ?? "",
      before: toVersion({ id: oldId, mode: oldMode }),
      after: toVersion({ id: newId, mode: newMode }),
    });
  }
  return differences;
}

/** Returns undefined for an entry that is neither a file nor a link. */
export function toVersion({ id, mode }: GitEntry): FileVersion | undefined {
  return mode === "100644" || mode === "100755" || mode === "120000" ? { id, mode } : undefined;
}

/** `isOrdinary` is false for a path in conflict, and for one that git has been told not to look at. */
export async function listEntries(
  context: GitContext,
): Promise<Map<string, GitEntry & { isOrdinary: boolean }>> {
  const entries = new Map<string, GitEntry & { isOrdinary: boolean }>();
  for (const line of splitFields(await git(context, ["ls-files", "-z", "-v", "--stage"]))) {
    const tab = line.indexOf("\t");
    const [tag, mode = "", id = ""] = line.slice(0, tab).split(" ");
    entries.set(line.slice(tab + 1), { id, mode, isOrdinary: tag === "H" });
  }
  return entries;
}

/** Git distrusts the entries that are as new as the index file, so the copy keeps that time. */
export async function copyIndex(from: string, to: string): Promise<void> {
  const stats = await unlessMissing(fs.stat(from));
  await Promise.all([to, `${to}.lock`].map((file) => fs.rm(file, { force: true })));
  // A new repository has no index.
  if (!stats) return;
  await fs.copyFile(from, to);
  const seconds = Math.floor(stats.mtimeMs / 1_000);
  await fs.utimes(to, seconds, seconds);
}
