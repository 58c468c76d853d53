/** Draws what an agent asks, above its options. */
import { choicesOf, closedDialogNotice, dialogAsks, questionLinesOf } from "@cueloop/view-model/internal";
import { screenLines } from "../inbox/preview.ts";
import { editorRows } from "../text/editor.ts";
import { border, boxed, card, footer, noticeRows } from "../text/frame.ts";
import { fit, type Row, span, type Style, wrapText } from "../text/row.ts";
import type { DialogState } from "./state.ts";

const MAX_TEXT_ROWS = 4;
/** The options leave the question at least this many rows, and scroll if they need more. */
const MIN_QUESTION_ROWS = 4;
/** The borders of the screen and of the card under the question. */
const BORDER_ROWS = 3;

export function view(state: DialogState): Row[] {
  const { size, dialog, subject, stage } = state;
  const lines = questionLines(state);
  const { height, total } = questionArea(state);
  const first = Math.max(0, Math.min(state.firstRow, total - height));
  const position = total > height ? [span(`${first + 1}-${first + height} of ${total}`, "warning")] : [];
  const shown = lines.slice(first, first + height);
  const foot = footRows(state);
  const screen = [
    border("┌┐", [span(subject, "strong"), span(` ${dialogAsks(dialog)}`)], [], size.cols),
    ...shown.map(({ text, style }) =>
      boxed([span(` ${text}`, stage.type === "closed" ? "faint" : style)], size.cols),
    ),
    ...foot,
    ...Array.from({ length: height - shown.length }, () => boxed([], size.cols)),
    footer(hints(state, total > height), position, size.cols),
  ];
  return screen.slice(-size.rows);
}

/** Returns how many rows of the question fit on the screen, and how many it has. */
export function questionArea(state: DialogState): { height: number; total: number } {
  return {
    height: Math.max(1, state.size.rows - 2 - footRows(state).length),
    total: questionLines(state).length,
  };
}

function questionLines({ dialog, size }: DialogState): { text: string; style?: Style }[] {
  const width = size.cols - 4;
  if (choicesOf(dialog).length === 0) return screenLines(dialog.question, width).map((text) => ({ text }));
  return questionLinesOf(dialog).flatMap(({ text: line, tone }) =>
    (line === "" ? [""] : wrapText(line, width)).map((text) => ({ text, style: tone })),
  );
}

function footRows(state: DialogState): Row[] {
  const { dialog, stage, size, notice } = state;
  const warning = (text: string) => wrapText(text, size.cols - 4).map((line) => [span(line, "warning")]);
  const notices = noticeRows(notice, size.cols);
  const withCard = (title: string, body: Row[]) => [...card(title, body, size.cols), ...notices];
  if (stage.type === "closed") return withCard("Closed", warning(closedDialogNotice(stage.next)));
  if (choicesOf(dialog).length === 0)
    return withCard("Answer it in its own terminal", warning("cueloop cannot answer this dialog safely."));
  if (stage.type === "typing")
    return withCard("Your answer", editorRows(state.editor, size.cols - 4, MAX_TEXT_ROWS));
  const cut = dialog.isCut
    ? warning("The agent's screen may show only a part of this. Jump there to see it all.")
    : [];
  const room = Math.max(1, size.rows - BORDER_ROWS - MIN_QUESTION_ROWS - cut.length - notices.length);
  return withCard("Answer", [...cut, ...choiceRows(state, room)]);
}

function choiceRows({ dialog, stage, ticked, size }: DialogState, room: number): Row[] {
  const cursor = stage.type === "choosing" ? stage.cursor : undefined;
  const blocks = choicesOf(dialog).map(({ type, label, description }, at) => {
    const tick = type !== "tick" ? "" : ticked.includes(at) ? "[x] " : "[ ] ";
    const mark = `${at === cursor ? "›" : "·"} ${tick}`;
    const indent = " ".repeat(mark.length);
    const width = size.cols - 4 - mark.length;
    return [
      ...wrapText(label, width).map((text, row) => [
        span((row === 0 ? mark : indent) + text, at === cursor && "cursor"),
      ]),
      ...(description ? wrapText(description, width) : []).map((text) => [span(indent + text, "faint")]),
    ];
  });
  const rows = blocks.flat();
  if (rows.length <= room) return rows;
  const first = Math.min(blocks.slice(0, cursor ?? 0).flat().length, rows.length - room + 1);
  return [
    ...rows.slice(first, first + room - 1),
    fit([span("↑ ↓ show the other options", "faint")], size.cols - 4),
  ];
}

function hints({ dialog, stage }: DialogState, scrolls: boolean): string[] {
  const scroll = scrolls ? ["j k scroll"] : [];
  if (stage.type === "typing") return ["Esc back", "Enter sends"];
  if (stage.type === "closed") return ["Esc back", ...(stage.next ? ["Ctrl-N shows the new one"] : [])];
  const choices = choicesOf(dialog);
  if (choices.length === 0) return ["Esc back", ...scroll, "Enter jumps there"];
  const chosen = choices[stage.type === "choosing" ? (stage.cursor ?? -1) : -1];
  const enter = {
    option: "Enter answers",
    submit: "Enter answers",
    tick: "Space ticks",
    text: "Enter to type",
  };
  return ["Esc back", ...scroll, "↑ ↓ choose", ...(chosen ? [enter[chosen.type]] : [])];
}
