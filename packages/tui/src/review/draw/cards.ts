/** The cards that open over the foot of the screen. */
import type { Outcome } from "@cueloop/schema";
import { OUTCOME_WORDS, verdictWarnings } from "@cueloop/view-model/internal";
import {
  isNumbered,
  LIST_TITLES,
  matchingEntries,
  type Mode,
  type ReviewState,
  shownOutcome,
  verdictContents,
} from "@cueloop/view-model/internal/screen";
import { helpRows } from "../../keymap.ts";
import { clipStart } from "../../text/cells.ts";
import { editorRows } from "../../text/editor.ts";
import { card } from "../../text/frame.ts";
import { fit, type Row, span } from "../../text/row.ts";
import { underlay } from "../../text/styled.ts";
import { entryRow, windowOf } from "./lists.ts";

const MAX_CARD_COMMENTS = 5;
const MAX_SUMMARY_ROWS = 4;

export function cardRows(state: ReviewState): Row[] {
  const { mode, size } = state;
  const height = Math.max(1, size.rows - 3);
  switch (mode.type) {
    case "verdict":
      return card(state.thread.message ? "Follow-up" : "Verdict", verdictRows(state, mode), size.cols);
    case "searching":
      return card("Search", editorRows(mode.editor, size.cols - 4, 1), size.cols);
    case "filtering":
      return card("Files whose path holds", editorRows(mode.editor, size.cols - 4, 1), size.cols);
    case "picking":
      return card(LIST_TITLES[mode.list], pickRows(state, mode, Math.ceil(height * 0.7)), size.cols);
    case "help":
      return card(
        "Keys",
        helpRows(state.keys, size.cols - 3).slice(mode.firstRow, mode.firstRow + height),
        size.cols,
      );
    default:
      return [];
  }
}

function pickRows(state: ReviewState, mode: Mode & { type: "picking" }, height: number): Row[] {
  const width = state.size.cols - 6;
  const entries = [...matchingEntries(state, mode).entries()];
  const rows = windowOf(entries, mode.index, Math.max(1, height - 1)).map(([at, entry]) => {
    const number = span(!isNumbered(mode) ? "" : at < 9 ? `${at + 1}  ` : "   ", "accent");
    const row = [span(" "), ...fit([number, ...entryRow(state, entry, width)], width)];
    return at === mode.index
      ? [span("›", "accent", "cursor"), ...underlay(row, "selected")]
      : [span(" "), ...row];
  });
  // The filter is the last row, so it holds still while the list shrinks.
  return [
    ...(rows.length > 0 ? rows : [[span("  Nothing matches.", "faint")]]),
    [span("Filter: ", "accent"), ...(editorRows(mode.filter, width - 6, 1)[0] ?? [])],
  ];
}

function outcomeRow(outcome: Outcome | undefined, hasNotes: boolean): Row {
  const approve = `  Tab: ${hasNotes ? "approve with notes" : "approve"}`;
  if (!outcome)
    return [span("nothing chosen", "strong"), span(`${approve} · Tab twice: request changes`, "faint")];
  if (outcome !== "approved")
    return [span(` ${OUTCOME_WORDS[outcome]} `, "cursor", "warning"), span(approve, "faint")];
  return [
    span(` ${OUTCOME_WORDS[outcome]}${hasNotes ? ", with notes" : ""} `, "cursor", "added"),
    span("  Tab: request changes · typing clears the choice", "faint"),
  ];
}

function verdictRows(state: ReviewState, mode: Mode & { type: "verdict" }): Row[] {
  const { editor } = mode;
  const { thread, size, content } = state;
  const outcome = shownOutcome(state, mode);
  const { comments, hasNotes, sentence, draftsLeft } = verdictContents(state, mode, outcome);
  const listed = comments
    .slice(0, Math.max(0, Math.min(MAX_CARD_COMMENTS, size.rows - 12)))
    .map(({ place, preview }) => [
      span(`  ${place ? `${clipStart(span(place).text, size.cols >> 1)}  ` : ""}`, "faint"),
      span(preview),
    ]);
  const summary = editorRows(editor, size.cols - 13, Math.max(1, Math.min(MAX_SUMMARY_ROWS, size.rows - 8)));
  return [
    outcomeRow(outcome, hasNotes),
    ...verdictWarnings(thread, outcome, content.scope).map((warning) => [span(warning, "warning")]),
    [span(sentence)],
    ...listed,
    ...(draftsLeft ? [[span(draftsLeft, "warning")]] : []),
    ...summary.map((row, index) => [span(index === 0 ? "Summary: " : "         ", "accent"), ...row]),
  ];
}
