/** What a view returns: rows of styled text. Escape codes are added only when they are painted. */
import { printable, printableLine } from "@cueloop/schema";
import { cells, clip, expandTabs, NARROW, wrap } from "./cells.ts";

export type Style =
  | "frame"
  | "faint"
  | "strong"
  | "accent"
  | "added"
  | "removed"
  | "comment"
  | "warning"
  | "error"
  | "cursor"
  | "match"
  | "selected"
  | ("emphasis" | "link" | "struck")
  | ("addedLine" | "removedLine" | "addedWord" | "removedWord")
  | ("keyword" | "string" | "number" | "function" | "type" | "remark");

/** A later style overrides an earlier one. Equal lists share one array, since a screen keeps thousands of spans. */
export type Styles = readonly Style[];

export const PLAIN: Styles = [];
const longer = new Map<Styles, Partial<Record<Style, Styles>>>();

export function withStyle(styles: Styles, style: Style | false | undefined): Styles {
  if (!style) return styles;
  let known = longer.get(styles);
  if (!known) longer.set(styles, (known = {}));
  return (known[style] ??= [...styles, style]);
}

export interface Span {
  text: string;
  styles: Styles;
  /** The text cursor stands at the start of this span. */
  caret?: true;
}
export type Row = Span[];

export interface Size {
  cols: number;
  rows: number;
}

/** The only way to make a span, so no control code can reach the terminal through one. */
export function span(text: string, ...styles: (Style | false | undefined)[]): Span {
  return {
    text: NARROW.test(text) ? text : printableLine(text),
    styles: styles.reduce(withStyle, PLAIN),
  };
}

export const CARET: Span = { text: "", styles: PLAIN, caret: true };

export function rowCells(row: Row): number {
  return row.reduce((sum, { text }) => sum + cells(text), 0);
}

/** Makes a row exactly `width` cells wide, by clipping it or padding it with `filler`. */
export function fit(row: Row, width: number, filler: Span = span(" ")): Row {
  let left = width;
  const kept: Row = [];
  for (const part of row) {
    const size = cells(part.text);
    const text = size <= left ? part.text : clip(part.text, left);
    kept.push(size <= left ? part : { ...part, text });
    left -= size <= left ? size : cells(text);
    if (text !== part.text) break;
  }
  return [...kept, { ...filler, text: filler.text.repeat(Math.max(0, left)) }];
}

/** Makes one row with a part at each end. The left part is clipped if the two do not fit. */
export function spread(left: Row, right: Row, width: number, filler?: Span): Row {
  return fit([...fit(left, Math.max(0, width - rowCells(right)), filler), ...right], width);
}

/** Removes control codes from a text, and wraps it to `width` cells. */
export function wrapText(text: string, width: number): string[] {
  return printable(text)
    .split("\n")
    .flatMap((line) => wrap(expandTabs(line), Math.max(2, width)));
}
