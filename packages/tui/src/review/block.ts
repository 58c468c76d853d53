/** One item with all that hangs under it, as rows. A row is styled only when it is asked for. */
import type { DiffLine } from "@cueloop/review";
import { clipStart } from "../text/cells.ts";
import { RULE } from "../text/frame.ts";
import { fit, plural, type Row, span, type Style, wrapText } from "../text/row.ts";
import type { Layout } from "./layout.ts";
import { marginRows } from "./margin-rows.ts";
import { matcher } from "./search.ts";
import type { Item, SheetFile } from "./sheet.ts";
import type { ReviewState } from "./state.ts";

export interface Block {
  height: number;
  row(index: number): Row;
  /** The first and last of the rows that hold the focused comment or the text box. */
  wanted?: [number, number];
}

const SIGNS = { added: "+", removed: "-", context: " " };
/** Wrapping a line longer than this is worth remembering: it is done again for every key. */
const LONG_LINE_CHARS = 2000;
const wrappedLines = new WeakMap<DiffLine, { width: number; parts: string[] }>();

export function blockAt(state: ReviewState, index: number, { width, height }: Layout): Block {
  const item = state.sheet.items[index];
  const { digits, isDiff } = state.sheet;
  const gutter = isDiff ? digits * 2 + 3 : digits + 2;
  const own =
    item?.kind === "line"
      ? lineBlock(state, index, item, gutter, width)
      : listed(plainRows(state, index, gutter, width));
  const margin = marginRows(state, index, width - gutter - 1, height);
  const first = margin.findIndex(({ wanted }) => wanted);
  return {
    height: own.height + margin.length,
    row: (at) =>
      at < own.height ? own.row(at) : [span(" ".repeat(gutter)), ...(margin[at - own.height]?.row ?? [])],
    wanted:
      first < 0 ? undefined : [own.height + first, own.height + margin.findLastIndex(({ wanted }) => wanted)],
  };
}

const listed = (rows: Row[]): Block => ({ height: rows.length, row: (index) => rows[index] ?? [] });

export function fileTitle(file: SheetFile, width: number): Row {
  const counts = [
    file.added > 0 && span(` +${file.added}`, "added"),
    file.removed > 0 && span(` −${file.removed}`, "removed"),
  ];
  const shown = counts.filter((count) => count !== false);
  const room = width - shown.reduce((sum, { text }) => sum + text.length, 1);
  return [
    span(clipStart(span(file.path).text, room), "strong"),
    ...(shown.length > 0 ? [span(" "), ...shown] : []),
  ];
}

function plainRows({ sheet, cursor }: ReviewState, index: number, gutter: number, width: number): Row[] {
  const item = sheet.items[index];
  if (item?.kind === "gap")
    return [[span(`${" ".repeat(gutter)}… ${plural(item.skipped, "unchanged line")}`, "faint")]];
  if (item?.kind === "no-lines") {
    const here = index === cursor;
    return [
      [span((here ? "›" : "").padEnd(gutter - 1), here && "cursor"), span(" no lines to show", "faint")],
    ];
  }
  if (item?.kind !== "title" || !sheet.isDiff) return [];
  const facts = item.file.facts.length > 0 ? wrapText(item.file.facts.join(", "), width - gutter) : [];
  return [
    ...(item.file === sheet.files[0] ? [] : [[]]),
    fit([span("── ", "frame"), ...fileTitle(item.file, width - 4), span(" ")], width, RULE),
    ...facts.map((text) => [span(" ".repeat(gutter) + text, "warning")]),
  ];
}

function lineBlock(
  state: ReviewState,
  index: number,
  item: Item & { kind: "line" },
  gutter: number,
  width: number,
): Block {
  const { line } = item;
  const { cursor, selectedFrom = cursor, sheet, query } = state;
  const parts = wrapLine(line, width - gutter - (sheet.isDiff ? 2 : 0));
  const marked = Math.min(cursor, selectedFrom) <= index && index <= Math.max(cursor, selectedFrom);
  const number = (value?: number) => String(value ?? "").padStart(sheet.digits);
  const numbers = sheet.isDiff ? `${number(line.oldLine)} ${number(line.newLine)}` : number(line.newLine);
  const heading = !sheet.isDiff && item.opensSection;
  const styles: Style[] = heading ? ["accent", "strong"] : line.kind === "context" ? [] : [line.kind];

  return {
    height: parts.length + (line.unterminated ? 1 : 0),
    row(at) {
      const text = parts[at];
      if (text === undefined) return [span(`${" ".repeat(gutter)}\\ no newline at end of file`, "faint")];
      const mark = index === cursor && at === 0 ? "›" : marked && index !== cursor ? "▌" : " ";
      const sign = sheet.isDiff ? `${at === 0 ? SIGNS[line.kind] : " "} ` : "";
      // A capturing split leaves the matches at the odd places.
      const pieces = query ? text.split(matcher(query)) : [text];
      return [
        span(mark + (at === 0 ? numbers : " ".repeat(numbers.length)), marked ? "cursor" : "faint"),
        span(` ${sign}`, ...styles),
        ...pieces.map((piece, place) => (place % 2 === 1 ? span(piece, "match") : span(piece, ...styles))),
      ];
    },
  };
}

function wrapLine(line: DiffLine, width: number): string[] {
  const known = wrappedLines.get(line);
  if (known?.width === width) return known.parts;
  const parts = wrapText(line.text, width);
  if (line.text.length > LONG_LINE_CHARS) wrappedLines.set(line, { width, parts });
  return parts;
}
