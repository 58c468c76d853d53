/** The review screen: state in, rows out. */
import { machineOfId } from "@cueloop/schema/internal";
import {
  aboutShown,
  isSideScope,
  noticeLabels,
  sideScopeLabel,
  viewedPathsIn,
} from "@cueloop/view-model/internal";
import {
  type ReviewState,
  type ScreenLayout,
  sectionAt,
  sectionIndex,
} from "@cueloop/view-model/internal/screen";
import { clip } from "../text/cells.ts";
import { border, EDGE, noticeRows, overlay, RULE } from "../text/frame.ts";
import { fit, type Row, rowCells, span } from "../text/row.ts";
import { cardRows } from "./draw/cards.ts";
import { fileTitle, headingRow } from "./draw/item-rows.ts";
import { lastLine } from "./draw/last-line.ts";
import { sideEntries } from "./draw/lists.ts";
import { staleRows } from "./draw/stale-rows.ts";
import { layoutOf } from "./layout/screen-layout.ts";
import { visibleRows } from "./layout/viewport.ts";

/** The words on the right of the title bar are shortened to leave the title this much room. */
const MIN_TITLE_CELLS = 24;

export function view(state: ReviewState): Row[] {
  const layout = layoutOf(state);
  const { listWidth, width, height } = layout;
  const section = sectionAt(state.sections, state.cursor);
  const visible = visibleRows(state, layout);
  const textRows = visible.map(({ itemRows, row }) => itemRows.row(row));
  const list = listWidth > 0 ? sideEntries(state, height) : undefined;
  const body = Array.from({ length: height }, (_, index) => [
    ...(list ? [EDGE, ...fit(list[index]?.row(listWidth) ?? [], listWidth)] : []),
    EDGE,
    ...fit(textRows[index] ?? [], width),
    EDGE,
  ]);
  const cards = cardRows(state);
  const notice = noticeRows(state.notice, state.size.cols);
  // A notice is mostly about the cursor's line, so it goes to the top rather than cover that.
  const focus = state.mode.type === "writing" ? state.mode.position : state.cursor;
  const hidesFocus = visible.slice(height - notice.length).some(({ position }) => position === focus);
  const above = cards.length === 0 && hidesFocus && notice.length < height / 2 ? notice : [];
  const cover = above.length > 0 ? [] : [...cards, ...notice];
  const showsHeading = visible
    .slice(above.length, height - cover.length)
    .some(({ position, row }) => position === section.start && row === headingRow(state.sections, section));
  const screen = [
    titleBar(state, layout, showsHeading),
    ...above,
    ...body.slice(above.length),
    ...staleRows(state.thread, state.size),
    lastLine(state),
  ];
  return (cover.length > 0 ? overlay(screen, cover, state.size) : screen).slice(-state.size.rows);
}

/** The bar names the cursor's file while that file's own heading is out of sight, and the Thread otherwise. */
const titleOnMachine = ({ id, title }: ReviewState["thread"]) =>
  [machineOfId(id), title].filter(Boolean).join(": ");

function titleBar(state: ReviewState, { listWidth, width }: ScreenLayout, showsHeading: boolean): Row {
  const { sections, cursor, thread, content, display } = state;
  const { scope, isDiff } = content;
  const section = sectionAt(sections, cursor);
  const round = isSideScope(scope)
    ? sideScopeLabel(scope)
    : `round ${scope.type === "round" ? `${scope.round} of ` : ""}${thread.revision}`;
  const compared =
    scope.type === "since"
      ? ` · since round ${scope.round}`
      : scope.type === "whole" && thread.revision > 1
        ? " · whole"
        : "";
  const hidden = [
    ...noticeLabels(aboutShown(thread, content)).map((label) => `${label} · `),
    display.filter && `filter: ${clip(span(display.filter).text, 16)} · `,
    isDiff && !display.whitespace && "whitespace hidden · ",
  ];
  const warning = span(hidden.filter(Boolean).join(""), "warning");
  const fileNumber = span(
    sections.length > 2 ? `file ${sectionIndex(cursor)} of ${sections.length - 1} · ` : "",
    "faint",
  );
  const roundLabel = (text: string) => span(text, scope.type === "whole" ? "faint" : "accent");
  const right = [
    [fileNumber, warning, roundLabel(round + compared)],
    [warning, roundLabel(round + compared)],
  ].find((row) => width - rowCells(row) - 5 >= MIN_TITLE_CELLS) ?? [
    warning,
    roundLabel(scope.type === "since" ? `since round ${scope.round}` : round),
  ];
  const room = width - rowCells(right) - 5;
  const left =
    isDiff && section.file && !showsHeading
      ? fileTitle(state, section, room)
      : [span(clip(span(titleOnMachine(thread)).text, room), "strong")];
  if (listWidth === 0) return border("┌┐", left, right, width + 2);

  const viewedPaths = viewedPathsIn(thread, content);
  const viewed = sections.filter(({ file }) => file && viewedPaths.includes(file.path)).length;
  const heading = isDiff ? ` Files ${viewed > 0 ? `✓ ${viewed}/${sections.length - 1} ` : ""}` : " Outline ";
  return [
    span("┌", "frame"),
    ...fit([span(heading)], listWidth, RULE),
    ...border("┬┐", left, right, width + 2),
  ];
}
