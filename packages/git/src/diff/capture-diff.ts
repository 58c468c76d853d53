/**
 * Captures a diff with git's plumbing, which never writes the index and reads few of the user's settings.
 * A file that cannot be shown costs only itself: the patch names it, and the rest is captured.
 */
import fs from "node:fs";
import { formatOmittedFile, type OmittedFile } from "@cueloop/review/internal";
import { type DiffSpec, errorCode, type OldFile } from "@cueloop/schema";
import { checkSize } from "@cueloop/schema/internal";
import { type RunOptions, withoutRepository } from "../run/environment.ts";
import type { GitContext } from "../run/run-git.ts";
import { type ChangedFile, listChangedFiles, withBlobSizes } from "./changed-files.ts";
import { type Comparison, resolveComparison } from "./comparison.ts";
import { readLikelyBlobs, readOldFiles } from "./old-files.ts";
import { nextToLeaveOut, omit, oversizedFiles } from "./omissions.ts";
import { excludeFile, pathspecsInside } from "./pathspecs.ts";
import { readPatch, withBinaryData } from "./read-patch.ts";
import { readRepository, type Repository } from "./repository.ts";
import { type Scratch, withoutFilters, withScratch, withUntracked } from "./scratch.ts";
import { filteredFiles, unlessFiltersAreSlow } from "./slow-filters.ts";

export interface CapturedDiff {
  /** Empty when nothing changed. */
  patch: string;
  /** The text files of the patch, as far as the limits allow. `wholeFiles` of `@cueloop/review` adds their new sides. */
  oldFiles: OldFile[];
  /** The files that the patch names without their changes. `parsePatch` gives each one's reason as `omitted`. */
  skipped: string[];
  /** The commit or tree that the old side is. Undefined before the first commit. */
  from: string | undefined;
  /** `from`, or the id of the empty tree before the first commit. */
  baseId: string;
}

export interface CaptureOptions extends RunOptions {
  /** @internal */
  onFirstFiles?: GitContext["onFirstFiles"];
  /**
   * What `locateInRepository` has just read.
   * @internal
   */
  repository?: Repository;
}

/** What to capture in one repository. `prefix` is empty, or a submodule's folder with a final slash. */
interface DiffRequest {
  comparison: Comparison;
  paths: string[];
  prefix: string;
}

interface RepositoryDiff {
  patch: string;
  oldFiles: OldFile[];
  omitted: OmittedFile[];
}

/** A function in place of the options is deprecated. It is called once, when git starts to compare. */
export async function captureDiff(
  repoRoot: string,
  spec: DiffSpec,
  options: CaptureOptions | (() => void) = {},
): Promise<CapturedDiff> {
  const { repository: known, ...rest }: CaptureOptions = typeof options === "object" ? options : {};
  const context = { ...rest, cwd: repoRoot };
  const repository = known ?? (await readRepository(context));
  const comparison = await resolveComparison(context, spec, repository);
  if (typeof options === "function") setImmediate(options);
  return captureComparison(context, repository, comparison, spec.paths);
}

export async function captureComparison(
  context: GitContext,
  repository: Repository,
  comparison: Comparison,
  paths: string[],
): Promise<CapturedDiff> {
  const request = { comparison, paths, prefix: "" };
  const { patch, oldFiles, omitted } = await diffRepository(context, repository, request);
  return {
    patch: patch + omitted.map(formatOmittedFile).join(""),
    oldFiles,
    skipped: omitted.map(({ path }) => path),
    from: comparison.from,
    baseId: comparison.from ?? repository.emptyTree,
  };
}

function diffRepository(
  context: GitContext,
  repository: Repository,
  request: DiffRequest,
): Promise<RepositoryDiff> {
  const { comparison, paths, prefix } = request;
  const command = diffCommand(comparison, repository);
  const isWorkTree = comparison.type === "work-tree";
  return withScratch(context, repository, async (tracked) => {
    const { scratch, withoutCommit } = isWorkTree
      ? await withUntracked(tracked, paths)
      : { scratch: tracked, withoutCommit: [] };
    const list = (pathspecs: string[]) => listChangedFiles(withoutFilters(scratch), command, pathspecs);
    const listed = await list(paths);
    // A partial clone would fetch each missing blob by itself to learn its size.
    const files = repository.isPartialClone ? listed : await withBlobSizes(scratch, listed);

    const [shown, blobs] = await Promise.all([
      readPatchWithinLimits(scratch, command, files, request),
      // Where a screen waits for the first files, nothing else competes with them.
      scratch.onFirstFiles ? undefined : readLikelyBlobs(scratch, files),
    ]);
    const own = { patch: shown.patch, files, prefix };
    const diff = {
      patch: isWorkTree ? await withBinaryData(scratch, command, own) : own.patch,
      oldFiles: await readOldFiles(scratch, own, blobs),
      omitted: [
        ...withoutCommit.map((path): OmittedFile => ({ path, status: "added", reason: "no-commit" })),
        ...shown.omitted,
      ].map((file) => ({ ...file, path: prefix + file.path })),
    };

    // Git does not list a submodule for a path that lies inside it.
    const mayHideSubmodules = paths.length > 0 && fs.existsSync(`${scratch.cwd}/.gitmodules`);
    const submodules = (mayHideSubmodules ? await list([]) : files).filter((file) => file.isSubmodule);
    return withSubmodules({ ...context, cwd: scratch.cwd }, diff, submodules, request);
  });
}

