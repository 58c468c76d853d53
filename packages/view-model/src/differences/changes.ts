/** Looks inside a change: which line replaced which, which words differ, and whether only whitespace does. */
import { collapseFarLines, type Line } from "../content/content.ts";
import type { TextMark } from "../text/marks.ts";
import { tokens } from "../text/tokens.ts";
import { compare } from "@cueloop/review/internal";

/** Aligning a change costs its old lines times its new lines. Above this, the lines are simply paired in order. */
const MAX_ALIGNED_PAIRS = 4000;
/** Two lines must share more than this many characters, since a lone bracket does not make them similar. */
const MIN_SIMILAR_CHARS = 3;
const MAX_COMPARED_CHARS = 2000;
/** Where less than this share of two lines is the same, marking words would only add noise. */
const MIN_SHARED = 0.4;

const isOld = ({ kind, edit }: Line) => kind === "removed" || edit === "cut";
const isNew = (line: Line) => line.kind === "added" && !isOld(line);

/** Yields each unchanged line by itself, and each change as its old lines and its new lines. */
export function* runsOf(lines: readonly Line[]): Generator<Line | { old: Line[]; fresh: Line[] }> {
  for (let index = 0, line; (line = lines[index]);) {
    const take = (test: (next: Line) => boolean) => {
      const run: Line[] = [];
      for (
        let next;
        (next = lines[index]) &&
        test(next) &&
        next.at - (lines[index - 1]?.at ?? 0) <= (run.length > 0 ? 1 : Infinity);
        index++
      )
        run.push(next);
      return run;
    };
    if (isOld(line) || isNew(line)) {
      const old = take(isOld);
      const adjoins = (lines[index]?.at ?? 0) - (old.at(-1)?.at ?? Infinity) <= 1;
      yield { old, fresh: adjoins ? take(isNew) : [] };
    } else yield lines[index++] ?? line;
  }
}

/** Counts the characters that two lines share at their ends. Returns 0 if one is hardly an edit of the other. */
function similarity(a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < most && a.charCodeAt(head) === b.charCodeAt(head)) head++;
  while (head + tail < most && a.charCodeAt(a.length - 1 - tail) === b.charCodeAt(b.length - 1 - tail))
    tail++;
  return head + tail > MIN_SIMILAR_CHARS && head + tail >= MIN_SHARED * Math.max(a.length, b.length)
    ? head + tail
    : 0;
}

/** Returns the indexes of the pairs of lines, in order, that have the most in common. */
function similarLines(old: Line[], fresh: Line[]): [number, number][] {
  const pairs = old.length * fresh.length;
  if (pairs < 2 || pairs > MAX_ALIGNED_PAIRS) return [];
  const trimmed = (side: Line[]) => side.map(({ text }) => text.trim());
  const left = trimmed(old);
  const right = trimmed(fresh);
  const stride = fresh.length + 1;
  const scores = new Uint32Array((old.length + 1) * stride);
  const best = (i: number, j: number) => scores[i * stride + j] ?? 0;
  const gains = left.map((a) => right.map((b) => similarity(a, b)));
  const gain = (i: number, j: number) => gains[i]?.[j] ?? 0;
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = fresh.length - 1; j >= 0; j--)
      scores[i * stride + j] = Math.max(best(i + 1, j), best(i, j + 1), best(i + 1, j + 1) + gain(i, j));
  }
  const found: [number, number][] = [];
  for (let i = 0, j = 0; best(i, j) > 0;) {
    if (gain(i, j) > 0 && best(i, j) === best(i + 1, j + 1) + gain(i, j)) found.push([i++, j++]);
    else if (best(i, j) === best(i + 1, j)) i++;
    else j++;
  }
  return found;
}

/** Pairs the lines that are similar, and then pairs the lines between them in order. */
export function align(old: Line[], fresh: Line[]): [old: Line | undefined, fresh: Line | undefined][] {
  const rows: [Line | undefined, Line | undefined][] = [];
  let i = 0;
  let j = 0;
  const passTo = (endOld: number, endFresh: number) => {
    while (i < endOld || j < endFresh)
      rows.push([i < endOld ? old[i++] : undefined, j < endFresh ? fresh[j++] : undefined]);
  };
  for (const [atOld, atFresh] of similarLines(old, fresh)) {
    passTo(atOld, atFresh);
    passTo(atOld + 1, atFresh + 1);
  }
  passTo(old.length, fresh.length);
  return rows;
}

/** Marks the words of `own` that `other` lacks. */
export function changedWords(own: string, other: string, style: "addedWord" | "removedWord"): TextMark[] {
  if (own.length + other.length > MAX_COMPARED_CHARS) return [];
  const mine = tokens(own);
  const theirs = tokens(other);
  // Both lines of a pair must be judged by one and the same comparison.
  const pairings =
    style === "removedWord" ? compare(mine, theirs) : compare(theirs, mine).map(([a, b]) => [b, a]);
  const marks: TextMark[] = [];
  let offset = 0;
  let shared = 0;
  for (const [index, counterpart] of pairings) {
    const token = mine[index ?? -1] ?? "";
    const last = marks.at(-1);
    if (counterpart !== undefined) shared += token.trim().length;
    else if (last && own.slice(last[1], offset).trim() === "") last[1] = offset + token.length;
    else marks.push([offset, offset + token.length, style]);
    offset += token.length;
  }
  const size = (text: string) => text.replace(/\s/g, "").length;
  return 2 * shared >= MIN_SHARED * (size(own) + size(other)) ? marks : [];
}

const withoutWhitespaceChanges = new WeakMap<Line[], Line[]>();

/** A line whose replacement differs only in whitespace becomes an unchanged one. */
export function ignoringWhitespace(lines: Line[]): Line[] {
  const squeezed = (side: Line[]) => side.map(({ text }) => text.replace(/\s+/g, ""));
  const known =
    withoutWhitespaceChanges.get(lines) ??
    collapseFarLines(
      [...runsOf(lines)].flatMap((run) => {
        if ("kind" in run) return run;
        let at = run.old[0]?.at ?? 0;
        return compare(squeezed(run.old), squeezed(run.fresh)).flatMap(([from, to]): Line | [] => {
          const was = run.old[from ?? -1];
          const is = run.fresh[to ?? -1];
          if (!is) return was ? { ...was, at } : [];
          at = is.at + 1;
          return was ? { ...is, kind: "context", oldLine: was.oldLine, baseLine: was.baseLine } : is;
        });
      }),
    );
  withoutWhitespaceChanges.set(lines, known);
  return known;
}

/** Returns each old line that a new one has taken the place of, with that new line. */
export function replacedLines(lines: readonly Line[]): [old: Line, fresh: Line][] {
  return [...runsOf(lines)]
    .flatMap((run) => ("kind" in run ? [] : align(run.old, run.fresh)))
    .flatMap(([old, fresh]): [Line, Line][] => (old && fresh ? [[old, fresh]] : []));
}
