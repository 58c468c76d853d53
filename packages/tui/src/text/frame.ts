/** The border that every screen has, and the cards that open over one. */
import type { Tone } from "@cueloop/view-model/internal";
import { fit, type Row, rowCells, type Size, span, spread, wrapText } from "./row.ts";

export const RULE = span("─", "frame");
export const EDGE = span("│", "frame");

const spaced = (row: Row): Row => (rowCells(row) > 0 ? [span(" "), ...row, span(" ")] : []);

/** `┌ left ────── right ┐`, between any two corners. */
export function border([start, end]: string, left: Row, right: Row, width: number): Row {
  const inner = spread(spaced(left), spaced(right), width - 2, RULE);
  return [span(start ?? "", "frame"), ...inner, span(end ?? "", "frame")];
}

export function boxed(row: Row, width: number): Row {
  return [EDGE, ...fit(row, width - 2), EDGE];
}

/** Draws a bottom border. The status always shows. Hints that do not fit are dropped, and the final hint goes last. */
export function footer(hints: string[], status: Row, width: number, corners = "└┘"): Row {
  const kept = [...hints];
  const room = width - rowCells(status) - 7;
  while (kept.length > 0 && kept.join(" · ").length > room) kept.splice(Math.max(0, kept.length - 2), 1);
  return border(corners, [span(kept.join(" · "), "faint")], status, width);
}

export interface Notice {
  text: string;
  style: Tone;
}

export function noticeRows(notice: Notice | undefined, width: number): Row[] {
  return notice
    ? wrapText(notice.text, width - 4).map((text) => boxed([span(` ${text}`, notice.style)], width))
    : [];
}

/** A titled section across the foot of a screen. */
export function card(title: string, body: Row[], width: number): Row[] {
  return [
    border("├┤", [span(title, "strong")], [], width),
    ...body.map((row) => boxed([span(" "), ...row], width)),
  ];
}

/** Puts these rows over the bottom of a screen, above its last line. */
export function overlay(screen: Row[], rows: Row[], { rows: height }: Size): Row[] {
  const shown = rows.slice(-Math.max(1, height - 2));
  return screen.toSpliced(Math.max(0, height - 1 - shown.length), shown.length, ...shown);
}
