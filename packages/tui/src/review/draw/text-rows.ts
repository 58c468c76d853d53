/** The text of one line as rows: coloured, marked, and wrapped or scrolled to a width. */
import {
  changedWords,
  isOverlong,
  type Line,
  LINE_PAGE_CHARS,
  type MarkdownForm,
  type MarkdownLine,
  type Table,
} from "@cueloop/view-model/internal";
import { keyFor, matcher, type ReviewState } from "@cueloop/view-model/internal/screen";
import { cells } from "../../text/cells.ts";
import { RULE } from "../../text/frame.ts";
import { fit, type Row, rowCells, span, type Style } from "../../text/row.ts";
import { type Mark, scrollRow, type Styled, styledRow, wrapIndented, wrapRow } from "../../text/styled.ts";

export interface TextRowOptions {
  width: number;
  counterpart?: Line;
  struck: boolean;
  offset?: number;
  words?: [start: number, end: number];
}

/** The cache holds several screens of lines, since every key asks for the heights of the same lines again. */
const MAX_REMEMBERED_LINES = 400;
const MIN_COLUMN_CELLS = 6;
/** Longer rows of prose are tiring to read. */
const MAX_PROSE_CELLS = 110;

/** When the newer cache is full it becomes the older one, so the lines on screen are never all forgotten at once. */
let newer = new Map<Line, { key: unknown[]; rows: Row[] }>();
let older: typeof newer = new Map();

export function textRows(state: ReviewState, line: Line, options: TextRowOptions): Row[] {
  const { width, counterpart, struck, words, offset } = options;
  const { display, scrolled, query, colours } = state;
  const key = [
    width,
    counterpart,
    struck,
    words,
    offset,
    display.wrap,
    display.source,
    scrolled,
    query,
    colours.get(line),
  ];
  const known = newer.get(line) ?? older.get(line);
  const isCurrent = known?.key.every((part, index) => part === key[index]);
  const entry = known && isCurrent ? known : { key, rows: draw(state, line, options) };
  if (newer.size >= MAX_REMEMBERED_LINES) {
    older = newer;
    newer = new Map();
  }
  newer.set(line, entry);
  return entry.rows;
}

const compared = new WeakMap<Line, { own: string; other: string; marks: Mark[] }>();

/** A line is drawn again when its colours arrive, and its words need not be compared again. */
function changedWordsOf(line: Line, own: string, other: string, style: "addedWord" | "removedWord"): Mark[] {
  const known = compared.get(line);
  if (known?.own === own && known.other === other) return known.marks;
  const marks = changedWords(own, other, style);
  compared.set(line, { own, other, marks });
  return marks;
}

const shownText = ({ text, markdown }: Line, rendered: boolean) => {
  const form = rendered ? markdown?.form : undefined;
  return form?.type === "text" ? form.styled().text : form?.type === "code" ? form.text : text;
};

