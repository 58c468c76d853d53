/** The items that a file is shown as, from top to bottom. */
import type { Line } from "../content/content.ts";

/** Lines of the new side, both ends included. */
export type LineRange = [from: number, to: number];

export interface LineItem {
  kind: "line";
  line: Line;
  /** The line that `line` replaces, or that replaces `line`. */
  counterpart?: Line;
  /** True when the counterpart is shown beside this line, on the old side. */
  paired?: boolean;
  /** The lines of a paragraph that `line` joins. */
  joinedLines?: Line[];
  /** True for the first change of a hunk, and for a document's heading. */
  startsHunk?: boolean;
}

export type LayoutItem =
  /** Comments that have no line are shown under the title. */
  | { kind: "title" }
  /** A note is shown in place of lines, when the file has none or is folded. */
  | { kind: "note"; text: string }
  /** A gap stands for hidden lines. `name` is the first line of the function that continues below it. */
  | { kind: "gap"; range: LineRange; name?: string }
  | LineItem;

export function linesOf(item: LayoutItem | undefined): Line[] {
  if (item?.kind !== "line") return [];
  return item.joinedLines ?? (item.paired && item.counterpart ? [item.counterpart, item.line] : [item.line]);
}
