/** From rows to escape codes. Only the terminal's own 16 colours are used, so its theme, light or dark, holds. */
import { type Row, rowCells, type Style } from "../text/row.ts";

const STYLES: Record<Style, { attribute?: number; colour?: number }> = {
  frame: { attribute: 2 },
  faint: { attribute: 2 },
  strong: { attribute: 1 },
  accent: { colour: 36 },
  added: { colour: 32 },
  removed: { colour: 31 },
  comment: { colour: 35 },
  warning: { colour: 33 },
  error: { attribute: 1, colour: 31 },
  cursor: { attribute: 7 },
  match: { attribute: 7, colour: 33 },
};

export function paintRow(row: Row, colour: boolean): string {
  return row
    .map(({ text, styles }) => {
      const codes = styles.flatMap((style) =>
        [STYLES[style].attribute ?? [], (colour && STYLES[style].colour) || []].flat(),
      );
      return text && codes.length > 0 ? `\x1b[${codes.join(";")}m${text}\x1b[m` : text;
    })
    .join("");
}

/** Writes the rows that differ from those `shown`, as one update, and leaves the cursor at the caret or hidden. */
export function paintFrame(
  rows: Row[],
  shown: readonly string[],
  colour: boolean,
): { output: string; painted: string[] } {
  const painted = rows.map((row) => paintRow(row, colour));
  const changes = painted.map((line, index) =>
    line === shown[index] ? "" : `\x1b[${index + 1}H\x1b[2K${line}`,
  );
  const caret = rows.map((row, index) => {
    const at = row.findIndex((part) => part.caret);
    return at < 0 ? "" : `\x1b[${index + 1};${rowCells(row.slice(0, at)) + 1}H\x1b[?25h`;
  });
  return { output: `\x1b[?2026h\x1b[?25l${changes.join("")}${caret.join("")}\x1b[?2026l`, painted };
}
