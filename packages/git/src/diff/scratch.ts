/** Runs git so that everything it writes, both the index and objects, goes to a temporary folder. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import { decodeBytes } from "@cueloop/schema/internal";
import { nestedWorkspaceTest } from "../jj/workspace.ts";
import { atExit } from "../run/at-exit.ts";
import { withoutRepository } from "../run/environment.ts";
import { askGit, git, type GitContext } from "../run/run-git.ts";
import type { Repository } from "./repository.ts";

export interface Scratch extends GitContext {
  repository: Repository;
  dir: string;
}

export async function withScratch<T>(
  context: GitContext,
  repository: Repository,
  use: (scratch: Scratch) => Promise<T>,
): Promise<T> {
  let dir: string | undefined;
  const remove = () => dir && fs.rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  // The clean-up is registered before the folder is made, so that a signal in between cannot leave the folder behind.
  const withdraw = atExit(remove);
  try {
    dir = makeFolder(context.env);
    // Even reading makes objects: git builds trees to expand a sparse index, and fetches in a partial clone.
    const alternates = [
      `"${repository.objectFolder.replace(/["\\]/g, "\\$&")}"`,
      context.env?.GIT_ALTERNATE_OBJECT_DIRECTORIES,
    ];
    const variables = {
      GIT_INDEX_FILE: repository.indexFile,
      GIT_OBJECT_DIRECTORY: dir,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates.filter(Boolean).join(":"),
    };
    // Git is told to look at a file's bytes, whatever a diff driver says about them.
    const settings = repository.binaryDrivers.map((name) => `diff.${name}.binary=auto`);
    const attributes = path.join(dir, "user-attributes");
    if (repository.userAttributes.length > 0)
      await fs.promises.writeFile(attributes, repository.userAttributes).catch(cannotWrite);
    settings.push(`core.attributesFile=${attributes}`);
    return await use({ ...context, cwd: repository.root, variables, settings, repository, dir });
  } finally {
    withdraw();
    remove();
  }
}

/**
 * Git reads a file that is as new as the index, even just to list it. With the filters off that cannot be slow, and at
 * worst an unchanged file is listed.
 */
export function withoutFilters(scratch: Scratch): Scratch {
  const off = scratch.repository.filters.flatMap((name) =>
    ["clean=", "process=", "required=false"].map((setting) => `filter.${name}.${setting}`),
  );
  return { ...scratch, settings: [...(scratch.settings ?? []), ...off] };
}

function makeFolder(env: NodeJS.ProcessEnv | undefined): string {
  try {
    return fs.mkdtempSync(path.resolve(env?.TMPDIR || os.tmpdir(), "cueloop-git-"));
  } catch (error) {
    return cannotWrite(error);
  }
}

/**
 * Enters the untracked files into a copy of the index, so that one diff covers them and finds moves among them.
 * `withoutCommit` lists the nested repositories with no commit, which git cannot record.
 */
export async function withUntracked(
  scratch: Scratch,
  paths: string[],
): Promise<{ scratch: Scratch; withoutCommit: string[] }> {
  const listed = await git(scratch, [
    "ls-files",
    "-z",
    "--others",
    "--exclude-standard",
    "--exclude=.jj/",
    "--",
    ...paths,
  ]);
  if (listed.length === 0) return { scratch, withoutCommit: [] };

  // An index entry without timestamps is never up to date, so git reads the file and ignores this placeholder id.
  const placeholder = scratch.repository.emptyTree;
  const withoutCommit: string[] = [];
  const isInOtherWorkspace = nestedWorkspaceTest(scratch.cwd);
  let entries = "";
  // latin1 carries any name back to git byte for byte.
  for (const name of listed.toString("latin1").split("\0").slice(0, -1)) {
    const decoded = decodeBytes(Buffer.from(name, "latin1"));
    if (isInOtherWorkspace(decoded)) continue;
    if (!name.endsWith("/")) {
      entries += `100644 ${placeholder}\t${name}\0`;
      continue;
    }
    const head = await askGit(
      { cwd: scratch.cwd, env: scratch.env && withoutRepository(scratch.env), signal: scratch.signal },
      [`--git-dir=${decoded}.git`, "rev-parse", "--verify", "HEAD"],
    );
    if (head) entries += `160000 ${head}\t${name.slice(0, -1)}\0`;
    else withoutCommit.push(decoded);
  }

  const index = path.join(scratch.dir, "index");
  await copyIndex(scratch.repository.indexFile, index);
  const context = { ...scratch, variables: { ...scratch.variables, GIT_INDEX_FILE: index } };
  await git(withoutFilters(context), ["update-index", "-z", "--index-info"], {
    input: Buffer.from(entries, "latin1"),
  });
  return { scratch: context, withoutCommit };
}

async function copyIndex(from: string, to: string): Promise<void> {
  try {
    const { mtimeMs } = await fs.promises.stat(from);
    await fs.promises.copyFile(from, to);
    // git distrusts entries as new as the index file. With a later time, it would miss a same-size edit.
    const seconds = Math.floor(mtimeMs / 1000);
    await fs.promises.utimes(to, seconds, seconds);
  } catch (error) {
    // A new repository has no index.
    if (errorCode(error) !== "ENOENT") cannotWrite(error);
  }
}

function cannotWrite(cause: unknown): never {
  throw new CueloopError("git_failed", `A temporary file could not be written: ${errorMessage(cause)}`, {
    hint: "Set TMPDIR to a folder that you can write to and that has room.",
    cause,
  });
}
