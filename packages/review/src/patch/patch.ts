/** A unified diff as files, hunks and numbered lines. */
import { CueloopError, errorMessage } from "@cueloop/schema";
import { checkSize } from "@cueloop/schema/internal";
import { parsePatch as parseSections, type StructuredPatch, structuredPatch } from "diff";

export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** As in the patch, each with its sign. `hunkLines` numbers them. */
  lines: string[];
}

export interface PatchFile {
  /** Its name after the change; for a deleted file, before. */
  path: string;
  /** Set for a rename or a copy. */
  oldPath?: string;
  status: "added" | "deleted" | "modified" | "renamed" | "copied";
  binary: boolean;
  submodule: boolean;
  oldMode?: string;
  newMode?: string;
  hunks: Hunk[];
  /** Its part of the patch. Two files with equal text make the same change. */
  text: string;
}

export interface DiffLine {
  kind: "context" | "added" | "removed";
  text: string;
  oldLine?: number;
  newLine?: number;
  /** The file ends here with no line feed. */
  unterminated?: true;
}

export const CONTEXT_LINES = 3;
/** Comparing costs the square of this. Texts that differ by more have been rewritten, not edited. */
export const MAX_EDITED_LINES = 2000;

const NO_FILE = "/dev/null";
/** The prefixes that git writes: `a/` and `b/`, or those of `diff.mnemonicPrefix`. */
const GIT_PREFIX = /^[abciow12]\//;

/** The files of a patch, or none if the text is not one. */
export function parsePatch(text: string): PatchFile[] {
  try {
    return readFiles(text);
  } catch {
    // A hunk does not match its header. `normalisePatch` says which.
    return [];
  }
}

/**
 * Takes a patch as a person hands it over and returns it as git would have written it: without colour
 * codes, and without the carriage returns of a Windows editor. Throws if it is no patch.
 */
