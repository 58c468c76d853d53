/** Reads where a work tree's repository is, and those of its settings that say how to look at the files. */
import fs from "node:fs";
import path from "node:path";
import { CueloopError, printableLine } from "@cueloop/schema";
import type { JjView } from "../jj/run-jj.ts";
import { askGit, git, type GitContext } from "../run/run-git.ts";
import type { ObjectFormat } from "./object-store.ts";

export interface WorkTree {
  root: string;
  /** The snapshots' own folder. */
  folder: string;
  signal: AbortSignal | undefined;
  format: ObjectFormat;
  gitFolder: string;
  /** Differs from `gitFolder` in a linked work tree. */
  commonFolder: string;
  /** The index that says which files are tracked. */
  indexFile: string;
  head: string | undefined;
  /** Undefined when HEAD is detached or has no commit. */
  branch: string | undefined;
  /** Each is `key=value`, and none of them names a program. */
  settings: string[];
  /** False where git has been told to disregard the executable bit, or to write links as plain files. */
  hasFileModes: boolean;
  hasLinks: boolean;
  isSparse: boolean;
  /** The names of the filters that are set up. */
  filters: Set<string>;
  /** In a jj workspace, the operation that its files were last written or read at. */
  jj?: JjView;
}

const WANTED_SETTINGS = String.raw`^(core\.(excludesfile|ignorecase|precomposeunicode|autocrlf|eol|filemode|symlinks|sparsecheckout)|filter\..+\.(clean|smudge|process))$`;
const SEPARATOR = "--cueloop-separator";

/** Runs git in the repository itself, where it sees no index and cannot fetch. Use it only for commands that read. */
export function inRepository({
  root,
  folder,
  signal,
}: Pick<WorkTree, "root" | "folder" | "signal">): GitContext {
  const variables = {
    GIT_INDEX_FILE: path.join(folder, "no-index"),
    GIT_NO_LAZY_FETCH: "1",
    GIT_ALLOW_PROTOCOL: "",
  };
  return { cwd: root, signal, variables };
}

export async function readWorkTree(root: string, folder: string, signal?: AbortSignal): Promise<WorkTree> {
  const context = inRepository({ root, folder, signal });
  const questions = ["--show-object-format", "--git-dir", "--git-common-dir", "--show-toplevel"];
  const aboutHead = ["--revs-only", "HEAD", "--symbolic-full-name", "HEAD"];
  const [answers, config = ""] = await Promise.all([
    git(context, ["rev-parse", ...questions.flatMap((question) => [question, SEPARATOR]), ...aboutHead]),
    askGit(context, ["config", "-z", "--get-regexp", WANTED_SETTINGS]),
  ]);
  const [format, gitFolder = "", commonFolder = "", topLevel, refs = ""] = answers
    .toString()
    .split(`\n${SEPARATOR}\n`);
  // Once its .git is gone, a work tree would pass for a folder of the repository around it.
  if (topLevel !== fs.realpathSync.native(root)) {
    throw new CueloopError("not_a_repository", `${printableLine(root)} is not the root of a git work tree.`, {
      hint: "Snapshots need a repository. `git init` makes one.",
    });
  }
  const [head, ref] = refs.split("\n");
  const entries = config.split("\0");
  const isOn = (key: string) => {
    const last = entries.findLast((entry) => entry.startsWith(key));
    return last === undefined ? undefined : !/\n(false|no|off|0|)$/i.test(last);
  };
  return {
    root: topLevel,
    folder,
    signal,
    format: format === "sha256" ? "sha256" : "sha1",
    gitFolder: path.resolve(topLevel, gitFolder),
    commonFolder: path.resolve(topLevel, commonFolder),
    indexFile: path.resolve(topLevel, gitFolder, "index"),
    head: head || undefined,
    branch: /^refs\/heads\/(.+)/.exec(ref ?? "")?.[1],
    settings: entries
      .filter((entry) => /^core\.(?!filemode|symlinks|sparse)/.test(entry))
      .map((entry) => entry.replace("\n", "=")),
    hasFileModes: isOn("core.filemode") ?? true,
    hasLinks: isOn("core.symlinks") ?? true,
    isSparse: isOn("core.sparsecheckout") ?? false,
    filters: new Set(entries.flatMap((entry) => /^filter\.(.+)\.\w+\n./.exec(entry)?.[1] ?? [])),
  };
}
