/** Looks an input up in a screen's table of keys, and draws that table as its help. */
import { actionForKey, keyLabel, type Keymap } from "@cueloop/view-model/internal/screen";
import type { Input } from "./terminal/input.ts";
import { cells, pad } from "./text/cells.ts";
import { type Row, span } from "./text/row.ts";

const GAP_CELLS = 2;

export function actionFor<Action extends string>(keymap: Keymap<Action>, input: Input): Action | undefined {
  return input.type === "key" ? actionForKey(keymap, input.key) : undefined;
}

/** Lists the keys with their help, in as many columns as fit. */
export function helpRows(keymap: Keymap<string>, width: number): Row[] {
  const listed = Object.values(keymap).map(({ keys, help }) => ({
    label: keys.slice(0, 2).map(keyLabel).join(" "),
    help,
  }));
  const labelCells = Math.max(...listed.map(({ label }) => cells(label))) + GAP_CELLS;
  const helpCells = Math.max(...listed.map(({ help }) => cells(help))) + GAP_CELLS;
  const entries = listed.map(({ label, help }) => [
    span(pad(label, labelCells), "accent"),
    span(pad(help, helpCells)),
  ]);
  const height = Math.ceil(entries.length / Math.max(1, Math.floor(width / (labelCells + helpCells))));
  return Array.from({ length: height }, (_, row) =>
    entries.filter((_entry, index) => index % height === row).flat(),
  );
}
