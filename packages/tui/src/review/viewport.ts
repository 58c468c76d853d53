/** Scrolling. Positions are an item and a row within it, so no step lays out more than a screen of items. */
import type { Row } from "../text/row.ts";
import { blockAt } from "./block.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { isStop } from "./sheet.ts";
import type { ReviewState } from "./state.ts";

type Position = ReviewState["top"];

/** Rows kept in view around the cursor. */
const SCROLL_MARGIN = 3;

const isBefore = (a: Position, b: Position) => a.item < b.item || (a.item === b.item && a.row < b.row);

/** The position that many rows away, stopping at either end. */
function shift(state: ReviewState, layout: Layout, from: Position, rows: number): Position {
  const heightOf = (item: number) => blockAt(state, item, layout).height;
  let { item } = from;
  let row = from.row + rows;
  while (row < 0 && item > 0) row += heightOf(--item);
  for (let height; row >= (height = heightOf(item)); item++) {
    if (item === state.sheet.items.length - 1) return { item, row: height - 1 };
    row -= height;
  }
  return { item, row: Math.max(0, row) };
}

/** No blank rows at the foot while there are rows above the top. */
function withTop(state: ReviewState, layout: Layout, top: Position): ReviewState {
  const lastRow = shift(state, layout, top, layout.height - 1);
  return { ...state, top: shift(state, layout, lastRow, 1 - layout.height) };
}

export function visibleRows(state: ReviewState, layout: Layout): { item: number; row: Row }[] {
  const rows: { item: number; row: Row }[] = [];
  for (
    let { item, row } = state.top;
    item < state.sheet.items.length && rows.length < layout.height;
    item++, row = 0
  ) {
    const block = blockAt(state, item, layout);
    for (; row < block.height && rows.length < layout.height; row++) rows.push({ item, row: block.row(row) });
  }
  return rows;
}

/** Scrolls as little as shows this item: its text box or focused comment above all, then as much else as fits. */
export function reveal(state: ReviewState, item = state.cursor): ReviewState {
  const layout = layoutOf(state);
  const block = blockAt(state, item, layout);
  const margin = Math.min(SCROLL_MARGIN, layout.height >> 2);
  const [first, last] = block.wanted ?? [0, 0];
  let { top } = state;
  const showUpTo = (row: number) => {
    const lowest = shift(state, layout, { item, row }, 1 - layout.height);
    if (isBefore(top, lowest)) top = lowest;
  };
  const showFrom = (row: number) => {
    const highest = shift(state, layout, { item, row }, 0);
    if (isBefore(highest, top)) top = highest;
  };
  showUpTo(block.height - 1 + margin);
  showFrom(-margin);
  showUpTo(last);
  showFrom(first);
  return withTop(state, layout, top);
}

/** For a jump: what follows the cursor matters more than what precedes it. */
export function revealNearTop(state: ReviewState): ReviewState {
  const layout = layoutOf(state);
  const onScreen = visibleRows(state, layout)
    .slice(0, layout.height >> 1)
    .some(({ item }) => item === state.cursor);
  const top = shift(state, layout, { item: state.cursor, row: 0 }, -Math.floor(layout.height / 4));
  return reveal(onScreen ? state : { ...state, top });
}

/** Moves the page, and the cursor only if it would leave the screen. Past an end, the cursor goes to that end. */
export function scroll(state: ReviewState, rows: number): ReviewState {
  const layout = layoutOf(state);
  const scrolled = withTop(state, layout, shift(state, layout, state.top, rows));
  if (state.mode.type === "writing") return scrolled;
  const stops = visibleRows(scrolled, layout).flatMap(({ item }) =>
    isStop(state.sheet.items[item]) ? item : [],
  );
  const stuck = !isBefore(state.top, scrolled.top) && !isBefore(scrolled.top, state.top);
  if (!stuck && stops.includes(state.cursor)) return scrolled;
  const cursor = (stuck === rows > 0 ? stops.at(-1) : stops[0]) ?? state.cursor;
  return { ...scrolled, cursor: withinSelection(state, cursor) };
}

/** A selection stays in one file. */
export function withinSelection({ sheet, selectedFrom }: ReviewState, cursor: number): number {
  const file = selectedFrom === undefined ? undefined : sheet.items[selectedFrom]?.file;
  if (!file) return cursor;
  const firstStop = file.start + (isStop(sheet.items[file.start + 1]) ? 1 : 2);
  return Math.max(firstStop, Math.min(cursor, file.end - 1));
}