export function normalisePatch(text: string, name: string): string {
  checkSize("artifact", name, text);
  const coloured = /^\x1b\[[\d;]*m(?:diff|---|@@) /m.test(text);
  const plain = coloured ? text.replace(/\x1b\[[\d;]*m/g, "") : text;
  const patch = withoutBlankEnd(
    /^(?:diff |@@ -)[^\r\n]*\r\n/m.test(plain) ? plain.replaceAll("\r\n", "\n") : plain,
  );
  const refuse = (cause: string, hint: string) => new CueloopError("bad_patch", `${name} ${cause}`, { hint });
  if (/^diff --(?:cc|combined) /m.test(patch)) {
    throw refuse("is the combined diff of a merge.", "Compare with one parent: cueloop diff REV^..REV");
  }
  // After a name that does end in a space, git and diff write a tab.
  if (/^--- .* \n\+\+\+ .* \n@@ -/m.test(patch)) {
    throw refuse(
      "has had spaces added to its lines, as in a copy from a terminal.",
      "Pipe it in: git diff | cueloop diff -",
    );
  }
  if (!isFromGit(patch) && /^Only in .+: /m.test(patch)) {
    throw refuse(
      'leaves out the files that were added or deleted, and says "Only in" for them.',
      "Make it again with diff -ruN.",
    );
  }
  let files: PatchFile[];
  try {
    files = readFiles(patch);
  } catch (error) {
    throw refuse(`is a damaged patch: ${errorMessage(error)}`, "Make it again with git diff or diff -u.");
  }
  if (files.length === 0) throw refuse("is not a patch.", "Make one with git diff or diff -u.");
  const twice = repeatedPath(files);
  if (twice !== undefined) {
    throw refuse(
      `changes ${twice} more than once, so its line numbers are ambiguous.`,
      "Review a series of commits as one change: cueloop diff A..B",
    );
  }
  return patch;
}

/** The most lines of context that a patch is likely to end with. */
const MAX_BLANK_CONTEXT = 10;

/** A paste can leave lines of spaces after a patch. Some of them may be the context of its last hunk. */
function withoutBlankEnd(patch: string): string {
  const body = patch.indexOf("\n", patch.trimEnd().length) + 1;
  const blanks = patch.slice(body).split(/(?<=\n)/);
  if (body === 0 || !/[ \t]/.test(blanks.join(""))) return patch;
  for (let kept = 0; kept <= Math.min(blanks.length, MAX_BLANK_CONTEXT); kept++) {
    const shorter = patch.slice(0, body) + blanks.slice(0, kept).join("");
    if (parsePatch(shorter).length > 0) return shorter;
  }
  return patch;
}

/** A file that changes its type is deleted and then added, which is still one change to each side. */
function repeatedPath(files: PatchFile[]): string | undefined {
  const earlier = new Map<string, PatchFile["status"]>();
  for (const { path, status } of files) {
    if (earlier.has(path) && (earlier.get(path) !== "deleted" || status !== "added")) return path;
    earlier.set(path, status);
  }
  return undefined;
}

export function hunkLines(hunk: Hunk): DiffLine[] {
  const lines: DiffLine[] = [];
  let oldLine = hunk.oldStart;
  let newLine = hunk.newStart;
  for (const line of hunk.lines) {
    const text = line.slice(1, line.endsWith("\r") ? -1 : undefined);
    const last = lines.at(-1);
    if (line[0] === "+") lines.push({ kind: "added", text, newLine: newLine++ });
    else if (line[0] === "-") lines.push({ kind: "removed", text, oldLine: oldLine++ });
    else if (line[0] !== "\\") lines.push({ kind: "context", text, oldLine: oldLine++, newLine: newLine++ });
    else if (last) last.unterminated = true;
  }
  return lines;
}

/** The hunks that turn one text into the other, or undefined if it has been rewritten. */
export function hunksBetween(before: string, after: string): Hunk[] | undefined {
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDITED_LINES };
  return structuredPatch("", "", before, after, undefined, undefined, options)?.hunks;
}

/** One hunk that removes all of one text and adds all of the other. */
export function rewritingHunk(before: string, after: string): Hunk {
  const [removal, addition] = [structuredPatch("", "", before, ""), structuredPatch("", "", "", after)];
  const [removed, added] = [removal.hunks[0], addition.hunks[0]];
  const lines = [...(removed?.lines ?? []), ...(added?.lines ?? [])];
  return {
    oldStart: 1,
    oldLines: removed?.oldLines ?? 0,
    newStart: 1,
    newLines: added?.newLines ?? 0,
    lines,
  };
}

export function formatHunks(hunks: readonly Hunk[]): string {
  // An empty range is named by the line before it.
  const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`;
  return hunks
    .map(({ oldStart, oldLines, newStart, newLines, lines }) => {
      return `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@\n${lines.join("\n")}\n`;
    })
    .join("");
}

/** The `---` and `+++` lines, quoted as git would read them. */
export function formatNames(oldName: string, newName: string): string {
  const quoted = (name: string) => (/["\\\t\n]/.test(name) ? JSON.stringify(name) : name);
  return `--- ${quoted(oldName)}\n+++ ${quoted(newName)}\n`;
}

const isFromGit = (text: string) => /^diff --git /m.test(text);

/** What `diff` wrote. It gives a changed binary file one line, with no header. */
function readPlainFiles(text: string): PatchFile[] {
  return text.split(/(?<=^|\n)(Binary files [^\n]+ differ)(?:\n|$)/).flatMap((part, index) => {
    if (index % 2 === 0) return parseSections(part).flatMap((file) => toFile(file, file, ""));
    // An "and" within the file's name is there on both sides.
    const words = part.slice("Binary files ".length, -" differ".length).split(" and ");
    const half = words.length >> 1;
    const [oldFileName, newFileName] = [words.slice(0, half).join(" and "), words.slice(half).join(" and ")];
    const file = { oldFileName, newFileName, oldHeader: "", newHeader: "", hunks: [], isBinary: true };
    return half === 0 ? [] : toFile(file, file, `${part}\n`);
  });
}

function readFiles(text: string): PatchFile[] {
  if (!isFromGit(text)) return readPlainFiles(text);
  return text.split(/(?<=\n)(?=diff --git )/).flatMap((section) => {
    const parsed = parseSections(section);
    if (!section.startsWith("diff --git ")) return parsed.flatMap((file) => toFile(file, file, ""));
    // Git's own header is the better source of names: `---` and `+++` lose a name's trailing space.
    const header = section.slice(0, section.indexOf("\n--- ") + 1 || undefined);
    const [named] = parseSections(header);
    const whole = parsed.length === 1 && section.endsWith("\n") ? section : undefined;
    return parsed.flatMap((file, index) =>
      index === 0
        ? toFile(file, named?.newFileName ? named : unprefixed(header, file), header, whole)
        : toFile(file, file, ""),
    );
  });
}

/** Under `diff.noprefix` the header holds one name twice, with nothing to mark where the second begins. */
function unprefixed(header: string, file: StructuredPatch): StructuredPatch {
  const names = header.slice("diff --git ".length, header.indexOf("\n"));
  const [first, second] = [names.slice(0, names.length >> 1), names.slice((names.length >> 1) + 1)];
  const same = first === second || withoutFolder(first) === withoutFolder(second);
  return same ? { ...file, oldFileName: first, newFileName: second } : file;
}

/** `diff -N` dates a file that is not there at the epoch. */
const isAbsent = (time = "") => Date.parse(time) === 0;

const withoutFolder = (name: string) => name.slice(name.indexOf("/") + 1);

function toFile(file: StructuredPatch, named: StructuredPatch, header: string, text?: string): PatchFile[] {
  const { oldFileName: oldName, newFileName: newName } = named;
  if (oldName === undefined || newName === undefined) {
    if (file.hunks.length > 0) throw new Error("A hunk has no --- and +++ lines before it");
    return [];
  }
  if (file.hunks.some((hunk) => Number.isNaN(hunk.oldStart)))
    throw new Error("A hunk's @@ line has no numbers");
  if (!header && file.hunks.length === 0) return [];

  const hasOwnPrefixes = oldName !== newName && withoutFolder(oldName) === withoutFolder(newName);
  const hasGitPrefixes =
    oldName !== newName && [oldName, newName].every((name) => name === NO_FILE || GIT_PREFIX.test(name));
  const strip = hasOwnPrefixes || hasGitPrefixes ? withoutFolder : (name: string) => name;
  const moved = file.isRename ? "renamed" : file.isCopy ? "copied" : undefined;
  const added = file.isCreate || oldName === NO_FILE || isAbsent(file.oldHeader) ? "added" : undefined;
  const deleted = file.isDelete || newName === NO_FILE || isAbsent(file.newHeader) ? "deleted" : undefined;
  const body = () =>
    file.hunks.length === 0
      ? ""
      : formatNames(added ? NO_FILE : oldName, deleted ? NO_FILE : newName) + formatHunks(file.hunks);
  return [
    {
      path: strip(newName === NO_FILE ? oldName : newName),
      oldPath: moved && strip(oldName),
      status: moved ?? added ?? deleted ?? "modified",
      binary: file.isBinary === true || header.includes("\nGIT binary patch\n"),
      submodule: /^(?:index|new file mode|deleted file mode) (?:\S+ )?160000$/m.test(header),
      oldMode: file.oldMode,
      newMode: file.newMode,
      hunks: file.hunks,
      text: text ?? header.replace(/[^\n]$/, "$&\n") + body(),
    },
  ];
}
