/** The review screen: state in, rows out. */
import { formatLocation, groupComments, isOpen } from "@cueloop/review";
import type { Outcome } from "@cueloop/schema";
import { helpRows } from "../keymap.ts";
import { clip, clipStart } from "../text/cells.ts";
import { editorRows } from "../text/editor.ts";
import { border, card, EDGE, footer, noticeRows, overlay, RULE } from "../text/frame.ts";
import { fit, plural, type Row, rowCells, span, spread } from "../text/row.ts";
import { OUTCOME_WORDS } from "../words.ts";
import { fileTitle } from "./block.ts";
import { reviewKeys } from "./keys.ts";
import { firstListedFile, type Layout, layoutOf } from "./layout.ts";
import { type Mode, type ReviewState, shownOutcome } from "./state.ts";
import { visibleRows } from "./viewport.ts";

const MAX_CARD_COMMENTS = 5;
const MAX_SUMMARY_ROWS = 4;

export function view(state: ReviewState): Row[] {
  const layout = layoutOf(state);
  const { cols, rows } = state.size;
  const content = visibleRows(state, layout);
  const list = layout.listWidth > 0 ? fileList(state, layout) : undefined;
  const body = Array.from({ length: layout.height }, (_, index) => [
    ...(list ? [EDGE, ...fit(list[index] ?? [], layout.listWidth)] : []),
    EDGE,
    ...fit(content[index]?.row ?? [], layout.width),
    EDGE,
  ]);
  const cover = [...cardRows(state), ...noticeRows(state.notice, cols)];
  const screen = [titleBar(state, layout), ...body, footer(hints(state), status(state), cols)];
  return (cover.length > 0 ? overlay(screen, cover, state.size) : screen).slice(-rows);
}

function titleBar({ sheet, cursor, thread }: ReviewState, { listWidth, width }: Layout): Row {
  const file = sheet.items[cursor]?.file;
  const position =
    file && sheet.files.length > 1 ? `file ${sheet.files.indexOf(file) + 1} of ${sheet.files.length} · ` : "";
  const right = [span(`${position}round ${thread.revision}`, "faint")];
  const room = width - rowCells(right) - 5;
  const left =
    sheet.isDiff && file ? fileTitle(file, room) : [span(clip(span(thread.title).text, room), "strong")];
  if (listWidth === 0) return border("┌┐", left, right, width + 2);
  return [
    span("┌", "frame"),
    ...fit([span(" Files ")], listWidth, RULE),
    ...border("┬┐", left, right, width + 2),
  ];
}

function fileList(state: ReviewState, { listWidth, height }: Layout): Row[] {
  const first = firstListedFile(state, height);
  const margins = [...state.margins];
  return state.sheet.files.slice(first, first + height).map(({ path, start, end }) => {
    const current = start <= state.cursor && state.cursor < end;
    const count = margins.reduce(
      (sum, [item, { comments }]) => sum + (start <= item && item < end ? comments.filter(isOpen).length : 0),
      0,
    );
    const right = [span(count > 0 ? ` ${count} ` : " ", "comment")];
    const name = clipStart(span(path).text, listWidth - 3 - rowCells(right));
    return spread(
      [span(current ? " ▸ " : "   ", "accent"), span(name, current && "strong")],
      right,
      listWidth,
    );
  });
}

function hints({ mode, selectedFrom, thread }: ReviewState): string[] {
  if (mode.type === "writing") return ["Ctrl-J new line", "Esc keeps the draft", "Enter saves"];
  if (mode.type === "verdict") return ["Tab switches", "Esc goes back", "Enter sends"];
  if (mode.type === "searching") return ["Esc goes back", "Enter finds"];
  if (mode.type === "help") return ["j k scroll", "any other key closes"];
  if (selectedFrom !== undefined) return ["j k extend", "Esc clears", "c comment"];
  if (thread.status === "resolved") return ["q quit", "/ search", "? help"];
  return ["c comment", "s send", "v select", "/ search", "? help"];
}

/** Says only what the daemon has confirmed. */
function status({ thread, link }: ReviewState): Row {
  if (link === "deleted") return [span("this Thread was deleted", "error")];
  if (link === "lost") return [span("daemon lost, reconnecting", "error")];
  if (thread.message) {
    const fate = thread.delivered
      ? span("delivered", "added")
      : span("stored, waiting for its agent", "warning");
    return [span(`${OUTCOME_WORDS[thread.message.outcome]} · `, "strong"), fate];
  }
  const stored = thread.openComments > 0 ? `${plural(thread.openComments, "comment")} stored · ` : "";
  return [span(stored), thread.awaited ? span("agent waiting", "accent") : span("not sent", "faint")];
}

function cardRows(state: ReviewState): Row[] {
  const { mode, size } = state;
  if (mode.type === "verdict") return card("Verdict", verdictRows(state, mode), size.cols);
  if (mode.type === "searching") return card("Search", editorRows(mode.editor, size.cols - 4, 1), size.cols);
  if (mode.type !== "help") return [];
  const rows = helpRows(reviewKeys, size.cols - 3);
  const height = Math.max(1, size.rows - 3);
  const first = Math.max(0, Math.min(mode.firstRow, rows.length - height));
  return card("Keys", rows.slice(first, first + height), size.cols);
}

function verdictRows(state: ReviewState, { editor, draftKey }: Mode & { type: "verdict" }): Row[] {
  const { thread, size } = state;
  const open = groupComments(thread.annotations).filter(isOpen);
  const listed = open
    .slice(0, Math.max(0, Math.min(MAX_CARD_COMMENTS, size.rows - 12)))
    .map(({ root: { location, body } }) => [
      span(
        `  ${location ? `${clipStart(span(formatLocation(location)).text, size.cols >> 1)}  ` : ""}`,
        "faint",
      ),
      span(body.split("\n", 1).join()),
    ]);
  const drafts = thread.drafts.filter(({ key }) => key !== draftKey).length;
  const outcome = shownOutcome(state);
  const other: Outcome = outcome === "approved" ? "changes_requested" : "approved";
  const summary = editorRows(editor, size.cols - 13, Math.max(1, Math.min(MAX_SUMMARY_ROWS, size.rows - 8)));
  return [
    [
      span(` ${OUTCOME_WORDS[outcome]} `, "cursor", outcome === "approved" ? "added" : "warning"),
      span(`  Tab: ${other === "approved" ? "approve" : "request changes"}`, "faint"),
    ],
    [span(open.length === 0 ? "No comments" : `With ${plural(open.length, "comment")}`)],
    ...listed,
    ...(drafts > 0 ? [[span(`${plural(drafts, "draft")} will not be sent`, "warning")]] : []),
    ...summary.map((row, index) => [span(index === 0 ? "Summary: " : "         ", "accent"), ...row]),
  ];
}
