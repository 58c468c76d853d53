/** Finds the folders in which git and jj keep a work tree's state, and says which files in each one matter to a diff. */
import fs from "node:fs";
import path from "node:path";
import { findJjWorkspace, operationHeadsFolder, workingCopyFolder } from "../jj/workspace.ts";
import { git, type GitContext } from "../run/run-git.ts";

export interface GitFolder {
  path: string;
  matters(name: string): boolean;
}

const STATE_FILES = ["HEAD", "index", "packed-refs", "config", "config.worktree", "info", "reftable"];
const SEPARATOR = "--cueloop-separator";

export async function gitFolders(context: GitContext): Promise<GitFolder[]> {
  const questions = ["--git-dir", SEPARATOR, "--git-common-dir", SEPARATOR, "--git-path", "index"];
  const [own = "", shared = "", index = ""] = (await git(context, ["rev-parse", ...questions]))
    .toString()
    .slice(0, -1)
    .split(`\n${SEPARATOR}\n`)
    .map((answer) => path.resolve(context.cwd, answer));
  const only = (folder: string, names: string[]) => ({
    path: folder,
    matters: (name: string) => names.includes(name),
  });
  const refFolders = [...foldersUnder(`${shared}/refs`), `${shared}/reftable`, `${own}/reftable`];
  const jj = findJjWorkspace(context.cwd, context.env);
  const jjFolders = jj
    ? [
        only(workingCopyFolder(jj), ["checkout"]),
        { path: operationHeadsFolder(jj), matters: (name: string) => name !== "lock" },
      ]
    : [];
  return [
    ...jjFolders,
    only(own, STATE_FILES),
    only(shared, ["packed-refs", "config", "info"]),
    only(`${shared}/info`, ["exclude", "attributes"]),
    only(path.dirname(index), [path.basename(index)]),
    ...refFolders.map((folder) => ({ path: folder, matters: (name: string) => !name.endsWith(".lock") })),
  ];
}

function foldersUnder(folder: string): string[] {
  try {
    const below = fs.readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    return [folder, ...below.flatMap(({ name }) => foldersUnder(path.join(folder, name)))];
  } catch {
    // Git removes a folder of refs when its last ref goes.
    return [];
  }
}
