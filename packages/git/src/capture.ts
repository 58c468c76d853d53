/** Captures a diff in a git work tree, or in a jj workspace that has no `.git`. */
import type { DiffSpec } from "@cueloop/schema";
import {
  type CapturedDiff,
  type CaptureOptions,
  captureDiff as captureFromGit,
} from "./diff/capture-diff.ts";
import { captureWorkingCopy } from "./jj/capture-commits.ts";
import { readWorkingCopyAt } from "./jj/commits.ts";
import type { JjView } from "./jj/run-jj.ts";
import { withJjView } from "./jj/view.ts";
import { findJjWorkspace } from "./jj/workspace.ts";

/**
 * A jj workspace with no `.git` can only be compared with a commit's id, with `HEAD`, or with `HEAD@{SECONDS}`. The
 * working copy's parents stand for HEAD. A function in place of the options is deprecated. It is called once, when git
 * starts to compare.
 */
export async function captureDiff(
  repoRoot: string,
  spec: DiffSpec,
  options: CaptureOptions | (() => void) = {},
): Promise<CapturedDiff> {
  const { revision = "HEAD", staged, base, paths } = spec;
  const isForJj =
    typeof options === "object" &&
    !staged &&
    !base &&
    /^(HEAD(@\{\d{9,}\})?|[\da-f]{40,64})$/.test(revision) &&
    findJjWorkspace(repoRoot, options.env)?.isColocated === false;
  if (!isForJj) return captureFromGit(repoRoot, spec, options);
  return withJjView(repoRoot, options, async (view) =>
    captureWorkingCopy(view, await baseIdOf(view, revision), paths),
  );
}

async function baseIdOf(view: JjView, revision: string): Promise<string | undefined> {
  if (revision === "HEAD") return undefined;
  const seconds = /^HEAD@\{(\d+)\}$/.exec(revision)?.[1];
  return seconds ? (await readWorkingCopyAt(view, Number(seconds)))?.parents[0] : revision;
}
