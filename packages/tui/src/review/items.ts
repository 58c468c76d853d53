/** One file as a list of items: which lines show, which stand side by side, and what hangs under each. */
import { isRejected, rejectionAt } from "@cueloop/review";
import type { Rejection } from "@cueloop/schema";
import { plural } from "../text/row.ts";
import { continuesParagraph, flowed } from "./flow.ts";
import { nameFolds } from "./fold-names.ts";
import { type Margin, marginIn, place } from "./margins.ts";
import { align, ignoringWhitespace, runsOf } from "./material/changes.ts";
import {
  CONTEXT_LINES,
  isChange,
  type Line,
  type Material,
  type MaterialFile,
  once,
} from "./material/material.ts";

/** Lines of the new side, both ends included. */
export type Range = [from: number, to: number];

export interface LineItem {
  kind: "line";
  line: Line;
  /** The line that it replaces, or that replaces it. */
  twin?: Line;
  /** The twin is drawn on the same row, on the old side. */
  paired?: boolean;
  /** The lines of a paragraph that `line` joins. */
  joins?: Line[];
  /** It begins a hunk, or a document's section. */
  opens?: boolean;
}

export type Item =
  /** Comments that have no line hang from the title. */
  | { kind: "title" }
  /** Stands in for lines: the file has none, or is folded. */
  | { kind: "note"; text: string }
  /** `name` is the first line of the function that goes on below it. */
  | { kind: "gap"; range: Range; name?: string }
  | LineItem;

export interface Laid {
  items: Item[];
  /** By an index into `items`. */
  margins: Map<number, Margin>;
  /** All that are known, shown or not. */
  lines: Line[];
  /** The width of the largest line number. */
  digits: number;
  added: number;
  removed: number;
  split: boolean;
  folded: boolean;
  /** The whole file is needed, to show a comment on its line. */
  lacksLines: boolean;
}

export interface Choices {
  split: boolean;
  /** For a rendered document, the cells that a line with its numbers has. */
  flowWidth?: number;
  whitespace: boolean;
  /** Set if the person has folded or unfolded it. */
  folded?: boolean;
  viewed: boolean;
  opened: readonly Range[];
}

/** Shown above and below the lines of a comment. */
const COMMENT_CONTEXT_LINES = 2;

export function layOut(file: MaterialFile, said: Margin, material: Material, choices: Choices): Laid {
  const body = file.body();
  const count = (kind: Line["kind"]) => body.lines.filter((line) => line.kind === kind && !line.edit).length;
  const [added, removed] = [count("added"), count("removed")];
  const lines = choices.whitespace || !material.isDiff ? body.lines : ignoringWhitespace(body.lines);
  const { byLine, lacksLines } = place(lines, said, material.scope);
  const discussed = [...byLine].flatMap(([line, { comments }]): Range[] => {
    const heights = comments.map(
      ({ root: { location: at } }) => (at?.endLine ?? 0) - (at?.endLine ? (at.line ?? 0) : 0),
    );
    return line
      ? [[line.at - Math.max(0, ...heights) - COMMENT_CONTEXT_LINES, line.at + COMMENT_CONTEXT_LINES]]
      : [];
  });
  const folded =
    choices.folded ?? (choices.viewed || (body.foldedAs !== undefined && discussed.length === 0));
  const split = choices.split && material.isDiff && added > 0 && removed + count("context") > 0;

  const wanted = [...choices.opened, ...discussed];
  const shown = folded
    ? []
    : lines.filter(({ spare, at }) => !spare || wanted.some(([from, to]) => from <= at && at <= to));
  const highest = lines.reduce((most, { oldLine = 0, newLine = 0 }) => Math.max(most, oldLine, newLine), 0);
  const digits = Math.max(2, String(highest).length);
  const listed = itemsOf(shown, lines.findLast(({ newLine }) => newLine)?.at ?? 0, split, material);
  const named = material.isDiff ? nameFolds(listed, lines, file) : listed;
  const items: Item[] = [
    { kind: "title" },
    ...(choices.flowWidth ? flowing(listed, choices.flowWidth - digits - 4) : named),
  ];
  if (shown.length === 0) {
    const reason = choices.folded === undefined ? `${choices.viewed ? "viewed" : body.foldedAs}, ` : "";
    const unfolded = added + removed > 0 ? "only whitespace changed" : "no lines to show";
    items.push({
      kind: "note",
      text:
        folded && added + removed > 0
          ? `${reason}${plural(added + removed, "changed line")} folded`
          : unfolded,
    });
  }

  const margins = new Map<number, Margin>();
  const places = once(() => {
    const found = new Map<Line, number>();
    items.forEach((item, index) => linesOf(item).forEach((line) => found.set(line, index)));
    return found;
  });
  for (const [line, { comments, drafts }] of byLine) {
    const margin = marginIn(margins, (line && places().get(line)) ?? 0);
    margin.comments.push(...comments);
    margin.drafts.push(...drafts);
  }
  return {
    items,
    margins,
    lines,
    digits,
    added,
    removed,
    split,
    folded,
    lacksLines: lacksLines && !body.whole && !folded,
  };
}

