import fs from "node:fs";
import type { DiffSpec } from "@cueloop/schema";
import type { RunOptions } from "../run/environment.ts";
import { resolveComparison } from "./comparison.ts";
import { rootPathspecs } from "./pathspecs.ts";
import { findRepository, type Repository } from "./repository.ts";

/**
 * Finds the work tree around `cwd` and restates a request, as typed there, relative to its root.
 * The same request gives the same spec from any folder.
 */
export async function locateDiff(
  cwd: string,
  typed: DiffSpec,
  options: RunOptions = {},
): Promise<{ repoRoot: string; spec: DiffSpec }> {
  const { repoRoot, spec } = await locateInRepository(cwd, typed, options);
  return { repoRoot, spec };
}

/** Does what `locateDiff` does, and gives the repository too, so that a capture need not read it again. */
export async function locateInRepository(
  cwd: string,
  typed: DiffSpec,
  options: RunOptions,
): Promise<{ repoRoot: string; spec: DiffSpec; repository: Repository | undefined }> {
  const context = { ...options, cwd };
  const repository = await findRepository(context);
  const { revision, staged, base } = typed;
  const isDefault = revision === undefined || (revision === "HEAD" && !base);
  // The revision is checked here, in the caller's folder, so that the error can tell when a path was typed in its
  // place.
  if (!isDefault) await resolveComparison(context, typed, repository);
  const repoRoot = repository.root;
  const paths = rootPathspecs(repoRoot, cwd, typed.paths);
  // Seen from outside the work tree, a relative GIT_INDEX_FILE names another file than it does from the root.
  const isInside = `${fs.realpathSync.native(cwd)}/`.startsWith(`${repoRoot}/`);
  const spec = { ...(!isDefault && { revision }), staged, base, paths };
  return { repoRoot, spec, repository: isInside ? repository : undefined };
}
