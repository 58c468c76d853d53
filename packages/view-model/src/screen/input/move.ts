/** What the keys do to the cursor. */
import { CONTEXT_LINES, isOverlong, type Line, LINE_PAGE_CHARS } from "../../content/content.ts";
import { type LayoutItem, linesOf } from "../../layout/items.ts";
import { tokens } from "../../text/tokens.ts";
import {
  cursorStopNear,
  isCursorStop,
  landingPosition,
  lastPosition,
  type Section,
  sectionAt,
  sectionIndex,
  seek,
} from "../layout/positions.ts";
import { withDisplay } from "../layout/relayout.ts";
import { layoutOf, reveal, revealNearTop, scroll, withCursor } from "../layout/viewport.ts";
import { annotationsInOrder, keyFor, lineAt, type ReviewState, unselected, withNotice } from "../state.ts";
import { findMatch, matcher } from "./search.ts";

type Direction = 1 | -1;

const SIDEWAYS_CELLS = 16;

/** Moves by one line. At either end the page scrolls instead, to show the comments beyond that line. */
export function toLine(state: ReviewState, direction: Direction): ReviewState {
  const position = seek(state.sections, state.cursor, direction);
  return position === undefined ? scroll(state, direction) : reveal(withCursor(state, position));
}

export function toEnd(state: ReviewState, direction: Direction): ReviewState {
  const { sections } = state;
  const moved = withCursor(
    state,
    cursorStopNear(sections, direction === 1 ? lastPosition(sections.at(-1) ?? sections[0]) : 0),
  );
  return reveal(direction === 1 ? moved : { ...moved, top: { position: 0, row: 0 } });
}

export const toPage = (state: ReviewState, direction: Direction) =>
  scroll(state, direction * Math.max(1, layoutOf(state).height - 2));

export function toHunk(state: ReviewState, direction: Direction): ReviewState {
  const startsHunk = (item?: LayoutItem) =>
    item?.kind === "line" ? item.startsHunk === true : isCursorStop(item);
  return revealNearTop(withCursor(state, seek(state.sections, state.cursor, direction, startsHunk)));
}

export function toFile(state: ReviewState, direction: Direction): ReviewState {
  return toSection(state, state.sections[sectionIndex(state.cursor) + direction]);
}

export function toSection(state: ReviewState, section: Section | undefined): ReviewState {
  if (!section?.file) return state;
  const top = section === state.sections[1] ? { position: 0, row: 0 } : { position: section.start, row: 1 };
  return reveal({ ...withCursor(unselected(state), landingPosition(section)), top });
}

/** Moves to a line. If the line is hidden, its file is unfolded and the lines around it are opened. */
function toKnownLine(state: ReviewState, section: Section, line: Line): ReviewState {
  const indexIn = (own: Section) => own.layout().items.findIndex((item) => linesOf(item).includes(line));
  const { path = "" } = section.file ?? {};
  const { folds, opened } = state.display;
  const shown =
    indexIn(section) >= 0
      ? state
      : withDisplay(state, {
          folds: new Map(folds).set(path, false),
          opened: new Map(opened).set(path, [
            ...(opened.get(path) ?? []),
            [line.at - CONTEXT_LINES, line.at + CONTEXT_LINES],
          ]),
        });
  const position = section.start + indexIn(sectionAt(shown.sections, section.start));
  const side = line.kind === "removed" && section.layout().split ? "old" : "new";
  return revealNearTop({ ...withCursor(shown, position), side });
}

export function toHeading(state: ReviewState, number: number): ReviewState {
  const [, section] = state.sections;
  const line = section?.layout().lines.find(({ newLine }) => newLine === number);
  return section && line ? toKnownLine(unselected(state), section, line) : state;
}

/** Moves to the next comment. It wraps around at the end, since a comment can be above the first line. */
export function toComment(state: ReviewState, direction: Direction): ReviewState {
  const all = annotationsInOrder(state);
  const ordered = direction === 1 ? all : all.toReversed();
  const focused = ordered.findIndex(({ annotation }) => annotation.id === state.focusedId);
  const next =
    (focused < 0
      ? ordered.find(({ position }) => (position - state.cursor) * direction > 0)
      : ordered[focused + 1]) ?? ordered[0];
  if (next) return toAnnotation(state, next.annotation.id);
  return withNotice(
    state,
    `There are no comments here. Press ${keyFor(state, "comment")} on a line to write one.`,
  );
}

export function toAnnotation(state: ReviewState, id: string): ReviewState {
  const found = annotationsInOrder(state).find(({ annotation }) => annotation.id === id);
  if (!found) return state.display.filter ? toAnnotation(withDisplay(state, { filter: "" }), id) : state;
  const moved = withCursor(unselected(state), cursorStopNear(state.sections, found.position));
  return reveal({ ...moved, focusedId: id }, found.position);
}

export function toMatch(state: ReviewState, direction: Direction): ReviewState {
  const { query } = state;
  if (!query) return withNotice(state, `Press ${keyFor(state, "search")} to search.`);
  const match = findMatch(state, query, direction);
  if (!match) return withNotice(state, `No line holds "${query}".`);
  const { text } = match.line;
  if (isOverlong(match.line)) {
    const lineOffset = Math.max(0, text.search(matcher(query)) - SIDEWAYS_CELLS);
    return { ...toKnownLine(state, match.section, match.line), lineOffset };
  }
  const column = state.display.wrap
    ? 0
    : state.viewport.cells(text.slice(0, Math.max(0, text.search(matcher(query)))));
  const scrolled = column < layoutOf(state).width / 3 ? 0 : column - SIDEWAYS_CELLS;
  return toKnownLine({ ...state, scrolled: Math.max(0, scrolled) }, match.section, match.line);
}

function wordsHere(state: ReviewState): [start: number, end: number][] {
  const line = lineAt(state, state.cursor);
  const text = line && !isOverlong(line) ? line.text : "";
  let end = 0;
  return tokens(text).flatMap((token): [number, number][] => {
    end += token.length;
    return token.trim() === "" ? [] : [[end - token.length, end]];
  });
}

export function toWord(state: ReviewState, direction: Direction): ReviewState {
  const { words } = state;
  const all = wordsHere(state);
  const next =
    direction === 1
      ? all.find(([start]) => !words || start > words[0])
      : all.findLast(([start]) => !words || start < words[0]);
  return reveal({ ...state, selectedFrom: undefined, words: next ?? words });
}

/** Resizes the selection of words if there is one. Otherwise it changes side, or scrolls sideways. */
export function sideways(state: ReviewState, direction: Direction): ReviewState {
  const { words, display, scrolled } = state;
  if (words) {
    const ends = wordsHere(state).flatMap(([start, end]) => (start >= words[0] ? end : []));
    return { ...state, words: [words[0], ends[ends.indexOf(words[1]) + direction] ?? words[1]] };
  }
  const line = lineAt(state, state.cursor);
  const { lineOffset: from = 0 } = state;
  if (line && isOverlong(line) && (direction === 1 ? state.side === "new" : from > 0)) {
    const lineOffset = Math.max(0, from + direction * LINE_PAGE_CHARS);
    return lineOffset < line.text.length ? reveal({ ...state, lineOffset }) : state;
  }
  const side = direction === 1 ? "new" : "old";
  const scrollsBack = direction === -1 && scrolled > 0;
  if (sectionAt(state.sections, state.cursor).layout().split && side !== state.side && !scrollsBack)
    return { ...state, side };
  return display.wrap ? state : { ...state, scrolled: Math.max(0, scrolled + direction * SIDEWAYS_CELLS) };
}