function diffCommand(comparison: Comparison, { emptyTree }: Repository): string[] {
  const from = comparison.from ?? emptyTree;
  if (comparison.type === "range") return ["diff-tree", "-r", from, comparison.to];
  if (comparison.type === "index") return ["diff-index", "--cached", "--ita-invisible-in-index", from];
  return ["diff-index", from];
}

/** Reads the patch without the files that are unreadable, too large or too slow, and returns those as `omitted`. */
export async function readPatchWithinLimits(
  scratch: Scratch,
  command: string[],
  files: ChangedFile[],
  { paths, prefix }: Pick<DiffRequest, "paths" | "prefix">,
): Promise<Omit<RepositoryDiff, "oldFiles">> {
  const omitted = new Map<ChangedFile, OmittedFile>();
  // A name that is not UTF-8 cannot be passed to git as an argument, so that file cannot be left out.
  const remaining = () => files.filter((file) => !omitted.has(file) && file.path.isWellFormed());
  const leaveOut = (chosen: ChangedFile[], reason: OmittedFile["reason"]) => {
    for (const file of chosen) omitted.set(file, omit(file, reason));
  };
  const read = async (context: Scratch) => {
    if (omitted.size === files.length) return "";
    const excluded = Array.from(omitted.keys(), ({ path }) => excludeFile(path));
    return readPatch(context, command, [...paths, ...excluded], prefix);
  };

  leaveOut(
    remaining().filter((file) => file.isUnreadable),
    "unreadable",
  );
  leaveOut(oversizedFiles(remaining(), paths), "too-large");
  // Naming a file asks for it to be read, however slow its filter is.
  const unnamed = remaining().filter(({ path }) => !paths.includes(path));
  let mayBeSlow = await filteredFiles(scratch, unnamed, scratch.repository.filters);
  let hasRetried = false;
  for (;;) {
    try {
      const outcome = await unlessFiltersAreSlow(scratch, mayBeSlow, read);
      if (outcome.type === "read")
        return { patch: outcome.patch, omitted: files.flatMap((file) => omitted.get(file) ?? []) };
      leaveOut(outcome.files, "slow-filter");
      mayBeSlow = [];
    } catch (error) {
      if (errorCode(error) === "too_large") leaveOut(nextToLeaveOut(remaining(), error), "too-large");
      // Git fails when a file is deleted while it runs.
      else if (errorCode(error) === "git_failed" && !hasRetried) hasRetried = true;
      else throw error;
    }
  }
}

/** Adds the changes inside each submodule and nested repository. One that cannot be read is named as omitted. */
async function withSubmodules(
  context: GitContext,
  outer: RepositoryDiff,
  submodules: ChangedFile[],
  request: DiffRequest,
): Promise<RepositoryDiff> {
  let diff = outer;
  for (const submodule of submodules) {
    const paths = pathspecsInside(submodule.path, request.paths);
    if (!paths) continue;
    const prefix = `${request.prefix}${submodule.path}/`;
    try {
      const inner = await diffSubmodule(context, submodule, { ...request, paths, prefix });
      if (!inner) continue;
      checkSize("artifact", "The diff", diff.patch + inner.patch);
      diff = {
        patch: diff.patch + inner.patch,
        oldFiles: [...diff.oldFiles, ...inner.oldFiles],
        omitted: [...diff.omitted, ...inner.omitted],
      };
    } catch (error) {
      context.signal?.throwIfAborted();
      const reason = SUBMODULE_FAILURES[errorCode(error) ?? ""];
      if (!reason) throw error;
      diff = { ...diff, omitted: [...diff.omitted, { path: prefix, status: "modified", reason }] };
    }
  }
  return diff;
}

const SUBMODULE_FAILURES: Record<string, OmittedFile["reason"]> = {
  too_large: "too-large",
  not_a_repository: "not-checked-out",
  unsafe_repository: "unreadable",
  git_failed: "unreadable",
};

/** A new submodule's commits are somebody else's work, so only its uncommitted changes are shown. */
async function diffSubmodule(
  outer: GitContext,
  { path, oldId, newId, wasSubmodule }: ChangedFile,
  request: DiffRequest,
): Promise<RepositoryDiff | undefined> {
  const context = { ...outer, cwd: `${outer.cwd}/${path}`, env: outer.env && withoutRepository(outer.env) };
  const from = wasSubmodule ? oldId : undefined;
  let comparison: Comparison;
  if (request.comparison.type === "work-tree") {
    if (from === undefined && !fs.existsSync(`${context.cwd}/.git`)) return undefined;
    comparison = { type: "work-tree", from: from ?? "HEAD" };
  } else if (from !== undefined && newId !== undefined) comparison = { type: "range", from, to: newId };
  else return undefined;
  return diffRepository(context, await readRepository(context), { ...request, comparison });
}
