/** Scrolls the review. A scroll position is an item and a row within it, so only one screen of items is laid out. */
import {
  isCursorStop,
  itemAt,
  type ReviewState,
  type ScreenLayout,
  step,
  type Viewport,
  withCursor,
} from "@cueloop/view-model/internal/screen";
import { cells } from "../../text/cells.ts";
import { itemRowsAt } from "../draw/item-rows.ts";
import { layoutOf } from "./screen-layout.ts";

type ScrollPosition = ReviewState["top"];

/** Rows kept in view around the cursor. */
const SCROLL_MARGIN = 3;

const isBefore = (a: ScrollPosition, b: ScrollPosition) =>
  a.position < b.position || (a.position === b.position && a.row < b.row);

/** Returns the scroll position that is `rows` away. It stops at either end of the review. */
function shift(state: ReviewState, layout: ScreenLayout, from: ScrollPosition, rows: number): ScrollPosition {
  const heightOf = (position: number) => itemRowsAt(state, position, layout).height;
  let { position } = from;
  let row = from.row + rows;
  for (let above; row < 0 && (above = step(state.sections, position, -1)) !== undefined;)
    row += heightOf((position = above));
  if (row <= 0 && position === 0) return { position, row: 0 };
  for (let height; row >= (height = heightOf(position)); row -= height) {
    const below = step(state.sections, position, 1);
    if (below === undefined) return { position, row: height - 1 };
    position = below;
  }
  return { position, row };
}

/** Scrolls to `top`, but not so far that the bottom of the screen is blank. */
function withTop(state: ReviewState, layout: ScreenLayout, top: ScrollPosition): ReviewState {
  const lastRow = shift(state, layout, top, layout.height - 1);
  return { ...state, top: shift(state, layout, lastRow, 1 - layout.height) };
}

/** Returns one entry for each row on screen. */
export function visibleRows(state: ReviewState, layout: ScreenLayout) {
  const rows = [];
  let { row } = state.top;
  for (
    let position: number | undefined = state.top.position;
    position !== undefined;
    position = step(state.sections, position, 1), row = 0
  ) {
    const itemRows = itemRowsAt(state, position, layout);
    for (; row < itemRows.height && rows.length < layout.height; row++)
      rows.push({ position, row, itemRows });
    if (rows.length === layout.height) break;
  }
  return rows;
}

/** Scrolls just enough to show this item. If it does not fit, its text box or focused comment is what shows. */
export function reveal(
  state: ReviewState,
  position = state.mode.type === "writing" ? state.mode.position : state.cursor,
): ReviewState {
  const layout = layoutOf(state);
  const itemRows = itemRowsAt(state, position, layout);
  const margin = Math.min(SCROLL_MARGIN, layout.height >> 2);
  const [first, last] = itemRows.wanted ?? [0, 0];
  let { top } = state;
  const showUpTo = (row: number) => {
    const wanted = shift(state, layout, { position, row }, 0);
    if (isBefore(shift(state, layout, top, layout.height - 1), wanted))
      top = shift(state, layout, wanted, 1 - layout.height);
  };
  const showFrom = (row: number) => {
    const highest = shift(state, layout, { position, row }, 0);
    if (isBefore(highest, top)) top = highest;
  };
  showUpTo(itemRows.height - 1 + margin);
  showFrom(-margin);
  if (itemRows.wanted) {
    showUpTo(last);
    showFrom(first);
  }
  return withTop(state, layout, top);
}

function revealNearTop(state: ReviewState): ReviewState {
  const layout = layoutOf(state);
  const onScreen = visibleRows(state, layout)
    .slice(0, layout.height >> 1)
    .some(({ position }) => position === state.cursor);
  const top = shift(state, layout, { position: state.cursor, row: 0 }, -Math.floor(layout.height / 4));
  return reveal(onScreen ? state : { ...state, top });
}

/** Moves the page, and the cursor only if it would leave the screen. Past an end, the cursor goes to that end. */
export function scroll(state: ReviewState, rows: number): ReviewState {
  const layout = layoutOf(state);
  const scrolled = withTop(state, layout, shift(state, layout, state.top, rows));
  if (state.mode.type !== "reading") return scrolled;
  const shown = visibleRows(scrolled, layout).filter(({ position }) =>
    isCursorStop(itemAt(state.sections, position)),
  );
  // The cursor's mark is on an item's first row.
  const begun = shown.filter(({ row }) => row === 0);
  const stops = (begun.length > 0 ? begun : shown).map(({ position }) => position);
  const stuck = !isBefore(state.top, scrolled.top) && !isBefore(scrolled.top, state.top);
  if (!stuck && stops.includes(state.cursor)) return scrolled;
  return withCursor(scrolled, stuck === rows > 0 ? stops.at(-1) : stops[0]);
}

const keepPlace: Viewport["keepPlace"] = (state, laidOut, { carry, revealsCursor }) => {
  const { cursor, top, mode } = state;
  const next = { ...laidOut };
  const rows = visibleRows(state, layoutOf(state));
  const offset = rows.findIndex(({ position }) => position === cursor);
  // When only the comments have changed, the page stays still and the cursor's line moves to make room for them.
  const holdsPage = offset < 0 || (next.content === state.content && next.display === state.display);
  next.top = holdsPage
    ? { position: carry(top.position), row: top.row }
    : shift(next, layoutOf(next), { position: next.cursor, row: rows[offset]?.row ?? 0 }, -offset);
  const stays =
    mode.type !== "writing" &&
    visibleRows(next, layoutOf(next)).some(({ position }) => position === next.cursor);
  return stays && !revealsCursor ? next : reveal(next);
};

export const terminalViewport: Viewport = { layoutOf, cells, reveal, revealNearTop, scroll, keepPlace };
