import { readWorkspace } from "@cueloop/git";
import type { DiffSpec } from "@cueloop/schema";
import { withProgress } from "../progress.ts";
import { openDiff, textFrom } from "../review/artifacts.ts";
import { command, usageError } from "../command.ts";
import { type Opening, OPENER_FLAGS, openThread } from "../review/opener.ts";
import { asksToReopen, reopenThread } from "../review/reopen.ts";

export const diff = command({
  summary: "Review the work tree, a range of commits, or a patch",
  args: ["[REV | A..B | A...B | -]"],
  rest: "PATH…",
  details:
    "Compares the work tree, untracked files included, with HEAD or REV. With - it reads a patch from stdin.\n" +
    "Running it again with the same arguments continues the same Thread.",
  flags: {
    staged: { help: "review the index, not the work tree" },
    base: { help: "compare with where this branch left the default branch, or REV" },
    ...OPENER_FLAGS,
  },
  examples: ["cueloop diff --wait", "cueloop diff main...HEAD -- src", "git show | cueloop diff -"],
  run({ flags, args: [revision], rest: paths }) {
    const { staged = false, base = false } = flags;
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
    return openThread(flags, () =>
      revision === "-" ? fromStdin() : fromGit({ revision, staged, base, paths }),
    );
  },
});

async function fromStdin(): Promise<Opening> {
  const [workspace, text] = await Promise.all([readWorkspace(process.cwd()), textFrom("diff", "-")]);
  return {
    workspace,
    artifact: { type: "diff", ...text, meta: { title: "Patch" } },
    source: { kind: "stdin" },
  };
}

async function fromGit(request: DiffSpec): Promise<Opening> {
  const { workspace, text, source, title } = await withProgress("Comparing", () =>
    openDiff(process.cwd(), request),
  );
  return { workspace, artifact: { type: "diff", ...text, meta: { title } }, source };
}
