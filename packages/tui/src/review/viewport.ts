/** Scrolling. Positions are an item and a row within it, so no step lays out more than a screen of items. */
import { blockAt } from "./draw/block.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { isStop, itemAt, lastSpot, sectionAt, step, stopNear } from "./sheet.ts";
import type { ReviewState } from "./state.ts";

type Position = ReviewState["top"];

/** Rows kept in view around the cursor. */
const SCROLL_MARGIN = 3;

const isBefore = (a: Position, b: Position) => a.spot < b.spot || (a.spot === b.spot && a.row < b.row);

/** The position that many rows away, stopping at either end. */
export function shift(state: ReviewState, layout: Layout, from: Position, rows: number): Position {
  const heightOf = (spot: number) => blockAt(state, spot, layout).height;
  let { spot } = from;
  let row = from.row + rows;
  for (let above; row < 0 && (above = step(state.sheet, spot, -1)) !== undefined;)
    row += heightOf((spot = above));
  if (row <= 0 && spot === 0) return { spot, row: 0 };
  for (let height; row >= (height = heightOf(spot)); row -= height) {
    const below = step(state.sheet, spot, 1);
    if (below === undefined) return { spot, row: height - 1 };
    spot = below;
  }
  return { spot, row };
}

/** No blank rows at the foot while there are rows above the top. */
function withTop(state: ReviewState, layout: Layout, top: Position): ReviewState {
  const lastRow = shift(state, layout, top, layout.height - 1);
  return { ...state, top: shift(state, layout, lastRow, 1 - layout.height) };
}

/** One entry for each row on screen. */
export function visibleRows(state: ReviewState, layout: Layout) {
  const rows = [];
  let { row } = state.top;
  for (
    let spot: number | undefined = state.top.spot;
    spot !== undefined;
    spot = step(state.sheet, spot, 1), row = 0
  ) {
    const block = blockAt(state, spot, layout);
    for (; row < block.height && rows.length < layout.height; row++) rows.push({ spot, row, block });
    if (rows.length === layout.height) break;
  }
  return rows;
}

/** Scrolls as little as shows this item: its text box or focused comment above all, then as much else as fits. */
export function reveal(
  state: ReviewState,
  spot = state.mode.type === "writing" ? state.mode.spot : state.cursor,
): ReviewState {
  const layout = layoutOf(state);
  const block = blockAt(state, spot, layout);
  const margin = Math.min(SCROLL_MARGIN, layout.height >> 2);
  const [first, last] = block.wanted ?? [0, 0];
  let { top } = state;
  const showUpTo = (row: number) => {
    const wanted = shift(state, layout, { spot, row }, 0);
    if (isBefore(shift(state, layout, top, layout.height - 1), wanted))
      top = shift(state, layout, wanted, 1 - layout.height);
  };
  const showFrom = (row: number) => {
    const highest = shift(state, layout, { spot, row }, 0);
    if (isBefore(highest, top)) top = highest;
  };
  showUpTo(block.height - 1 + margin);
  showFrom(-margin);
  if (block.wanted) {
    showUpTo(last);
    showFrom(first);
  }
  return withTop(state, layout, top);
}

/** For a jump: what follows the cursor matters more than what precedes it. */
export function revealNearTop(state: ReviewState): ReviewState {
  const layout = layoutOf(state);
  const onScreen = visibleRows(state, layout)
    .slice(0, layout.height >> 1)
    .some(({ spot }) => spot === state.cursor);
  const top = shift(state, layout, { spot: state.cursor, row: 0 }, -Math.floor(layout.height / 4));
  return reveal(onScreen ? state : { ...state, top });
}

/** Moves the page, and the cursor only if it would leave the screen. Past an end, the cursor goes to that end. */
export function scroll(state: ReviewState, rows: number): ReviewState {
  const layout = layoutOf(state);
  const scrolled = withTop(state, layout, shift(state, layout, state.top, rows));
  if (state.mode.type !== "reading") return scrolled;
  const shown = visibleRows(scrolled, layout).filter(({ spot }) => isStop(itemAt(state.sheet, spot)));
  // The cursor's mark is on an item's first row.
  const begun = shown.filter(({ row }) => row === 0);
  const stops = (begun.length > 0 ? begun : shown).map(({ spot }) => spot);
  const stuck = !isBefore(state.top, scrolled.top) && !isBefore(scrolled.top, state.top);
  if (!stuck && stops.includes(state.cursor)) return scrolled;
  return withCursor(scrolled, stuck === rows > 0 ? stops.at(-1) : stops[0]);
}

/** Moves the cursor and not the page. A selection stays in one file. */
export function withCursor(state: ReviewState, spot = state.cursor): ReviewState {
  const { sheet, selectedFrom } = state;
  const section = selectedFrom === undefined ? undefined : sectionAt(sheet, selectedFrom);
  const cursor = section ? stopNear(sheet, Math.max(section.start, Math.min(spot, lastSpot(section)))) : spot;
  return { ...state, cursor, focusedId: undefined, words: undefined, lineOffset: undefined };
}
