import { isatty } from "node:tty";
import type { ServerPanes } from "@cueloop/protocol";
import { printableLine } from "@cueloop/schema";
import { describePaneState } from "@cueloop/schema/internal";
import { age, clip } from "@cueloop/tui/internal";
import { table } from "../../io/table.ts";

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
  const lineCells = (isatty(1) && process.stdout.columns) || PIPE_CELLS;
  const lines = table(rows, "", MAX_CELL_CELLS).split("\n");
  return lines.map((line) => clip(line, lineCells)).join("\n");
}
