/** Turns rows into escape codes. */
import { type Row, rowCells, type Styles } from "../text/row.ts";
import type { Theme } from "./theme.ts";

const RESET = "\x1b[0m";
const escapes = new WeakMap<Theme, Map<Styles, string>>();

function paintRow(row: Row, theme: Theme): string {
  const known = escapes.get(theme) ?? new Map<Styles, string>();
  escapes.set(theme, known);
  const parts: string[] = [];
  let open = RESET;
  for (const { text, styles } of row) {
    if (!text) continue;
    let escape = known.get(styles);
    if (escape === undefined) {
      escape = `\x1b[${["0", ...styles.flatMap((style) => theme[style] || [])].join(";")}m`;
      known.set(styles, escape);
    }
    if (escape !== open) parts.push(escape);
    parts.push(text);
    open = escape;
  }
  if (open !== RESET) parts.push("\x1b[m");
  return parts.join("");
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