function draw(
  state: ReviewState,
  line: Line,
  { width, counterpart, struck, words, offset = 0 }: TextRowOptions,
): Row[] {
  const { display, query, content } = state;
  // Words are selected in the source, since that is what a comment quotes.
  const markdown = display.source || words ? undefined : line.markdown;
  const marked = ({ text, marks }: Styled, isWhole = false, ...base: Style[]): Row => {
    const style = line.kind === "removed" || line.edit === "cut" ? "removedWord" : "addedWord";
    const changed =
      counterpart && isWhole
        ? changedWordsOf(line, text, shownText(counterpart, markdown !== undefined), style)
        : [];
    const found = query
      ? Array.from(text.matchAll(matcher(query, "g")), ({ index, 0: match }): Mark => [
          index,
          index + match.length,
          "match",
        ])
      : [];
    const selected: Mark[] = words ? [[...words, "cursor"]] : [];
    const all = [...(struck ? [] : marks), ...changed, ...found, ...selected];
    return struck ? styledRow({ text, marks: all }, "struck") : styledRow({ text, marks: all }, ...base);
  };
  const code = (text: string, room: number, coloured: boolean) => {
    const row = marked({ text, marks: (coloured && state.colours.get(line)) || [] }, true);
    return display.wrap || words ? wrapIndented(row, room) : [scrollRow(row, state.scrolled, room)];
  };
  if (isOverlong(line)) {
    const text = line.text.slice(offset, offset + LINE_PAGE_CHARS);
    const keys = `${keyFor(state, "left")} ${keyFor(state, "right")}`;
    const part = `characters ${offset + 1}-${offset + text.length} of ${line.text.length} · ${keys} show more`;
    return [...wrapRow([span(part, "warning")], width), ...wrapRow(marked({ text, marks: [] }), width)];
  }
  if (!markdown) return code(line.text, width, !content.isMarkdown);

  const { form } = markdown;
  const room = Math.max(2, width - cells(markdown.prefix));
  const measure = Math.min(room, MAX_PROSE_CELLS);
  switch (form.type) {
    case "text":
      return withPrefix(
        markdown,
        wrapRow(marked(form.styled(), true, ...headingStyles(form.heading)), measure),
      );
    case "code":
      return withPrefix(
        markdown,
        code(form.text, room - 2, true).map((row) => [span("│ ", "frame"), ...row]),
      );
    case "rule": {
      const label = span(form.label && ` ${form.label} `, "faint");
      return withPrefix(markdown, [fit([span(`${form.start}─`, "frame"), label], measure, RULE)]);
    }
    case "cells": {
      const widths = columnWidths(form.table, room);
      return widths
        ? withPrefix(markdown, tableRows(form, widths, marked))
        : wrapRow(marked({ text: line.text, marks: [] }), width);
    }
  }
}

function headingStyles(depth: number | undefined): Style[] {
  if (depth === undefined) return [];
  return depth === 1 ? ["strong", "link"] : depth === 2 ? ["strong", "accent"] : ["strong"];
}

const withPrefix = ({ prefix, wrapPrefix }: MarkdownLine, rows: Row[]) =>
  rows.map((row, index) => [span(index === 0 ? prefix : wrapPrefix, "accent"), ...row]);

const naturalWidths = new WeakMap<Table, number[]>();

/** The widest columns shrink first. Returns undefined when the table has too many columns for this width. */
function columnWidths(table: Table, room: number): number[] | undefined {
  const natural = naturalWidths.get(table) ?? [];
  if (natural.length === 0) {
    for (const row of table.rows())
      row.forEach(
        (cell, column) => (natural[column] = Math.max(natural[column] ?? 1, rowCells(styledRow(cell)))),
      );
    naturalWidths.set(table, natural);
  }
  for (let most = room; most >= MIN_COLUMN_CELLS; most--) {
    const widths = natural.map((width) => Math.min(width, most));
    if (widths.reduce((sum, width) => sum + width + 3, -3) <= room) return widths;
  }
  return undefined;
}

function tableRows(
  { table, row }: MarkdownForm & { type: "cells" },
  widths: number[],
  marked: (cell: Styled, isWhole: boolean, ...base: Style[]) => Row,
): Row[] {
  if (row === undefined) return [[span(widths.map((width) => "─".repeat(width)).join("─┼─"), "frame")]];
  const columns = widths.map((width, column) => {
    const cell = table.rows()[row]?.[column] ?? { text: "", marks: [] };
    return wrapRow(row === 0 ? marked(cell, false, "strong") : marked(cell, false), width);
  });
  return Array.from({ length: Math.max(...columns.map(({ length }) => length)) }, (_, index) =>
    widths.flatMap((width, column) => {
      const part = columns[column]?.[index] ?? [];
      const share = { right: 1, centre: 0.5 }[table.aligns[column] ?? ""] ?? 0;
      const indent = " ".repeat(Math.max(0, Math.floor((width - rowCells(part)) * share)));
      return [span(column > 0 ? " │ " : "", "frame"), ...fit([span(indent), ...part], width)];
    }),
  );
}
