/** Has git write a patch in one fixed format, whatever the user's diff settings are. */
import { patchSections, quotePath } from "@cueloop/review/internal";
import { CueloopError, errorCode } from "@cueloop/schema";
import { checkSize, decodeBytes, describeLimit, LIMITS } from "@cueloop/schema/internal";
import { git } from "../run/run-git.ts";
import type { ChangedFile } from "./changed-files.ts";
import type { Scratch } from "./scratch.ts";

/** The names of the binaries go on a command line, which has a limit. */
const MAX_BINARIES = 500;
/** Finding edited moves is quadratic in the files added and deleted. Exact moves are always found. */
const MAX_RENAME_CANDIDATES = 1_000;

/** The least is more than a screen. A file beyond the most would take about as long to show as the whole diff. */
const FIRST_FILES_BYTES = { min: 12 * 1024, max: 256 * 1024 };

const FORMAT = [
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
  // The changes inside a submodule are captured separately, so only a move to another commit is shown here.
  "--ignore-submodules=dirty",
  // A path in conflict has nothing staged, and git's note on it is not patch syntax.
  "--diff-filter=u",
];

/** `command` is a `git diff-*` command. Every path in the patch starts with `prefix`, which is a submodule's folder. */
export async function readPatch(
  scratch: Scratch,
  command: string[],
  paths: string[],
  prefix: string,
): Promise<string> {
  const args = [
    ...command,
    ...FORMAT,
    `--src-prefix=a/${prefix}`,
    `--dst-prefix=b/${prefix}`,
    "--",
    ...paths,
  ];
  let { onFirstFiles } = scratch;
  function onOutput(chunks: readonly Buffer[]): void {
    const files = onFirstFiles && firstFilesOf(chunks);
    if (!files) return;
    onFirstFiles?.(files);
    onFirstFiles = undefined;
  }
  const limit = { bytes: LIMITS.artifact.max, error: tooLarge };
  const patch = decodeBytes(await git(scratch, args, { limit, onOutput }));
  if (patch !== "" && patch.length < FIRST_FILES_BYTES.max) onFirstFiles?.(patch);
  checkSize("artifact", "The diff", patch);
  return prefix === "" ? patch : withPrefixedRenames(patch, prefix);
}

/** Returns the whole files that fill the first screens, once git has written that many. */
function firstFilesOf(chunks: readonly Buffer[]): string | undefined {
  const bytes = chunks.reduce((sum, { length }) => sum + length, 0);
  if (bytes - (chunks.at(-1)?.length ?? 0) > FIRST_FILES_BYTES.max) return undefined;
  const start = Buffer.concat(chunks);
  const end = start.indexOf("\ndiff --git ", FIRST_FILES_BYTES.min);
  return end < 0 ? undefined : decodeBytes(start.subarray(0, end + 1));
}

/** Git leaves the prefix out of the `rename from` and `rename to` lines. */
function withPrefixedRenames(patch: string, prefix: string): string {
  const unquoted = (name: string) => (name.startsWith('"') ? name.slice(1, -1) : name);
  return patch.replace(/(?<=\nrename (?:from|to) )[^\n]+/g, (name) => {
    const joined = unquoted(quotePath(prefix)) + unquoted(name);
    return joined === prefix + name ? joined : `"${joined}"`;
  });
}

/** Returns the lines of a section that come before its hunks or its binary data. */
export function headerOf(section: string): string {
  return section.slice(0, /\n(?:@@ |Binary files |GIT binary patch\n)/.exec(section)?.index);
}

export const isBinary = (section: string) =>
  /^\n(?:Binary files |GIT binary patch\n)/.test(section.slice(headerOf(section).length));

/**
 * Adds the bytes of small binaries to a patch of the work tree. `git apply` finds a committed or staged binary by
 * its id, but one that is only in the work tree must be in the patch.
 */
export async function withBinaryData(
  scratch: Scratch,
  command: string[],
  { patch, files, prefix }: { patch: string; files: ChangedFile[]; prefix: string },
): Promise<string> {
  if (!patch.includes("\nBinary files ")) return patch;
  const byPath = new Map(files.map((file) => [prefix + file.path, file]));
  const sections = patchSections(patch);
  let total = 0;
  const small = sections
    .filter(({ text }) => isBinary(text))
    .slice(0, MAX_BINARIES)
    .filter(({ path }) => {
      const file = byPath.get(path);
      if (!file || file.status === "deleted" || file.newBytes > LIMITS.binary.max) return false;
      total += file.newBytes;
      return total <= LIMITS.binaries.max;
    });
  if (small.length === 0) return patch;
  const names = small
    .flatMap(({ path, oldPath }) => [path, oldPath ?? path])
    .map((name) => `:(literal)${name.slice(prefix.length)}`);
  const withData = await readPatch(scratch, [...command, "--binary"], names, prefix).catch(
    (error: unknown) => {
      // The file that a small binary replaces can be of any size.
      if (errorCode(error) === "too_large") return "";
      throw error;
    },
  );
  const byHeader = new Map(patchSections(withData).map(({ text }) => [headerOf(text), text]));
  const joined = sections.map(({ text }) => byHeader.get(headerOf(text)) ?? text).join("");
  return joined.length > LIMITS.artifact.max ? patch : joined;
}

function tooLarge(): CueloopError {
  return new CueloopError("too_large", `The diff is larger than ${describeLimit("artifact")}.`);
}
