/** Draws the notes that stand above a round's text. */
import { plural } from "@cueloop/view-model/internal";
import { keyFor, type ReviewState, roundNotes } from "@cueloop/view-model/internal/screen";
import { type Row, span, wrapText } from "../../text/row.ts";
import { labelled } from "./comment-rows.ts";

/** A long prompt would push the changes off the screen. */
const MAX_PROMPT_ROWS = 5;

export function roundRows(state: ReviewState, width: number): Row[] {
  return roundNotes(state).flatMap(({ label, text, tone, isPrompt, hasMorePaths }) => {
    const hint = hasMorePaths ? ` (${keyFor(state, "notices")} names them)` : "";
    if (label === undefined) return wrapText(text + hint, width).map((line) => [span(line, tone)]);
    const rows = labelled(`${label}:`, tone, text, width);
    const rest = [span(`… ${plural(rows.length - MAX_PROMPT_ROWS, "more line")}`, "faint")];
    return isPrompt && rows.length > MAX_PROMPT_ROWS + 1 ? [...rows.slice(0, MAX_PROMPT_ROWS), rest] : rows;
  });
}
