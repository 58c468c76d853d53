/**
 * Captures a diff with git's plumbing, which never writes the index and reads few of the user's settings.
 * Those that it does read are pinned.
 */
import fs from "node:fs";
import { CueloopError, type DiffSpec, errorCode, type OldFile } from "@cueloop/schema";
import { describeLimit, LIMITS } from "@cueloop/schema/internal";
import { resolveComparison } from "./comparison.ts";
import { decode } from "../decode.ts";
import { type DiffOutput, parseDiffOutput } from "./diff-output.ts";
import type { RunOptions } from "../run/environment.ts";
import { readOldFiles } from "./old-files.ts";
import { askGit, git, type GitContext } from "../run/run-git.ts";
import { emptyTree, readLayout, type Scratch, withScratch, withUntracked } from "./scratch.ts";

export interface CapturedDiff {
  /** Empty when nothing changed. */
  patch: string;
  /** The text files of the patch, as far as the limits allow. `wholeFiles` of `@cueloop/review` adds their new sides. */
  oldFiles: OldFile[];
  /** What the patch cannot show: files that cannot be read, and nested repositories with no commit. */
  skipped: string[];
  /** The commit or tree that the old side is. There is none before the first commit. */
  from: string | undefined;
  /** `from`, or the id of the empty tree before the first commit. */
  baseId: string;
}

/** Room for the list of paths that git prints before the patch: some 100,000 of them. */
const MAX_LISTING_BYTES = 16 * 2 ** 20;
const MAX_BINARIES = 500;
/** Finding edited moves is quadratic in the files added and deleted. Exact moves are always found. */
const MAX_RENAME_CANDIDATES = 1_000;

const FORMAT = [
  "--raw",
  "-z",
  "--patch",
  "--unified=3",
  "--full-index",
  "--find-renames",
  `-l${MAX_RENAME_CANDIDATES}`,
  "--diff-algorithm=myers",
  "--indent-heuristic",
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--submodule=short",
  "--ignore-submodules=untracked",
  // A path in conflict has nothing staged, and git's note on it is not patch syntax.
  "--diff-filter=u",
];

/** A function in place of the options is deprecated. It is called once, when git starts to compare. */
export async function captureDiff(
  repoRoot: string,
  spec: DiffSpec,
  options: RunOptions | (() => void) = {},
): Promise<CapturedDiff> {
  const context = { ...(typeof options === "object" && options), cwd: repoRoot };
  const [layout, comparison, settings] = await Promise.all([
    readLayout(context),
    resolveComparison(context, spec),
    neutralDrivers(context),
  ]);
  const from = comparison.from ?? emptyTree(layout);
  return withScratch(context, layout, async (plain) => {
    const scratch = { ...plain, settings };
    const staged = ["diff-index", "--cached", "--ita-invisible-in-index", from];
    const command = comparison.type === "range" ? ["diff-tree", "-r", from, comparison.to] : staged;
    const workTree = comparison.type === "work-tree" && (await withUntracked(scratch, spec.paths));
    if (typeof options === "function") setImmediate(options);
    const { patch, changes, skipped } = workTree
      ? await diffWorkTree(workTree, from, spec.paths)
      : { ...(await diff(scratch, command, spec.paths)), skipped: [] };
    return {
      patch,
      oldFiles: await readOldFiles(scratch, changes),
      skipped,
      from: comparison.from,
      baseId: from,
    };
  });
}

/** A diff driver can call any file binary, or none. Each that does is told to look at the bytes. */
async function neutralDrivers(context: GitContext): Promise<string[]> {
  const keys = await askGit(context, ["config", "--name-only", "--get-regexp", "^diff\\..+\\.binary$"]);
  return (keys?.split("\n") ?? []).map((key) => `${key}=auto`);
}

async function diff(context: Scratch, command: string[], paths: string[]): Promise<DiffOutput> {
  const limit = { bytes: LIMITS.artifact.max + MAX_LISTING_BYTES, error: tooLarge };
  const output = parseDiffOutput(await git(context, [...command, ...FORMAT, "--", ...paths], { limit }));
  if (output.patchBytes > LIMITS.artifact.max) throw tooLarge();
  return output;
}

async function diffWorkTree(
  { context, skipped }: { context: Scratch; skipped: string[] },
  from: string,
  paths: string[],
): Promise<DiffOutput & { skipped: string[] }> {
  const command = ["diff-index", from];
  try {
    return { ...(await withBinaries(context, command, await diff(context, command, paths))), skipped };
  } catch (error) {
    if (errorCode(error) !== "git_failed") throw error;
    // One file that git cannot read ends the whole diff. So does one that is deleted while git runs.
    const names = decode(await git(context, [...command, "--name-only", "-z", "--", ...paths])).split("\0");
    const unreadable = names.filter((name) => name && isUnreadable(`${context.cwd}/${name}`));
    const excluded = unreadable.map((name) => `:(exclude,literal)${name}`);
    const rest = await diff(context, command, [...paths, ...excluded]);
    return { ...rest, skipped: [...skipped, ...unreadable] };
  }
}

/** Git finds a committed or staged binary by its id. One that is only in the work tree must be in the patch. */
async function withBinaries(context: Scratch, command: string[], output: DiffOutput): Promise<DiffOutput> {
  let total = 0;
  const small = output.binaries.slice(0, MAX_BINARIES).filter(({ path }) => {
    const size = fs.lstatSync(`${context.cwd}/${path}`, { throwIfNoEntry: false })?.size ?? Infinity;
    return size <= LIMITS.binary.max && (total += size) <= LIMITS.binaries.max;
  });
  if (small.length === 0) return output;
  const names = small
    .flatMap(({ path, oldPath }) => [path, oldPath ?? path])
    .map((name) => `:(literal)${name}`);
  const sectionsOf = (patch: string) => patch.split(/(?<=\n)(?=diff --git )/);
  const headerOf = (section: string) => section.split(/\n(?:Binary files |GIT binary patch\n)/, 1)[0];
  const { patch } = await diff(context, [...command, "--binary"], names).catch((error: unknown) => {
    // What a small binary replaces can be of any size.
    if (errorCode(error) === "too_large") return output;
    throw error;
  });
  const whole = new Map(sectionsOf(patch).map((section) => [headerOf(section), section]));
  const joined = sectionsOf(output.patch)
    .map((section) => whole.get(headerOf(section)) ?? section)
    .join("");
  return joined.length > LIMITS.artifact.max ? output : { ...output, patch: joined };
}

function isUnreadable(file: string): boolean {
  try {
    const stats = fs.lstatSync(file);
    if (stats.isFile()) fs.accessSync(file, fs.constants.R_OK);
    return !(stats.isFile() || stats.isSymbolicLink() || stats.isDirectory());
  } catch (error) {
    // A file that is not there is a deletion.
    return errorCode(error) === "EACCES";
  }
}

function tooLarge(): CueloopError {
  return new CueloopError("too_large", `The diff is larger than ${describeLimit("artifact")}.`, {
    hint: "Narrow it with paths (cueloop diff -- src), or add generated files to .gitignore.",
  });
}