export function linesOf(item: Item | undefined): Line[] {
  if (item?.kind !== "line") return [];
  return item.joins ?? (item.paired && item.twin ? [item.twin, item.line] : [item.line]);
}

function flowing(items: Item[], width: number): Item[] {
  const runs: [Item, ...Item[]][] = [];
  const alone = (item: Item | undefined) => (item?.kind === "line" && !item.twin ? item.line : undefined);
  for (const item of items) {
    const [line, above] = [alone(item), alone(runs.at(-1)?.at(-1))];
    if (line && above && continuesParagraph(line, above)) runs.at(-1)?.push(item);
    else runs.push([item]);
  }
  return runs.flatMap((run): Item[] => {
    const joins = run.flatMap(linesOf);
    const line = flowed(joins, width);
    return line ? [{ ...run[0], kind: "line", line, joins }] : run;
  });
}

function itemsOf(shown: Line[], lastKnown: number, split: boolean, material: Material): Item[] {
  const items: Item[] = [];
  const headings = new Set(material.scope.type === "since" ? [] : material.headings.map(({ line }) => line));
  let [next, lastChange] = [1, -Infinity];
  const add = (item: LineItem) => {
    const { line } = item;
    if (line.at > next) items.push({ kind: "gap", range: [next, line.at - 1] });
    item.opens = isChange(line) ? line.at - lastChange > 2 * CONTEXT_LINES : headings.has(line.at);
    next = Math.max(next, line.newLine === undefined ? line.at : line.at + 1);
    if (isChange(line)) lastChange = next;
    items.push(item);
  };
  for (const run of runsOf(shown)) {
    if ("kind" in run) {
      add({ kind: "line", line: run });
      continue;
    }
    const rows = align(run.old, run.fresh);
    if (!split) for (const [line, twin] of rows) if (line) add({ kind: "line", line, twin });
    for (const [twin, line] of rows) {
      if (line) add({ kind: "line", line, twin, paired: split });
      else if (split && twin) add({ kind: "line", line: twin });
    }
  }
  if (shown.length > 0 && lastKnown >= next) items.push({ kind: "gap", range: [next, lastKnown] });
  return items;
}

/** The lines of the hunks in which the reviewer has rejected something. */
export function rejectedRanges(file: MaterialFile, curation: readonly Rejection[]): Range[] {
  return curation.flatMap((rejection): Range[] => {
    const hunk = rejection.path === file.path ? file.patch?.().hunks[rejection.hunkIndex] : undefined;
    return hunk ? [[hunk.newStart, hunk.newStart + hunk.newLines - 1]] : [];
  });
}

/** Whether the reviewer has cut this line, or rejected the change that it is part of. */
export function isStruck(
  file: MaterialFile | undefined,
  line: Line | undefined,
  curation: readonly Rejection[],
): boolean {
  if (line?.edit) return line.edit === "cut";
  // Between rounds, a rejected line that is still there is a context line.
  if (!file?.patch || !curation.some(({ path }) => path === file.path)) return false;
  const numbers = line?.kind === "removed" ? { oldLine: line.baseLine } : { newLine: line?.newLine };
  const change = rejectionAt(file.patch(), numbers);
  return change !== undefined && (!line || change.changeIndex !== undefined) && isRejected(curation, change);
}
