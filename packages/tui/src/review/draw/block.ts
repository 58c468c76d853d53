/** One item with all that hangs under it, as rows. */
import { clipStart } from "../../text/cells.ts";
import { RULE } from "../../text/frame.ts";
import { fit, plural, type Row, rowCells, span, wrapText } from "../../text/row.ts";
import { isStruck, type Item } from "../items.ts";
import type { Layout } from "../layout.ts";
import { itemAt, type Section, sectionAt, type Sheet } from "../sheet.ts";
import { keyFor, type ReviewState } from "../state.ts";
import { lineCounts } from "./file-counts.ts";
import { gutterOf, lineRows, type Rows } from "./line-rows.ts";
import { marginRows } from "./margin-rows.ts";
import { roundRows } from "./round-rows.ts";

export interface Block extends Rows {
  /** The first and last of the rows that hold the focused comment or the text box. */
  wanted?: [number, number];
  annotationAt?(row: number): string | undefined;
}

export function blockAt(state: ReviewState, spot: number, { width, height }: Layout): Block {
  const section = sectionAt(state.sheet, spot);
  const item = itemAt(state.sheet, spot);
  const gutter = gutterOf(state, section);
  const own =
    item?.kind === "line"
      ? lineRows(state, section, spot, item, width)
      : listed(plainRows(state, spot, item, width));
  const margin = marginRows(state, spot, width - gutter - 1, height);
  if (margin.length === 0) return own;
  const first = margin.findIndex(({ wanted }) => wanted);
  return {
    height: own.height + margin.length,
    row: (at) =>
      at < own.height ? own.row(at) : [span(" ".repeat(gutter)), ...(margin[at - own.height]?.row ?? [])],
    wanted:
      first < 0 ? undefined : [own.height + first, own.height + margin.findLastIndex(({ wanted }) => wanted)],
    annotationAt: (at) => margin[at - own.height]?.annotationId,
  };
}

const listed = (rows: Row[]): Rows => ({ height: rows.length, row: (index) => rows[index] ?? [] });

/** A blank row stands above the heading of every file but the first. */
export const headingRow = (sheet: Sheet, section: Section) => (section === sheet[1] ? 0 : 1);

export function fileTitle(section: Section, width: number): Row {
  const { added, removed } = section.laid();
  const counts = [span(added + removed > 0 ? " " : ""), ...lineCounts(added, removed)];
  return [
    span(clipStart(span(section.file?.path ?? "").text, width - rowCells(counts)), "strong"),
    ...counts,
  ];
}

function plainRows(state: ReviewState, spot: number, item: Item | undefined, width: number): Row[] {
  const { sheet, material, thread, cursor } = state;
  const section = sectionAt(sheet, spot);
  const gutter = gutterOf(state, section);
  const indent = " ".repeat(gutter);
  if (item?.kind === "gap") {
    const hidden = plural(item.range[1] - item.range[0] + 1, "unchanged line");
    return [[span(`${indent}… ${hidden}${item.name ? ` · ${item.name}` : ""}`, "faint")]];
  }
  if (item?.kind === "note") {
    const here = spot === cursor;
    const hint = section.laid().folded && here ? ` · ${keyFor(state, "expand")} opens` : "";
    const mark = span((here ? "›" : "").padEnd(gutter - 1), here && "accent", here && "cursor");
    const rejected = material.scope.type === "whole" && isStruck(section.file, undefined, thread.curation);
    return [[mark, rejected ? span(" ✗ rejected", "removed") : span(` ${item.text}${hint}`, "faint")]];
  }
  if (!section.file) return roundRows(state, width - gutter - 1).map((row) => [span(indent), ...row]);
  const { facts } = section.file.body();
  const factRows = (facts.length > 0 ? wrapText(facts.join(", "), width - gutter) : []).map((text) => [
    span(indent + text, "warning"),
  ]);
  if (!material.isDiff) return factRows;
  const title = fit([span("── ", "frame"), ...fileTitle(section, width - 4), span(" ")], width, RULE);
  return [...(headingRow(sheet, section) > 0 ? [[]] : []), title, ...factRows];
}
