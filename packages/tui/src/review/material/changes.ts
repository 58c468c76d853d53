/** Looks inside a change: which line replaced which, which words differ, and whether only whitespace does. */
import { tokens } from "../../text/cells.ts";
import type { Mark } from "../../text/styled.ts";
import { compare } from "./compare.ts";
import { type Line, spareFarLines } from "./material.ts";

/** How far ahead a line's counterpart is looked for. */
const LOOK_AHEAD_LINES = 8;
const MAX_COMPARED_CHARS = 2000;
/** Where less than this share of two lines is the same, marking words would only add noise. */
const MIN_SHARED = 0.4;

const isOld = ({ kind, edit }: Line) => kind === "removed" || edit === "cut";
const isNew = (line: Line) => line.kind === "added" && !isOld(line);

/** Each unchanged line alone, and each change as its old lines and its new. */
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

function likeness(one: Line | undefined, other: Line | undefined): number {
  const [a = "", b = ""] = [one?.text.trim(), other?.text.trim()];
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return (head + tail) / Math.max(1, a.length, b.length);
}

/** Sets each line of the shorter side beside the nearby line of the longer that is most like it. */
export function align(old: Line[], fresh: Line[]): [old: Line | undefined, fresh: Line | undefined][] {
  if (old.length > fresh.length) return align(fresh, old).map(([a, b]) => [b, a]);
  const rows: [Line | undefined, Line | undefined][] = [];
  let next = 0;
  old.forEach((line, index) => {
    const surplus = Math.min(LOOK_AHEAD_LINES, fresh.length - next - (old.length - index));
    let [skip, best] = [0, Math.max(MIN_SHARED, surplus > 0 ? likeness(line, fresh[next]) : 0)];
    for (let ahead = 1; ahead <= surplus; ahead++) {
      const score = likeness(line, fresh[next + ahead]);
      if (score > best) [skip, best] = [ahead, score];
    }
    for (; skip > 0; skip--) rows.push([undefined, fresh[next++]]);
    rows.push([line, fresh[next++]]);
  });
  while (next < fresh.length) rows.push([undefined, fresh[next++]]);
  return rows;
}

/** The parts of `own` that its counterpart lacks. */
export function changedWords(own: string, other: string, style: "addedWord" | "removedWord"): Mark[] {
  if (own.length + other.length > MAX_COMPARED_CHARS) return [];
  const [mine, theirs] = [tokens(own), tokens(other)];
  // Both lines of a pair must be judged by one and the same comparison.
  const pairings =
    style === "removedWord" ? compare(mine, theirs) : compare(theirs, mine).map(([a, b]) => [b, a]);
  const marks: Mark[] = [];
  let [offset, shared] = [0, 0];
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

const quietened = new WeakMap<Line[], Line[]>();

/** A line whose replacement differs only in whitespace becomes an unchanged one. */
export function ignoringWhitespace(lines: Line[]): Line[] {
  const squeezed = (side: Line[]) => side.map(({ text }) => text.replace(/\s+/g, ""));
  const known =
    quietened.get(lines) ??
    spareFarLines(
      [...runsOf(lines)].flatMap((run) => {
        if ("kind" in run) return run;
        let at = run.old[0]?.at ?? 0;
        return compare(squeezed(run.old), squeezed(run.fresh)).flatMap(([from, to]): Line | [] => {
          const [was, is] = [run.old[from ?? -1], run.fresh[to ?? -1]];
          if (!is) return was ? { ...was, at } : [];
          at = is.at + 1;
          return was ? { ...is, kind: "context", oldLine: was.oldLine, baseLine: was.baseLine } : is;
        });
      }),
    );
  quietened.set(lines, known);
  return known;
}
