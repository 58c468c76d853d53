/** Finds the lines of a diff that a check's output names, as `path:line` or in the forms of tsc, Python and ESLint. */
import type { CheckNote } from "@cueloop/schema/internal";
import { baseName } from "../text/words.ts";

const MAX_NOTES = 100;
const MAX_LINE_CHARS = 500;

/** Follows a path: `:3`, `:3:7`, `(3,7)`, or `", line 3`. */
const LINE_AFTER_PATH = /^(?::(\d+)(?::\d+)?|\((\d+)(?:,\d+)?\)|", line (\d+))/;
/** ESLint prints a path on a line of its own, and then one of these for each problem. */
const LINE_UNDER_PATH = /^\s+(\d+):\d+\s+(\S.*)$/;
/** A place in a stack trace has no message after it, or only the name of a function. */
const NO_MESSAGE = /^(?:\W*|, in \S+)$/;
/** Matches a line that says what went wrong, which then stands for the places below it. */
const HEADLINE = /^\W*(?:\w*(?:error|exception)\b.*: +[^\s|]|not ok |fail(?:ed)? )/i;

/** `paths` are the files of the diff, and `root` is the folder that the check ran in. */
export function notesInOutput(
  { name: check, output }: { name: string; output: string },
  { paths, root }: { paths: readonly string[]; root: string },
): CheckNote[] {
  const known = new Map<string, string[]>();
  for (const path of paths) known.set(baseName(path), [...(known.get(baseName(path)) ?? []), path]);
  const relative = (written: string) => written.replace(/^file:\/\//, "").replace(`${root}/`, "");
  const notes = new Map<string, CheckNote>();
  let fileAbove: string | undefined;
  let headline = "";

  for (const whole of output.split("\n")) {
    const text = whole.slice(0, MAX_LINE_CHARS).toWellFormed();
    const [, lineUnder, problem = ""] = LINE_UNDER_PATH.exec(text) ?? [];
    const found =
      fileAbove !== undefined && lineUnder
        ? { path: fileAbove, line: Number(lineUnder), words: problem }
        : placeIn(text, (written) => fileNamed(relative(written), known));
    if (!lineUnder) fileAbove = fileNamed(relative(text.trim()), known);
    if (!found) {
      if (HEADLINE.test(text)) headline = text;
      continue;
    }
    const { path, line, words } = found;
    // Python prints the error below its trace, so the headline above is that of another failure.
    const above = /^\s*File "/.test(text) ? "" : headline;
    const said = (NO_MESSAGE.test(words) ? above || text : words).replace(/\s+/g, " ").trim();
    if (line > 0) notes.set(JSON.stringify([path, line, said]), { check, path, line, text: said });
    if (notes.size >= MAX_NOTES) break;
  }
  return [...notes.values()];
}

/** A tool in a package of a monorepo prints the path from that package, which counts if it fits only one file. */
function fileNamed(written: string, byName: Map<string, string[]>): string | undefined {
  const path = written.replace(/^\.\//, "");
  const known = byName.get(baseName(path)) ?? [];
  if (known.includes(path)) return path;
  if (!/^[^/].*\//.test(path)) return undefined;
  const [only, other] = known.filter((each) => each.endsWith(`/${path}`));
  return other === undefined ? only : undefined;
}

/** Returns the first place in the line that is in a file of the diff, with the words that follow it. */
function placeIn(text: string, fileOf: (written: string) => string | undefined) {
  for (const { index: end } of text.matchAll(/[:(]\d|", line \d/g)) {
    const [place = "", ...numbers] = LINE_AFTER_PATH.exec(text.slice(end)) ?? [];
    // A path may hold spaces, so each word before the number is tried as its start.
    const starts = [...text.slice(0, end).matchAll(/(?<=^|[\s("'[])\S/g)].map(({ index }) => index);
    for (const start of place ? starts : []) {
      const path = fileOf(text.slice(start, end));
      if (path === undefined) continue;
      const after = text.slice(end + place.length).replace(/^[\s:)-]+/, "");
      return { path, line: Number(numbers.find(Boolean)), words: after };
    }
  }
  return undefined;
}
