import { cells, pad } from "@cueloop/tui/internal";

/** Lines rows up in columns, by their width on a terminal. A column is clipped to `maxCells`, except the last. */
export function table(rows: string[][], indent = "", maxCells = Infinity): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, text] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, Math.min(cells(text), maxCells));
  }
  const line = (row: string[]) =>
    row.map((text, column) => (column === widths.length - 1 ? text : pad(text, widths[column] ?? 0)));
  return rows.map((row) => indent + line(row).join("  ").trimEnd()).join("\n");
}
