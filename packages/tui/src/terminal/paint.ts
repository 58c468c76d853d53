/** From rows to escape codes. */
import { type Row, rowCells } from "../text/row.ts";
import type { Theme } from "./theme.ts";

function paintRow(row: Row, theme: Theme): string {
  let [output, open] = ["", ""];
  for (const { text, styles } of row) {
    if (!text) continue;
    let codes = "";
    for (const style of styles) if (theme[style]) codes += `;${theme[style]}`;
    output += codes === open ? text : `\x1b[0${codes}m${text}`;
    open = codes;
  }
  return open ? `${output}\x1b[m` : output;
}

/** Writes the rows that differ from those `shown`, as one update, and leaves the cursor at the caret or hidden. */
export function paintFrame(
  rows: Row[],
  shown: readonly string[],
  theme: Theme,
): { output: string; painted: string[] } {
  const painted = rows.map((row) => paintRow(row, theme));
  const changes = painted.map((line, index) =>
    line === shown[index] ? "" : `\x1b[${index + 1}H\x1b[2K${line}`,
  );
  const caret = rows.map((row, index) => {
    const at = row.findIndex((part) => part.caret);
    return at < 0 ? "" : `\x1b[${index + 1};${rowCells(row.slice(0, at)) + 1}H\x1b[?25h`;
  });
  return { output: `\x1b[?2026h\x1b[?25l${changes.join("")}${caret.join("")}\x1b[?2026l`, painted };
}
