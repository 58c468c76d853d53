/** Measures and cuts text by terminal cells. Its input must already be free of control codes. */
import { clusters } from "@cueloop/view-model/internal";
import { eastAsianWidth } from "get-east-asian-width";

export const TAB_CELLS = 4;
/** Text in which every character is one cell: ASCII, and the lines and marks that the screens draw with. */
export const NARROW = /^[ -~·…−›•◦←-↓↳─-▟▸✓✗]*$/;

// These are built on first use, because compiling Unicode properties would delay every first paint.
let patterns: { emoji: RegExp; invisible: RegExp } | undefined;
const unicode = () =>
  (patterns ??= {
    emoji: new RegExp(String.raw`^(?:\p{EPres}|\p{Emoji}\ufe0f)`, "u"),
    invisible: new RegExp(String.raw`^[\p{Mn}\p{Me}\p{Cf}]`, "u"),
  });

function clusterCells(cluster: string): number {
  if (cluster.length === 1 && NARROW.test(cluster)) return 1;
  if (unicode().emoji.test(cluster)) return 2;
  return unicode().invisible.test(cluster) ? 0 : eastAsianWidth(cluster.codePointAt(0) ?? 0);
}

export function cells(text: string): number {
  return NARROW.test(text)
    ? text.length
    : clusters(text).reduce((sum, cluster) => sum + clusterCells(cluster), 0);
}

function fitting(parts: string[], width: number): string[] {
  let used = 0;
  const over = parts.findIndex((cluster) => (used += clusterCells(cluster)) > width);
  return over < 0 ? parts : parts.slice(0, over);
}

/** Keeps the start of a text that is too wide. */
export function clip(text: string, width: number): string {
  if (cells(text) <= width) return text;
  return width < 1 ? "" : `${fitting(clusters(text), width - 1).join("")}…`;
}

/** Keeps the end of a text that is too wide, since the end is what tells one path from another. */
export function clipStart(text: string, width: number): string {
  if (cells(text) <= width) return text;
  const end = fitting(clusters(text).reverse(), width - 1).reverse();
  return width < 1 ? "" : `…${end.join("")}`;
}

export function pad(text: string, width: number): string {
  const clipped = clip(text, width);
  return clipped + " ".repeat(Math.max(0, width - cells(clipped)));
}

export function expandTabs(text: string): string {
  let column = 0;
  return text.replace(/([^\t]*)\t/gy, (_, before: string) => {
    column += cells(before);
    const spaces = TAB_CELLS - (column % TAB_CELLS);
    column += spaces;
    return before + " ".repeat(spaces);
  });
}

/** Breaks one line into rows, after a space where one is near. The rows, joined, are the line. */
export function wrap(line: string, width: number): string[] {
  if (line.length * 2 <= width || (line.length <= width && NARROW.test(line))) return [line];
  const rows: string[] = [];
  let start = 0;
  let end = 0;
  let used = 0;
  let space = { end: 0, used: 0 };
  for (const cluster of clusters(line)) {
    const size = clusterCells(cluster);
    if (used + size > width && end > start) {
      const cut = space.end > start && space.used > width / 2 ? space : { end, used };
      rows.push(line.slice(start, cut.end));
      start = cut.end;
      used -= cut.used;
    }
    end += cluster.length;
    used += size;
    if (cluster === " ") space = { end, used };
  }
  return [...rows, line.slice(start)];
}
