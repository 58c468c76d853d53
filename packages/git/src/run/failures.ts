/** Turns the ways in which git fails into errors that name the cause and the remedy. */
import fs from "node:fs";
import { CueloopError, errorCode, errorMessage, printable, printableLine } from "@cueloop/schema";
import { shellWord } from "@cueloop/schema/internal";

export function explainSpawnFailure(cwd: string, cause: unknown): CueloopError {
  // A missing folder and a missing program give the same ENOENT.
  if (!fs.existsSync(`${cwd}/.`)) {
    return new CueloopError("not_a_repository", `There is no folder at ${printableLine(cwd)}.`, {
      hint: "Run this in a git work tree that still exists.",
      cause,
    });
  }
  if (errorCode(cause) === "ENOENT") {
    return new CueloopError("git_missing", "git is not installed, or is not on PATH.", {
      hint: "Install git, or pipe a patch into `cueloop diff -`.",
      cause,
    });
  }
  return new CueloopError("git_failed", `git could not be started: ${errorMessage(cause)}`, {
    hint:
      errorCode(cause) === "E2BIG"
        ? "Name fewer paths: a folder or a quoted glob stands for many."
        : "Check that `git status` works in this folder.",
    cause,
  });
}

export function explainFailure(cwd: string, args: string[], stderr: string): CueloopError {
  const folder = printableLine(cwd);
  const said = printable(
    stderr.replace(/^(warning|hint): .*\n/gm, "").replace(/^(fatal|error): /gm, ""),
  ).trim();
  if (/^fatal: not a git repository \(or any/m.test(stderr)) {
    return new CueloopError("not_a_repository", `${folder} is not in a git repository.`, {
      hint: "Run this in a git work tree, or pipe a patch into `cueloop diff -`.",
    });
  }
  if (/^fatal: (this operation must be run in a work tree|cannot use bare repository)/m.test(stderr)) {
    return new CueloopError("not_a_repository", `${folder} is in a bare repository or a .git folder.`, {
      hint: "Run this in a work tree. `git worktree add DIR` makes one.",
    });
  }
  if (/^fatal: (detected dubious ownership|unsafe repository)/m.test(stderr)) {
    const root = /repository(?: at |\s\()'(.*)'/.exec(said)?.[1] ?? folder;
    return new CueloopError("unsafe_repository", `git does not trust ${root}: another user owns it.`, {
      hint: `If you trust it, run: git config --global --add safe.directory ${shellWord(root)}`,
    });
  }
  if (/^fatal: .*(pathspec|attr spec|'literal' and 'glob')/m.test(stderr)) {
    return new CueloopError("invalid_params", `git does not accept a path: ${said}`, {
      hint: "See “pathspec” in `git help glossary`. Write ./:name for a file whose name starts with a colon.",
    });
  }
  return new CueloopError("git_failed", `git ${args[0]} failed in ${folder}${said ? `: ${said}` : "."}`, {
    hint: "Check that `git status` works in this folder.",
  });
}
