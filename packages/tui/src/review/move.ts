/** What the keys and the mouse do to the cursor. */
import type { Input } from "../terminal/input.ts";
import { firstListedFile, layoutOf } from "./layout.ts";
import { findMatch } from "./search.ts";
import { entryOf, isStop, type Item, seek } from "./sheet.ts";
import { annotationsInOrder, type ReviewState } from "./state.ts";
import { reveal, revealNearTop, scroll, visibleRows, withinSelection } from "./viewport.ts";

type Step = 1 | -1;

export function tell(state: ReviewState, text: string): ReviewState {
  return { ...state, notice: { text, style: "warning" } };
}

function at(state: ReviewState, cursor: number | undefined): ReviewState {
  return { ...state, cursor: withinSelection(state, cursor ?? state.cursor), focusedId: undefined };
}

export const toLine = (state: ReviewState, step: Step) =>
  reveal(at(state, seek(state.sheet, state.cursor, step, isStop)));

export function toEnd(state: ReviewState, step: Step): ReviewState {
  const moved = at(
    state,
    seek(state.sheet, step === 1 ? state.sheet.items.length : 0, step === 1 ? -1 : 1, isStop),
  );
  return reveal(step === 1 ? moved : { ...moved, top: { item: 0, row: 0 } });
}

export const toPage = (state: ReviewState, step: Step) =>
  scroll(state, step * Math.max(1, layoutOf(state).height - 2));

export function toHunk(state: ReviewState, step: Step): ReviewState {
  const opens = (item: Item) => (item.kind === "line" ? item.opensSection : isStop(item));
  return revealNearTop(at(state, seek(state.sheet, state.cursor, step, opens)));
}

export function toFile(state: ReviewState, step: Step): ReviewState {
  return openFile(state, state.sheet.files.findIndex(({ end }) => state.cursor < end) + step);
}

function openFile(state: ReviewState, index: number): ReviewState {
  const file = state.sheet.files[index];
  if (!file) return state;
  const moved = at({ ...state, selectedFrom: undefined }, entryOf(state.sheet, file));
  return reveal({ ...moved, top: { item: index === 0 ? 0 : file.start, row: index === 0 ? 0 : 1 } });
}

/** Goes round at the end, since a comment can be above the first line. */
export function toComment(state: ReviewState, step: Step): ReviewState {
  const all = annotationsInOrder(state);
  const ordered = step === 1 ? all : all.toReversed();
  const focused = ordered.findIndex(({ annotation }) => annotation.id === state.focusedId);
  const next =
    (focused < 0 ? ordered.find(({ item }) => (item - state.cursor) * step > 0) : ordered[focused + 1]) ??
    ordered[0];
  if (!next) return tell(state, "There are no comments yet. Press c on a line to write one.");
  const moved = at({ ...state, selectedFrom: undefined }, seek(state.sheet, next.item - 1, 1, isStop));
  return reveal({ ...moved, focusedId: next.annotation.id }, next.item);
}

export function toMatch(state: ReviewState, step: Step): ReviewState {
  if (!state.query) return tell(state, "Press / to search.");
  const match = findMatch(state.sheet, state.query, state.cursor, step);
  return match === undefined
    ? tell(state, `No line holds "${state.query}".`)
    : revealNearTop(at(state, match));
}

export function toPointer(
  state: ReviewState,
  { type, col, row }: Input & { type: "click" | "drag" },
): ReviewState {
  const layout = layoutOf(state);
  if (row < 1 || row > layout.height) return state;
  if (layout.listWidth > 0 && col <= layout.listWidth) {
    return type === "click" ? openFile(state, firstListedFile(state, layout.height) + row - 1) : state;
  }
  const item = visibleRows(state, layout)[row - 1]?.item;
  if (item === undefined || !isStop(state.sheet.items[item])) return state;
  return at(
    { ...state, selectedFrom: type === "click" ? undefined : (state.selectedFrom ?? state.cursor) },
    item,
  );
}
