/** Reads what a capture must know about a repository: where its files are, and the settings that affect a diff. */
import fs from "node:fs";
import path from "node:path";
import { CueloopError } from "@cueloop/schema";
import { askGit, git, type GitContext } from "../run/run-git.ts";
import { readUserAttributes } from "../run/user-attributes.ts";

export interface Repository {
  root: string;
  /** The commit that is checked out. Undefined before the first commit. */
  head: string | undefined;
  indexFile: string;
  objectFolder: string;
  /** The id of the tree with no files, which depends on the repository's hash function. */
  emptyTree: string;
  /** The names of the filters that are set up to clean files. */
  filters: string[];
  /** The names of the diff drivers that are set up to call every file binary, or none. */
  binaryDrivers: string[];
  isPartialClone: boolean;
  /** The rules of the user's own attributes file that count in a capture. */
  userAttributes: Buffer;
}

const EMPTY_TREES: Record<string, string> = {
  sha1: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  sha256: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};
const WANTED_SETTINGS = String.raw`^(core\.attributesfile|diff\..+\.binary|filter\..+\.(clean|process)|remote\..+\.promisor)$`;
/** A path may hold line feeds, so this word, which rev-parse echoes, stands between its answers. */
const SEPARATOR = "--cueloop-separator";

/** `context.cwd` must be the root of a work tree. */
export async function readRepository(context: GitContext): Promise<Repository> {
  const repository = await findRepository(context);
  // Once its .git is gone, a work tree would pass for a folder of the repository around it.
  if (repository.root === fs.realpathSync.native(context.cwd)) return repository;
  throw new CueloopError("not_a_repository", `${context.cwd} is not the root of a git work tree.`, {
    hint: "Open the diff again from the work tree that it should show.",
  });
}

/** Reads the repository around `context.cwd`. Starting git takes longer than any of these answers, so one gives many. */
export async function findRepository(context: GitContext): Promise<Repository> {
  const questions = [
    ["--show-toplevel"],
    ["--show-object-format"],
    ["--git-path", "index"],
    ["--git-path", "objects"],
    ["--git-dir"],
  ];
  // With `--revs-only`, a HEAD that has no commit yet is passed over and is no error.
  const args = [...questions.flatMap((question) => [...question, SEPARATOR]), "--revs-only", "HEAD"];
  const [answers, keys = ""] = await Promise.all([
    git(context, ["rev-parse", ...args]),
    askGit(context, ["config", "--name-only", "--get-regexp", WANTED_SETTINGS]),
  ]);
  const [root = "", hash = "", index = "", objects = "", gitFolder = "", head = ""] = answers
    .toString()
    .split(`\n${SEPARATOR}\n`);
  const emptyTree = EMPTY_TREES[hash];
  if (!emptyTree) {
    throw new CueloopError("git_failed", "This version of git is not supported.", {
      hint: "Install git 2.25 or later.",
    });
  }
  const names = (pattern: RegExp) => Array.from(keys.matchAll(pattern), ([name]) => name);
  const folder = fs.realpathSync.native(context.cwd);
  const namedIndex = path.resolve(folder, index);
  return {
    root,
    head: head.trim() || undefined,
    // The index that git gives a hook is deleted when the commit ends, and the review may outlive it.
    indexFile: fs.existsSync(namedIndex) ? namedIndex : path.resolve(folder, gitFolder, "index"),
    objectFolder: path.resolve(folder, objects),
    emptyTree,
    filters: names(/(?<=^filter\.).+(?=\.\w+$)/gm),
    binaryDrivers: names(/(?<=^diff\.).+(?=\.binary$)/gm),
    isPartialClone: /^remote\./m.test(keys),
    userAttributes: await readUserAttributes({ ...context, cwd: root }, /^core\./m.test(keys)),
  };
}
