/** The cards that open over the foot of the screen. */
import { groupComments, isOpen } from "@cueloop/review";
import { formatLocation } from "@cueloop/review/internal";
import { helpRows } from "../../keymap.ts";
import { clipStart } from "../../text/cells.ts";
import { editorRows } from "../../text/editor.ts";
import { card } from "../../text/frame.ts";
import { fit, plural, type Row, span } from "../../text/row.ts";
import { underlay } from "../../text/styled.ts";
import { OUTCOME_WORDS } from "../../words.ts";
import { entriesOf, LIST_TITLES, windowOf } from "../lists.ts";
import { type Mode, type ReviewState, shownOutcome } from "../state.ts";

const MAX_CARD_COMMENTS = 5;
const MAX_SUMMARY_ROWS = 4;

export function cardRows(state: ReviewState): Row[] {
  const { mode, size } = state;
  const height = Math.max(1, size.rows - 3);
  switch (mode.type) {
    case "verdict":
      return card("Verdict", verdictRows(state, mode), size.cols);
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

function pickRows(state: ReviewState, { list, index }: Mode & { type: "picking" }, height: number): Row[] {
  const width = state.size.cols - 6;
  return windowOf([...entriesOf(state, list).entries()], index, height).map(([at, entry]) => {
    const number = span(list !== "actions" ? "" : at < 9 ? `${at + 1}  ` : "   ", "accent");
    const row = [span(" "), ...fit([number, ...entry.row(width)], width)];
    return at === index ? [span("›", "accent", "cursor"), ...underlay(row, "selected")] : [span(" "), ...row];
  });
}

function verdictRows(state: ReviewState, { editor, draftKey }: Mode & { type: "verdict" }): Row[] {
  const { thread, size, material } = state;
  const open = groupComments(thread.annotations).filter(isOpen);
  const listed = open
    .slice(0, Math.max(0, Math.min(MAX_CARD_COMMENTS, size.rows - 12)))
    .map(({ root: { location, body } }) => {
      const place =
        location && (material.isDiff ? formatLocation(location) : location.line && `line ${location.line}`);
      return [
        span(`  ${place ? `${clipStart(span(place).text, size.cols >> 1)}  ` : ""}`, "faint"),
        span(body.split("\n", 1).join()),
      ];
    });
  const edits =
    thread.curation.length > 0
      ? plural(thread.curation.length, "rejection")
      : thread.workingCopyId && "your edits";
  const carried = [open.length > 0 && plural(open.length, "comment"), edits].filter(Boolean).join(" and ");
  const drafts = thread.drafts.filter(({ key }) => key !== draftKey).length;
  const outcome = shownOutcome(state);
  const approve = carried ? "approve with notes" : "approve";
  const summary = editorRows(editor, size.cols - 13, Math.max(1, Math.min(MAX_SUMMARY_ROWS, size.rows - 8)));
  return [
    [
      span(
        ` ${OUTCOME_WORDS[outcome]}${outcome === "approved" && carried ? ", with notes" : ""} `,
        "cursor",
        outcome === "approved" ? "added" : "warning",
      ),
      span(`  Tab: ${outcome === "approved" ? "request changes" : approve}`, "faint"),
    ],
    [span(carried ? `With ${carried}` : "No comments")],
    ...listed,
    ...(drafts > 0 ? [[span(`${plural(drafts, "draft")} will not be sent`, "warning")]] : []),
    ...summary.map((row, index) => [span(index === 0 ? "Summary: " : "         ", "accent"), ...row]),
  ];
}
