/** Draws one item of a file, with the comments, drafts and text box under it. */
import { aboutShown, isStruckOut, type LayoutItem, plural, SHARED_FILE } from "@cueloop/view-model/internal";
import {
  discussionAt,
  itemAt,
  keyFor,
  type ReviewState,
  type ScreenLayout,
  type Section,
  sectionAt,
  type Sections,
} from "@cueloop/view-model/internal/screen";
import { clipStart } from "../../text/cells.ts";
import { RULE } from "../../text/frame.ts";
import { fit, type Row, rowCells, span, wrapText } from "../../text/row.ts";
import { discussionRows } from "./comment-rows.ts";
import { lineCounts, sharedMark } from "./file-counts.ts";
import { gutterOf, lineRows, type Rows } from "./line-rows.ts";
import { noteRows } from "./note-rows.ts";
import { roundRows } from "./round-rows.ts";

export interface ItemRows extends Rows {
  /** The first and last of the rows that hold the focused comment or the text box. */
  wanted?: [number, number];
  annotationAt?(row: number): string | undefined;
}

export function itemRowsAt(state: ReviewState, position: number, { width, height }: ScreenLayout): ItemRows {
  const section = sectionAt(state.sections, position);
  const item = itemAt(state.sections, position);
  const gutter = gutterOf(state, section);
  const own =
    item?.kind === "line"
      ? lineRows(state, section, position, item, width)
      : listed(plainRows(state, position, item, width));
  const notes = discussionAt(state.sections, position)?.notes ?? [];
  const below = [
    ...noteRows(state, notes, { onItsLine: item?.kind === "line", width: width - gutter - 1 }),
    ...discussionRows(state, position, width - gutter - 1, height),
  ];
  if (below.length === 0) return own;
  const first = below.findIndex(({ wanted }) => wanted);
  return {
    height: own.height + below.length,
    row: (at) =>
      at < own.height ? own.row(at) : [span(" ".repeat(gutter)), ...(below[at - own.height]?.row ?? [])],
    wanted:
      first < 0 ? undefined : [own.height + first, own.height + below.findLastIndex(({ wanted }) => wanted)],
    annotationAt: (at) => below[at - own.height]?.annotationId,
  };
}

const listed = (rows: Row[]): Rows => ({ height: rows.length, row: (index) => rows[index] ?? [] });

/** A blank row stands above the heading of every file but the first. */
export const headingRow = (sections: Sections, section: Section) => (section === sections[1] ? 0 : 1);

function isShared({ thread, content }: ReviewState, { file }: Section): boolean {
  return aboutShown(thread, content)?.shared.includes(file?.path ?? "") ?? false;
}

export function fileTitle(state: ReviewState, section: Section, width: number): Row {
  const { added, removed } = section.layout();
  const counts = [
    span(added + removed > 0 ? " " : ""),
    ...lineCounts(added, removed),
    ...sharedMark(isShared(state, section)),
  ];
  return [
    span(clipStart(span(section.file?.path ?? "").text, width - rowCells(counts)), "strong"),
    ...counts,
  ];
}

function plainRows(state: ReviewState, position: number, item: LayoutItem | undefined, width: number): Row[] {
  const { sections, content, thread, cursor } = state;
  const section = sectionAt(sections, position);
  const gutter = gutterOf(state, section);
  const indent = " ".repeat(gutter);
  if (item?.kind === "gap") {
    const hidden = plural(item.range[1] - item.range[0] + 1, "unchanged line");
    return [[span(`${indent}… ${hidden}${item.name ? ` · ${item.name}` : ""}`, "faint")]];
  }
  if (item?.kind === "note") {
    const here = position === cursor;
    const hint = section.layout().folded && here ? ` · ${keyFor(state, "expand")} opens` : "";
    const mark = span((here ? "›" : "").padEnd(gutter - 1), here && "accent", here && "cursor");
    const rejected = content.scope.type === "whole" && isStruckOut(section.file, undefined, thread.curation);
    return [[mark, rejected ? span(" ✗ rejected", "removed") : span(` ${item.text}${hint}`, "faint")]];
  }
  if (!section.file) return roundRows(state, width - gutter - 1).map((row) => [span(indent), ...row]);
  const facts = [...section.file.body().facts, ...(isShared(state, section) ? [SHARED_FILE] : [])];
  const factRows = (facts.length > 0 ? wrapText(facts.join(", "), width - gutter) : []).map((text) => [
    span(indent + text, "warning"),
  ]);
  if (!content.isDiff) return factRows;
  const title = fit([span("── ", "frame"), ...fileTitle(state, section, width - 4), span(" ")], width, RULE);
  return [...(headingRow(sections, section) > 0 ? [[]] : []), title, ...factRows];
}
