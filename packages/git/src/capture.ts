/** Captures a diff in a git work tree, or in a jj workspace that has no `.git`. */
import type { DiffSpec } from "@cueloop/schema";
import {
  type CapturedDiff,
  type CaptureOptions,
  captureDiff as captureFromGit,
} from "./diff/capture-diff.ts";
import { captureWorkingCopy } from "./jj/capture-commits.ts";
import { withJjView } from "./jj/view.ts";
import { findJjWorkspace } from "./jj/workspace.ts";

/**
 * A jj workspace with no `.git` can only be compared with a commit's id, or with the working copy's parents, which stand
 * for HEAD. A function in place of the options is deprecated. It is called once, when git starts to compare.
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
    /^(HEAD|[\da-f]{40,64})$/.test(revision) &&
    findJjWorkspace(repoRoot, options.env)?.isColocated === false;
  if (!isForJj) return captureFromGit(repoRoot, spec, options);
  return withJjView(repoRoot, options, (view) =>
    captureWorkingCopy(view, revision === "HEAD" ? undefined : revision, paths),
  );
}
