/** Text with styles laid over parts of it, and the ways to fit the resulting row into a width. */
import { clusters, type MarkedText, type TextMark } from "@cueloop/view-model/internal";
import { cells, TAB_CELLS, wrap } from "./cells.ts";
import { PLAIN, type Row, rowCells, span, type Style, withStyle } from "./row.ts";

export type Mark = TextMark<Style>;
export type Styled = MarkedText<Style>;

/** One line as a row, with its tabs expanded. */
export function styledRow({ text, marks }: Styled, ...base: Style[]): Row {
  const cuts = [...new Set([0, text.length, ...marks.flatMap(([start, end]) => [start, end])])];
  cuts.sort((a, b) => a - b);
  const places = new Map(cuts.map((cut, index) => [cut, index]));
  const styles = cuts.map(() => base.reduce(withStyle, PLAIN));
  for (const [start, end, style] of marks) {
    for (let index = places.get(start) ?? 0; (cuts[index] ?? end) < end; index++)
      styles[index] = withStyle(styles[index] ?? PLAIN, style);
  }
  const hasTabs = text.includes("\t");
  let column = 0;
  const expand = (part: string) => {
    const shown = part === "\t" ? " ".repeat(TAB_CELLS - (column % TAB_CELLS)) : span(part).text;
    column += cells(shown);
    return shown;
  };
  return cuts.slice(1).map((end, index) => {
    const part = text.slice(cuts[index], end);
    const shown = span(hasTabs ? part.replace(/\t|[^\t]+/g, expand) : part).text;
    return { text: shown, styles: styles[index] ?? PLAIN };
  });
}

const textOf = (row: Row) => row.map(({ text }) => text).join("");

/** Cuts a row into pieces of these lengths, in characters. */
function cut(row: Row, lengths: number[]): Row[] {
  let index = 0;
  let offset = 0;
  return lengths.map((length) => {
    const piece: Row = [];
    for (let part; length > 0 && (part = row[index]);) {
      const text = part.text.slice(offset, offset + length);
      piece.push(text === part.text ? part : { text, styles: part.styles });
      length -= text.length;
      offset += text.length;
      if (offset === part.text.length) {
        index++;
        offset = 0;
      }
    }
    return piece;
  });
}

export function wrapRow(row: Row, width: number): Row[] {
  const lengths = wrap(textOf(row), Math.max(2, width)).map((part) => part.length);
  return lengths.length === 1 ? [row] : cut(row, lengths);
}

/** As `wrapRow`, with every row indented as far as the first. */
export function wrapIndented(row: Row, width: number): Row[] {
  const text = textOf(row);
  const indent = Math.min(text.length - text.trimStart().length, width >> 1);
  if (indent === 0 || text.length * 2 <= width) return wrapRow(row, width);
  const [lead = [], rest = []] = cut(row, [indent, text.length - indent]);
  return wrapRow(rest, width - rowCells(lead)).map((part, index) => [
    ...(index === 0 ? lead : [span(" ".repeat(rowCells(lead)))]),
    ...part,
  ]);
}

/** Drops the first `skipped` cells of a row, and returns a little over `width` cells of the rest. */
export function scrollRow(row: Row, skipped: number, width: number): Row {
  // No character takes more than 8 code units for each of its cells, so the rest of the text is not needed.
  const parts = clusters(textOf(row).slice(0, (skipped + width + 2) * 8));
  let used = 0;
  let before = 0;
  let shown = 0;
  let overshot = 0;
  for (const part of parts) {
    if (used > skipped + width) break;
    if (used < skipped) {
      before += part.length;
      overshot = used + cells(part) - skipped;
    } else shown += part.length;
    used += cells(part);
  }
  return [span(" ".repeat(Math.max(0, overshot))), ...(cut(row, [before, shown])[1] ?? [])];
}

/** Puts a style under those that a row has. */
export function underlay(row: Row, style: Style | undefined): Row {
  const under = withStyle(PLAIN, style);
  return style ? row.map((part) => ({ ...part, styles: part.styles.reduce(withStyle, under) })) : row;
}
