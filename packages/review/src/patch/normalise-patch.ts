/** Checks and repairs a patch that a person hands over. */
import { CueloopError, errorMessage } from "@cueloop/schema";
import { checkSize } from "@cueloop/schema/internal";
import { parsePatch, parsePatchOrThrow, type PatchFile } from "./patch.ts";

/** What `diff`, BSD's `diff`, Mercurial and Subversion write after a file's name and a tab. */
const TIMESTAMP = [
  String.raw`\d{4}-\d\d-\d\d \d\d:\d\d(?::\d\d(?:\.\d+)?)?(?: (?:[-+]\d\d:?\d\d|[A-Z]{1,5}))?`,
  String.raw`[A-Z][a-z]{2} [A-Z][a-z]{2} +\d\d? \d\d:\d\d:\d\d \d{4}(?: [-+]\d{4})?`,
  String.raw`\((?:revision \d+|working copy|nonexistent)\)`,
].join("|");
const SPACES_BEFORE_TIMESTAMP = new RegExp(`(?<! ) +(?=(?:${TIMESTAMP})$)`);

/**
 * Takes a patch as a person hands it over and returns it as git would have written it: without colour
 * codes, and without the carriage returns of a Windows editor. Throws if it is no patch.
 */
export function normalisePatch(text: string, name: string): string {
  checkSize("artifact", name, text);
  const coloured = /^\x1b\[[\d;]*m(?:diff|---|@@) /m.test(text);
  const plain = coloured ? text.replace(/\x1b\[[\d;]*m/g, "") : text;
  const hasWindowsLineEnds = /^(?:diff |@@ -)[^\r\n]*\r\n/m.test(plain);
  const patch = withHeaderTabs(withoutBlankEnd(hasWindowsLineEnds ? plain.replaceAll("\r\n", "\n") : plain));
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
  if (!/^diff --git /m.test(patch) && /^Only in .+: /m.test(patch)) {
    throw refuse(
      'leaves out the files that were added or deleted, and says "Only in" for them.',
      "Make it again with diff -ruN.",
    );
  }
  let files: PatchFile[];
  try {
    files = parsePatchOrThrow(patch);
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

/** A terminal or an editor can turn the tab after a file's name into spaces. This puts the tab back. */
function withHeaderTabs(patch: string): string {
  const restore = (line: string) =>
    line.includes("\t") ? line : line.replace(SPACES_BEFORE_TIMESTAMP, "\t");
  return patch.replace(/^--- .*\n\+\+\+ .*(?=\n@@ -)/gm, (lines, offset: number) => {
    // Git writes no timestamps, so in its sections such words belong to the name.
    const previousLine = patch.slice(patch.lastIndexOf("\n", offset - 2) + 1, offset);
    return /^(?:index|diff --git) /.test(previousLine) ? lines : lines.split("\n").map(restore).join("\n");
  });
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

/**
 * Returns a path that the patch changes twice. A file that changes its type is deleted and then added, which counts as
 * once.
 */
function repeatedPath(files: PatchFile[]): string | undefined {
  const earlier = new Map<string, PatchFile["status"]>();
  for (const { path, status, omitted } of files) {
    if (omitted) continue;
    if (earlier.has(path) && (earlier.get(path) !== "deleted" || status !== "added")) return path;
    earlier.set(path, status);
  }
  return undefined;
}
