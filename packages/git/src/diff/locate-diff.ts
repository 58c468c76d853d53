import type { DiffSpec } from "@cueloop/schema";
import { resolveComparison } from "./comparison.ts";
import type { RunOptions } from "../run/environment.ts";
import { rootPathspecs } from "./pathspecs.ts";
import { git } from "../run/run-git.ts";

/**
 * Finds the work tree around `cwd` and restates a request, as typed there, relative to its root.
 * The same request gives the same spec from any folder.
 */
export async function locateDiff(
  cwd: string,
  typed: DiffSpec,
  options: RunOptions = {},
): Promise<{ repoRoot: string; spec: DiffSpec }> {
  const context = { ...options, cwd };
  const repoRoot = (await git(context, ["rev-parse", "--show-toplevel"])).toString().slice(0, -1);
  const { revision, staged, base } = typed;
  const isDefault = revision === undefined || (revision === "HEAD" && !base);
  // The revision is checked here, in the caller's folder, so that the error can tell when a path was typed in its
  // place.
  if (!isDefault) await resolveComparison(context, typed);
  const paths = rootPathspecs(repoRoot, cwd, typed.paths);
  return { repoRoot, spec: { ...(!isDefault && { revision }), staged, base, paths } };
}
