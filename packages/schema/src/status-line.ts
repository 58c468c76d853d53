/** The counts of Panes as a status line shows them. */
import { PANE_MARKS } from "./pane-words.ts";

/** The tmux option in which the daemon keeps the counts. */
export const STATUS_OPTION = "@cueloop_counts";
/** The tmux variable that says until which second since the epoch that option can be trusted. */
export const STATUS_UNTIL_VARIABLE = "CUELOOP_COUNTS_UNTIL";

/** A bar can have any colour, so each count brings its own background. A terminal's theme leaves these colours alone. */
const STYLES = {
  "needs-input": "fg=colour231,bg=colour160,bold",
  done: "fg=colour231,bg=colour22",
  unknown: "fg=colour16,bg=colour220",
  running: "fg=colour231,bg=colour24",
} as const;

type Counts = Record<keyof typeof STYLES, number> & { idle?: number; stale: boolean };

/** With `styled`, the text holds tmux's `#[…]` styles. */
export function statusText(counts: Counts, { styled }: { styled: boolean }): string {
  const parts = (["needs-input", "done", "unknown", "running"] as const).flatMap((state) => {
    const count = state === "done" ? counts.done - (counts.idle ?? 0) : counts[state];
    const text = `${PANE_MARKS[state]}${count}`;
    return count === 0 ? [] : styled ? `#[${STYLES[state]}]${text}#[default]` : text;
  });
  return [...parts, ...(counts.stale ? ["(stale)"] : [])].join(" ");
}
