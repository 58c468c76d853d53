import fs from "node:fs";
import path from "node:path";
import { CueloopError, printableLine } from "@cueloop/schema";
import { command, usageError } from "../command.ts";
import { OPENER_FLAGS, openThread } from "../review/opener.ts";
import { asksToReopen, reopenThread } from "../review/reopen.ts";
import { readInput } from "../review/sources.ts";
import { targetOf } from "./agents/target.ts";

export const diff = command({
  summary: "Review the work tree, a range of commits, or a patch",
  args: ["[REV | A..B | A...B | -]"],
  rest: "PATH…",
  details:
    "Compares the work tree, untracked files included, with HEAD or REV. With - it reads a patch from stdin.\n" +
    "In a jj workspace it reviews the working-copy change, or REV as a revset unless git knows it.\n" +
    "Running it again with the same arguments continues the same review.",
  flags: {
    staged: { help: "review the index, not the work tree" },
    base: { help: "compare with where this branch left the default branch, or REV" },
    revset: { short: "r", value: "REVSET", help: "in a jj workspace, review that change or range" },
    by: {
      value: "AGENT",
      help: "review that agent's own changes since they were last approved, committed or not",
    },
    turn: { value: "N|last", help: "with --by, review the changes of one turn" },
    ...OPENER_FLAGS,
  },
  examples: [
    "cueloop diff --wait",
    "cueloop diff main...HEAD -- src",
    "git show | cueloop diff -",
    "cueloop diff --by codex",
  ],
  run({ flags, args: [revision], rest: paths }) {
    const { staged = false, base = false } = flags;
    const { revset } = flags;
    if (revset !== undefined) {
      if (
        (revision ?? flags.by ?? flags.turn) !== undefined ||
        staged ||
        base ||
        flags.latest ||
        flags.open
      ) {
        throw usageError(
          "--revset takes no other revision, --staged, --base, --by, --turn, --latest or --open.",
          "Put paths after two dashes: cueloop diff -r REVSET -- PATH",
        );
      }
      return openThread(flags, "Comparing", () => ({ kind: "jj", revset, paths }));
    }
    if (flags.by !== undefined) {
      if (
        revision !== undefined ||
        paths.length > 0 ||
        staged ||
        base ||
        flags.pane !== undefined ||
        flags.latest ||
        flags.open
      ) {
        throw usageError(
          "--by takes no revision, paths, --staged, --base, --pane, --latest or --open.",
          "It reviews all of that agent's changes, and the feedback goes to that agent.",
        );
      }
      const source = { kind: "agent", ...targetOf({}, flags.by), turn: turnOf(flags.turn) } as const;
      return openThread(flags, "Comparing", () => source);
    }
    if (flags.turn !== undefined)
      throw usageError("--turn is for --by.", "Name the agent: cueloop diff --by AGENT --turn N");
    if (asksToReopen(flags, revision)) {
      if (staged || base || paths.length > 0) {
        throw usageError(
          "A diff that is already open takes no --staged, --base or paths.",
          "Name it by its id or title alone.",
        );
      }
      return reopenThread(flags, revision, {
        what: "diff",
        opener: "cueloop diff",
        among: { type: "diff", pullRequest: false },
      });
    }
    if (revision === "-" && (staged || base || paths.length > 0)) {
      throw usageError(
        "A patch from stdin takes no --staged, --base or paths.",
        "Give those to the command that makes it.",
      );
    }
    if (revision?.includes("..") && !revision.startsWith("../") && (staged || base)) {
      throw usageError(
        `A range cannot go with --${staged ? "staged" : "base"}.`,
        "Give one revision, or the range alone.",
      );
    }
    if (revision === "-") return openThread(flags, "Storing", () => readInput("diff", "-"));
    return openThread(flags, "Comparing", () => {
      assertInRepository(process.cwd());
      return { kind: "git", revision, staged, base, paths };
    });
  },
});

function turnOf(word: string | undefined): number | "last" | undefined {
  if (word === undefined || word === "last") return word;
  if (/^[1-9]\d{0,8}$/.test(word)) return Number(word);
  throw usageError(
    `--turn cannot be "${printableLine(word)}".`,
    "Give a number from cueloop agents turns AGENT, or last.",
  );
}

/** Refuses the commonest mistake before a daemon is started for it. A bare repository has `HEAD` and no `.git`. */
function assertInRepository(cwd: string): void {
  if (process.env.GIT_DIR) return;
  for (let folder = cwd; ; folder = path.dirname(folder)) {
    if ([".git", ".jj", "HEAD"].some((name) => fs.existsSync(path.join(folder, name)))) return;
    if (folder === path.dirname(folder)) break;
  }
  throw new CueloopError("not_a_repository", `${printableLine(cwd)} is not in a git repository.`, {
    hint: "Run this in a git work tree, or pipe a patch into `cueloop diff -`.",
  });
}
