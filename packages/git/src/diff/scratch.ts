/** A view of a repository in which all that git writes, index and objects, goes to a temporary folder. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import { atExit } from "../run/at-exit.ts";
import { decode } from "../decode.ts";
import { askGit, git, type GitContext } from "../run/run-git.ts";

export interface Layout {
  repoRoot: string;
  index: string;
  objects: string;
  /** `sha1` or `sha256`. */
  hash: string;
}

export interface Scratch extends GitContext {
  layout: Layout;
  dir: string;
}

const EMPTY_TREES: Record<string, string> = {
  sha1: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  sha256: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};

export function emptyTree({ hash }: Layout): string {
  const id = EMPTY_TREES[hash];
  if (id) return id;
  throw new CueloopError("git_failed", "This version of git is not supported.", {
    hint: "Install git 2.25 or later.",
  });
}

export async function readLayout(context: GitContext): Promise<Layout> {
  const repoRoot = context.cwd;
  // A path may hold line feeds, so a word that rev-parse echoes stands between the answers.
  const mark = "--cueloop-separator";
  const questions = [["--show-object-format"], ["--git-path", "index"], ["--git-path", "objects"]];
  const args = ["rev-parse", ...questions.flatMap((question) => [...question, mark]), "--show-toplevel"];
  const answers = (await git(context, args)).toString().slice(0, -1);
  const [hash = "", index = "", objects = "", top = ""] = answers.split(`\n${mark}\n`);
  // Once its .git is gone, a work tree would pass for a folder of the repository around it.
  if (top !== fs.realpathSync.native(repoRoot)) {
    throw new CueloopError("not_a_repository", `${repoRoot} is not the root of a git work tree.`, {
      hint: "Open the diff again from the work tree that it should show.",
    });
  }
  return { repoRoot: top, hash, index: path.resolve(top, index), objects: path.resolve(top, objects) };
}

export async function withScratch<T>(
  context: GitContext,
  layout: Layout,
  use: (scratch: Scratch) => Promise<T>,
): Promise<T> {
  let dir: string | undefined;
  const remove = () => dir && fs.rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  // This comes first, so that no signal can fall between making the folder and listening.
  const withdraw = atExit(remove);
  try {
    dir = makeFolder(context.env);
    // Even reading makes objects: git builds trees to expand a sparse index, and fetches in a partial clone.
    const variables = {
      GIT_OBJECT_DIRECTORY: dir,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: `"${layout.objects.replace(/["\\]/g, "\\$&")}"`,
    };
    return await use({ ...context, cwd: layout.repoRoot, variables, layout, dir });
  } finally {
    withdraw();
    remove();
  }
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
 * `skipped` are nested repositories with no commit, which git cannot record.
 */
export async function withUntracked(
  scratch: Scratch,
  paths: string[],
): Promise<{ context: Scratch; skipped: string[] }> {
  const listed = await git(scratch, ["ls-files", "-z", "--others", "--exclude-standard", "--", ...paths]);
  if (listed.length === 0) return { context: scratch, skipped: [] };

  // An entry with no file times never looks fresh, so git reads the file and never this id.
  const placeholder = emptyTree(scratch.layout);
  const skipped: string[] = [];
  let entries = "";
  // latin1 carries any name back to git byte for byte.
  for (const name of listed.toString("latin1").split("\0").slice(0, -1)) {
    if (!name.endsWith("/")) {
      entries += `100644 ${placeholder}\t${name}\0`;
      continue;
    }
    const folder = decode(Buffer.from(name, "latin1"));
    const head = await askGit({ cwd: scratch.cwd, env: scratch.env, signal: scratch.signal }, [
      `--git-dir=${folder}.git`,
      "rev-parse",
      "--verify",
      "HEAD",
    ]);
    if (head) entries += `160000 ${head}\t${name.slice(0, -1)}\0`;
    else skipped.push(folder);
  }

  const index = path.join(scratch.dir, "index");
  await copyIndex(scratch.layout.index, index);
  const context = { ...scratch, variables: { ...scratch.variables, GIT_INDEX_FILE: index } };
  await git(context, ["update-index", "-z", "--index-info"], { input: Buffer.from(entries, "latin1") });
  return { context, skipped };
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
