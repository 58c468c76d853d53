/** A screen's keys as one table, from which its help is made too. */
import type { Input } from "./terminal/input.ts";
import { pad } from "./text/cells.ts";
import { type Row, span } from "./text/row.ts";

export type Keymap<Action extends string> = Record<Action, { keys: string[]; help: string }>;

const KEY_LABELS: Record<string, string> = {
  up: "↑",
  down: "↓",
  pageUp: "PgUp",
  pageDown: "PgDn",
  escape: "Esc",
  enter: "Enter",
};
const KEY_CELLS = 12;
const COLUMN_CELLS = 38;

export function actionFor<Action extends string>(keymap: Keymap<Action>, input: Input): Action | undefined {
  const actions = Object.keys(keymap) as Action[];
  return input.type === "key" ? actions.find((action) => keymap[action].keys.includes(input.key)) : undefined;
}

/** In as many columns as fit. */
export function helpRows(keymap: Keymap<string>, width: number): Row[] {
  const entries = Object.values(keymap).map(({ keys, help }) => {
    const labels = keys.slice(0, 2).map((key) => KEY_LABELS[key] ?? key.replace("ctrl+", "^"));
    return [span(pad(labels.join(" "), KEY_CELLS), "accent"), span(pad(help, COLUMN_CELLS - KEY_CELLS))];
  });
  const height = Math.ceil(entries.length / Math.max(1, Math.floor(width / COLUMN_CELLS)));
  return Array.from({ length: height }, (_, row) =>
    entries.filter((_entry, index) => index % height === row).flat(),
  );
}
