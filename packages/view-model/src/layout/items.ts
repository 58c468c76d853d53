/** The items that a file is shown as, from top to bottom. */
import type { Line } from "../content/content.ts";

/** Lines of the new side, both ends included. */
export type LineRange = [from: number, to: number];

export interface LineItem {
  kind: "line";
  line: Line;
  /** The line that it replaces, or that replaces it. */
  counterpart?: Line;
  /** The twin is drawn on the same row, on the old side. */
  paired?: boolean;
  /** The lines of a paragraph that `line` joins. */
  joinedLines?: Line[];
  /** It begins a hunk, or a document's section. */
  startsHunk?: boolean;
}

export type LayoutItem =
  /** Comments that have no line hang from the title. */
  | { kind: "title" }
  /** Stands in for lines: the file has none, or is folded. */
  | { kind: "note"; text: string }
  /** `name` is the first line of the function that goes on below it. */
  | { kind: "gap"; range: LineRange; name?: string }
  | LineItem;

export function linesOf(item: LayoutItem | undefined): Line[] {
  if (item?.kind !== "line") return [];
  return item.joinedLines ?? (item.paired && item.counterpart ? [item.counterpart, item.line] : [item.line]);
}
