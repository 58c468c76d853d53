/** Scrolling is the one part of a key's work that depends on how rows are drawn, so each front end supplies it. */
import type { ReviewState } from "../state.ts";
import { cursorStopNear, lastPosition, sectionAt } from "./positions.ts";

/** How many characters fit across the screen, and how many lines down it. */
export interface Size {
  cols: number;
  rows: number;
}

export interface ScreenLayout {
  /** The sidebar's width without its borders, or 0 if there is no sidebar. */
  listWidth: number;
  width: number;
  height: number;
  split: boolean;
}

export type LayoutInputs = Pick<ReviewState, "thread" | "content" | "display" | "size">;

export interface Viewport {
  layoutOf(inputs: LayoutInputs): ScreenLayout;
  /** Returns how many columns a text takes. */
  cells(text: string): number;
  /** Scrolls just enough to show an item, by default the open text box or else the cursor. */
  reveal(state: ReviewState, position?: number): ReviewState;
  /** Puts the cursor near the top after a jump, since the lines after it matter more than those before it. */
  revealNearTop(state: ReviewState): ReviewState;
  scroll(state: ReviewState, rows: number): ReviewState;
  /** Keeps the person's place on the screen after a new layout. `carry` finds a position of `before` in `after`. */
  keepPlace(
    before: ReviewState,
    after: ReviewState,
    change: { carry: (position: number) => number; revealsCursor: boolean },
  ): ReviewState;
}

export const layoutOf = (state: ReviewState) => state.viewport.layoutOf(state);
export const reveal = (state: ReviewState, position?: number) => state.viewport.reveal(state, position);
export const revealNearTop = (state: ReviewState) => state.viewport.revealNearTop(state);
export const scroll = (state: ReviewState, rows: number) => state.viewport.scroll(state, rows);

/** Moves the cursor and not the page. A selection stays in one file. */
export function withCursor(state: ReviewState, position = state.cursor): ReviewState {
  const { sections, selectedFrom } = state;
  const section = selectedFrom === undefined ? undefined : sectionAt(sections, selectedFrom);
  const cursor = section
    ? cursorStopNear(sections, Math.max(section.start, Math.min(position, lastPosition(section))))
    : position;
  return { ...state, cursor, focusedId: undefined, words: undefined, lineOffset: undefined };
}
