import { isatty } from "node:tty";
import type { ServerPanes } from "@cueloop/protocol";
import { printableLine } from "@cueloop/schema";
import { describePaneState } from "@cueloop/schema/internal";
import { age, cells, clip, pad } from "@cueloop/tui/internal";

const HEADINGS = ["PANE", "STATE", "DETAIL", "FOR", "AGENT", "WORKSPACE", "BRANCH", "LAST OUTPUT"];
const MAX_CELL_CELLS = 32;
/** With no terminal to fit, a line still ends somewhere. */
const PIPE_CELLS = 200;

/** A `*` marks a Pane that the person has not seen in this state. */
export function paneTable({ panes }: ServerPanes, nowMs: number): string {
  const rows = [
    HEADINGS,
    ...panes.map((pane) =>
      [
        pane.id,
        pane.state + (pane.unseen ? " *" : ""),
        pane.reason === undefined || pane.reason === "turn-ended" ? "-" : describePaneState(pane),
        age(pane.stateChangedAt, nowMs),
        pane.agent.kind,
        pane.workspaceLabel,
        pane.branch ?? "-",
        pane.excerpt?.replace(/\s+/g, " ") ?? "",
      ].map(printableLine),
    ),
  ];
  const widths = HEADINGS.map((_, at) =>
    Math.min(MAX_CELL_CELLS, Math.max(...rows.map((row) => cells(row[at] ?? "")))),
  );
  const lineCells = (isatty(1) && process.stdout.columns) || PIPE_CELLS;
  const line = (row: string[]) =>
    row.map((cell, at) => (at === row.length - 1 ? cell : pad(cell, widths[at] ?? 0)));
  return rows.map((row) => clip(line(row).join("  ").trimEnd(), lineCells)).join("\n");
}
