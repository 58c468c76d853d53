/** Splits and parses a unified diff into files, hunks and numbered lines. */
import { parsePatch as parseUnifiedDiff, type StructuredPatch, structuredPatch } from "diff";
import { type Omission, quotePath, readOmissionNote } from "./omitted-files.ts";

export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** The lines as they are in the patch, each with its sign. `hunkLines` numbers them. */
  lines: string[];
}

export interface PatchFile {
  /** The file's path after the change. For a deleted file, it is the path before. */
  path: string;
  /** Set for a rename or a copy. */
  oldPath?: string;
  status: "added" | "deleted" | "modified" | "renamed" | "copied";
  binary: boolean;
  submodule: boolean;
  oldMode?: string;
  newMode?: string;
  /** Set when the patch names this file but does not show all of its changes. */
  omitted?: Omission;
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
/** The time to compare grows with the square of this number. Texts that differ by more lines count as rewritten. */
export const MAX_EDITED_LINES = 2000;

const NOT_IN_PATCH: Omission = { reason: "not-in-patch" };
const NO_FILE = "/dev/null";
/** The prefixes that git writes: `a/` and `b/`, or those of `diff.mnemonicPrefix`. */
const GIT_PREFIX = /^[abciow12]\//;

/** Returns the files of a patch, or an empty list when the text is not a patch. */
export function parsePatch(text: string): PatchFile[] {
  try {
    return parsePatchOrThrow(text);
  } catch {
    // A hunk does not match its header. `normalisePatch` says which.
    return [];
  }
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

/** Returns the hunks that turn one text into the other, or undefined when the text has been rewritten. */
export function hunksBetween(before: string, after: string): Hunk[] | undefined {
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDITED_LINES };
  return structuredPatch("", "", before, after, undefined, undefined, options)?.hunks;
}

/** Returns one hunk that removes all of one text and adds all of the other. */
export function rewritingHunk(before: string, after: string): Hunk {
  const removal = structuredPatch("", "", before, "");
  const addition = structuredPatch("", "", "", after);
  const removed = removal.hunks[0];
  const added = addition.hunks[0];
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

/** Formats the `---` and `+++` lines, quoted as git reads them. */
export function formatNames(oldName: string, newName: string): string {
  return `--- ${quotePath(oldName)}\n+++ ${quotePath(newName)}\n`;
}

/** One file of a patch, which is parsed only when `parsed` is first called. */
export interface PatchSection {
  path: string;
  oldPath?: string;
  /** Its part of the patch. Two sections with equal text make the same change. */
  text: string;
  parsed(): PatchFile;
}

/** Lists the files of a patch cheaply. Use it only on a patch that git wrote or `normalisePatch` checked. */
export function patchSections(patch: string): PatchSection[] {
  const parts = splitPatch(patch);
  return parts.flatMap((text, index): PatchSection[] => {
    const path = SIMPLE_GIT_HEADER.exec(text)?.[1];
    const holdsOneFile = !text.includes("\n+++ ", text.indexOf("\n+++ ") + 1);
    if (path === undefined || !holdsOneFile) {
      return parsePart(text, parts[index + 1]).map((file) => ({ ...file, parsed: () => file }));
    }
    let file: PatchFile | undefined;
    return [{ path, text, parsed: () => (file ??= parsePatch(text)[0] ?? namedFile(path, text)) }];
  });
}

/** Returns the files whose changes a patch does not show. It reads any patch, and parses as little as it can. */
export function omittedFiles(patch: string): (Omission & { path: string })[] {
  const parts = splitPatch(patch);
  return parts.flatMap((text, index) => {
    const isOrdinary =
      text.startsWith(GIT_HEADER) && !/\n(?:cueloop-omitted|\+Subproject commit) /.test(text);
    try {
      const files = isOrdinary ? [] : parsePart(text, parts[index + 1]);
      return files.flatMap(({ path, omitted }) => (omitted ? { path, ...omitted } : []));
    } catch {
      // A hunk does not match its header, so the text is reviewed as a document and nothing is hidden.
      return [];
    }
  });
}

export function parsePatchOrThrow(patch: string): PatchFile[] {
  return splitPatch(patch).flatMap((part, index, parts) => parsePart(part, parts[index + 1]));
}

const GIT_HEADER = "diff --git ";
/** A header that names one file twice, with nothing to unquote. */
const SIMPLE_GIT_HEADER = /^diff --git a\/([^"\r\n]+) b\/\1\n/;

/** The lines that git, diff, Mercurial and Subversion write in place of a file's hunks. */
const NOTICES = {
  submodule:
    /^Submodule (.+) (?:contains \w+ content|[0-9a-f]+\.{2,3}[0-9a-f]+(?: \([a-z ]+\))?:?)\n(?: {2}[<>] .*\n)*/,
  binaryPair: /^Binary files (.+ and .+) differ(?:\n|$)/,
  binary: /^(?:Binary file (.+) has changed|Index: (.+)\n=+\nCannot display: .*)\n/,
  pair: /^(?:(?:Files|Symbolic links) (.+ and .+) differ|Common subdirectories: (.+ and .+))\n/,
  single: /^(?:\* Unmerged path (.+)|File .+ while file (.+) is an? [a-z ]+)\n/,
};
const PART_START =
  /\n(?=diff --git |Submodule |Binary files? |Index: .+\n=+\nCannot display: |Files |Symbolic links |Common subdirectories: |\* Unmerged path |File .+ while file )/g;

/** Cuts a patch before each git header and each notice. No line of a hunk can start as those do. */
function splitPatch(patch: string): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const { index } of patch.matchAll(PART_START)) {
    // In a section from git, this line ends the header of a binary file.
    if (patch.startsWith(GIT_HEADER, start) && patch.startsWith("Binary files ", index + 1)) {
      if (!/\n(?:@@|Binary files) /.test(patch.slice(start, index))) continue;
    }
    parts.push(patch.slice(start, index + 1));
    start = index + 1;
  }
  return [...parts, patch.slice(start)];
}

function parsePart(part: string, nextPart = ""): PatchFile[] {
  if (part.startsWith(GIT_HEADER)) return parseGitSection(part);
  const notice = readNotice(part, nextPart);
  const files = parseUnifiedDiff(part.slice(notice?.text.length)).flatMap((file) => toFile(file, file, ""));
  return notice ? [notice, ...files] : files;
}

function parseGitSection(section: string): PatchFile[] {
  const parsed = parseUnifiedDiff(section);
  // Git's own header is the better source of names: `---` and `+++` lose a name's trailing space.
  const header = section.slice(0, section.indexOf("\n--- ") + 1 || undefined);
  const [named] = parseUnifiedDiff(header);
  const whole = parsed.length === 1 && section.endsWith("\n") ? section : undefined;
  return parsed.flatMap((file, index) =>
    index === 0
      ? toFile(file, named?.newFileName ? named : unprefixed(header, file), header, whole)
      : toFile(file, file, ""),
  );
}

/** Returns the file that a notice at the start of `part` stands for, or undefined when there is no such notice. */
function readNotice(part: string, nextPart: string): PatchFile | undefined {
  const omitted = NOT_IN_PATCH;
  for (const [kind, pattern] of Object.entries(NOTICES)) {
    const [line, ...groups] = pattern.exec(part) ?? [];
    const name = groups.find(Boolean);
    if (line === undefined || name === undefined) continue;
    const text = line.replace(/[^\n]$/, "$&\n");
    if (kind === "single") return { ...namedFile(name, text), omitted };
    if (kind === "binary") return { ...namedFile(name, text), binary: true };
    if (kind === "pair") return { ...namedPair(name, text), omitted };
    if (kind === "binaryPair") return { ...namedPair(name, text), binary: true };
    // Git can write several notices for one submodule. The last one stands for them all.
    if (NOTICES.submodule.exec(nextPart)?.[1] === name) return undefined;
    // With `--submodule=diff`, the submodule's own files follow.
    const isShown = nextPart.startsWith(GIT_HEADER) && parsePatch(nextPart)[0]?.path.startsWith(`${name}/`);
    return { ...namedFile(name, text), submodule: true, ...(!isShown && { omitted }) };
  }
  return undefined;
}

function namedFile(path: string, text: string): PatchFile {
  return { path, status: "modified", binary: false, submodule: false, hunks: [], text };
}

/** `names` is `OLD and NEW`. An "and" within the file's name is there on both sides. */
function namedPair(names: string, text: string): PatchFile {
  const words = names.split(" and ");
  const half = words.length >> 1;
  const oldFileName = words.slice(0, half).join(" and ");
  const newFileName = words.slice(half).join(" and ");
  const file = { oldFileName, newFileName, oldHeader: "", newHeader: "", hunks: [] };
  return toFile(file, file, text)[0] ?? namedFile(newFileName, text);
}

/** Under `diff.noprefix` the header holds one name twice, with nothing to mark where the second begins. */
function unprefixed(header: string, file: StructuredPatch): StructuredPatch {
  const names = header.slice("diff --git ".length, header.indexOf("\n"));
  const first = names.slice(0, names.length >> 1);
  const second = names.slice((names.length >> 1) + 1);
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
  const submodule = /^(?:index|new file mode|deleted file mode) (?:\S+ )?160000$/m.test(header);
  const isDirty =
    submodule && file.hunks.some(({ lines }) => lines.some((line) => /^\+.*-dirty$/.test(line)));
  const note = readOmissionNote(header);
  const omitted = note?.omitted ?? (isDirty ? NOT_IN_PATCH : undefined);
  return [
    {
      path: strip(newName === NO_FILE ? oldName : newName),
      oldPath: moved && strip(oldName),
      status: moved ?? added ?? deleted ?? note?.status ?? "modified",
      binary: file.isBinary === true || header.includes("\nGIT binary patch\n"),
      submodule,
      ...(omitted && { omitted }),
      oldMode: file.oldMode,
      newMode: file.newMode,
      hunks: file.hunks,
      text: text ?? header.replace(/[^\n]$/, "$&\n") + body(),
    },
  ];
}
