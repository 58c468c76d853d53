/** The rows of the list. Its columns are as wide as their contents, and give way as the screen narrows. */
import { printableLine } from "@cueloop/schema";
import { age, type InboxEntry } from "@cueloop/view-model/internal";
import { cells, clipStart, pad } from "../text/cells.ts";
import { type Row, span, spread } from "../text/row.ts";
import type { InboxState } from "./state.ts";

/** The cursor, the unseen dot and the state's mark, each with its space. */
const LEAD_CELLS = 5;
const AGE_CELLS = 5;
const GAP_CELLS = 2;
const MAX_CELLS = { state: 30, kind: 14, workspace: 28, branch: 24, id: 6 };
/** Below this width there is no room for pane ids, or for a state in two words. */
const ROOMY_CELLS = 76;
const MIN_NOTE_CELLS = 12;
const MIN_TITLE_CELLS = 24;

export function listRows(state: InboxState, first: number, count: number): Row[] {
  const width = state.size.cols - 2;
  const roomy = width >= ROOMY_CELLS;
  const entries = state.shown
    .slice(first, first + count)
    .map((entry) => (roomy ? entry : { ...entry, state: entry.shortState ?? entry.state, id: "" }));
  const widest = (column: keyof typeof MAX_CELLS) =>
    Math.min(MAX_CELLS[column], Math.max(0, ...entries.map((entry) => cells(printableLine(entry[column])))));
  const stateCells = widest("state");
  const kindCells = widest("kind");
  const idCells = widest("id");
  const rest = Math.max(
    2,
    width - LEAD_CELLS - stateCells - kindCells - 2 * GAP_CELLS - (idCells && idCells + 1) - AGE_CELLS,
  );
  const workspaceCells = Math.min(
    widest("workspace"),
    Math.max(rest >> 1, rest - GAP_CELLS - widest("branch")),
  );
  const branchCells = Math.max(0, Math.min(widest("branch"), rest - workspaceCells - GAP_CELLS));
  const noteCells = rest - workspaceCells - branchCells - 2 * GAP_CELLS;
  const column = (text: string, columnCells: number) =>
    pad(printableLine(text), columnCells) + " ".repeat(GAP_CELLS);

  function subject({ title, workspace, branch, note, unseen }: InboxEntry, strong: boolean): Row {
    if (title !== undefined && noteCells < MIN_TITLE_CELLS) {
      return [span(title, strong && "strong"), span(`  ${workspace} ${branch}`, "faint")];
    }
    const place = [
      span(column(clipStart(printableLine(workspace), workspaceCells), workspaceCells), strong && "strong"),
      span(pad(printableLine(branch), branchCells), "faint"),
    ];
    if (title !== undefined) return [...place, span(`  ${title}`, strong && "strong")];
    return noteCells < MIN_NOTE_CELLS ? place : [...place, span(`  ${note}`, !unseen && "faint")];
  }

  return entries.map((entry, index) => {
    const here = first + index === state.cursor;
    const strong = here || entry.unseen;
    const left = [
      span(here ? "›" : " ", here && "cursor"),
      span(entry.unseen ? "● " : "  ", "accent"),
      span(`${entry.mark} ${column(entry.state, stateCells)}`, entry.tone),
      span(column(entry.kind, kindCells), strong && "strong"),
      ...subject(entry, strong),
    ];
    const id = idCells > 0 ? entry.id.padStart(idCells + 1) : "";
    return spread(
      left,
      [span(`${id}${age(entry.since, state.nowMs).padStart(AGE_CELLS - 1)} `, "faint")],
      width,
    );
  });
}
