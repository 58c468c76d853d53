/** What the keys do to the cursor. */
import { cells, tokens } from "../text/cells.ts";
import { type Item, linesOf } from "./items.ts";
import { layoutOf } from "./layout.ts";
import { CONTEXT_LINES, isOverlong, type Line, LINE_PAGE_CHARS } from "./material/material.ts";
import { withReading } from "./reshape.ts";
import { findMatch, matcher } from "./search.ts";
import { entryOf, isStop, lastSpot, type Section, sectionAt, sectionIndex, seek, stopNear } from "./sheet.ts";
import { annotationsInOrder, keyFor, lineAt, type ReviewState, tell, unselected } from "./state.ts";
import { reveal, revealNearTop, scroll, withCursor } from "./viewport.ts";

type Direction = 1 | -1;

const SIDEWAYS_CELLS = 16;

/** Past the first line, the page goes on up to what hangs above it. */
export function toLine(state: ReviewState, direction: Direction): ReviewState {
  const spot = seek(state.sheet, state.cursor, direction);
  return spot === undefined ? scroll(state, direction) : reveal(withCursor(state, spot));
}

export function toEnd(state: ReviewState, direction: Direction): ReviewState {
  const { sheet } = state;
  const moved = withCursor(state, stopNear(sheet, direction === 1 ? lastSpot(sheet.at(-1) ?? sheet[0]) : 0));
  return reveal(direction === 1 ? moved : { ...moved, top: { spot: 0, row: 0 } });
}

export const toPage = (state: ReviewState, direction: Direction) =>
  scroll(state, direction * Math.max(1, layoutOf(state).height - 2));

export function toHunk(state: ReviewState, direction: Direction): ReviewState {
  const opens = (item?: Item) => (item?.kind === "line" ? item.opens === true : isStop(item));
  return revealNearTop(withCursor(state, seek(state.sheet, state.cursor, direction, opens)));
}

export function toFile(state: ReviewState, direction: Direction): ReviewState {
  return toSection(state, state.sheet[sectionIndex(state.cursor) + direction]);
}

export function toSection(state: ReviewState, section: Section | undefined): ReviewState {
  if (!section?.file) return state;
  const top = section === state.sheet[1] ? { spot: 0, row: 0 } : { spot: section.start, row: 1 };
  return reveal({ ...withCursor(unselected(state), entryOf(section)), top });
}

/** Unfolds the file and opens the lines around this one, if it does not show. */
function toKnownLine(state: ReviewState, section: Section, line: Line): ReviewState {
  const indexIn = (own: Section) => own.laid().items.findIndex((item) => linesOf(item).includes(line));
  const { path = "" } = section.file ?? {};
  const { folds, opened } = state.reading;
  const shown =
    indexIn(section) >= 0
      ? state
      : withReading(state, {
          folds: new Map(folds).set(path, false),
          opened: new Map(opened).set(path, [
            ...(opened.get(path) ?? []),
            [line.at - CONTEXT_LINES, line.at + CONTEXT_LINES],
          ]),
        });
  const spot = section.start + indexIn(sectionAt(shown.sheet, section.start));
  const side = line.kind === "removed" && section.laid().split ? "old" : "new";
  return revealNearTop({ ...withCursor(shown, spot), side });
}

export function toHeading(state: ReviewState, number: number): ReviewState {
  const [, section] = state.sheet;
  const line = section?.laid().lines.find(({ newLine }) => newLine === number);
  return section && line ? toKnownLine(unselected(state), section, line) : state;
}

/** Goes round at the end, since a comment can be above the first line. */
export function toComment(state: ReviewState, direction: Direction): ReviewState {
  const all = annotationsInOrder(state);
  const ordered = direction === 1 ? all : all.toReversed();
  const focused = ordered.findIndex(({ annotation }) => annotation.id === state.focusedId);
  const next =
    (focused < 0
      ? ordered.find(({ spot }) => (spot - state.cursor) * direction > 0)
      : ordered[focused + 1]) ?? ordered[0];
  if (next) return toAnnotation(state, next.annotation.id);
  return tell(state, `There are no comments here. Press ${keyFor(state, "comment")} on a line to write one.`);
}

export function toAnnotation(state: ReviewState, id: string): ReviewState {
  const found = annotationsInOrder(state).find(({ annotation }) => annotation.id === id);
  if (!found) return state.reading.filter ? toAnnotation(withReading(state, { filter: "" }), id) : state;
  const moved = withCursor(unselected(state), stopNear(state.sheet, found.spot));
  return reveal({ ...moved, focusedId: id }, found.spot);
}

export function toMatch(state: ReviewState, direction: Direction): ReviewState {
  const { query } = state;
  if (!query) return tell(state, `Press ${keyFor(state, "search")} to search.`);
  const match = findMatch(state, query, direction);
  if (!match) return tell(state, `No line holds "${query}".`);
  const { text } = match.line;
  if (isOverlong(match.line)) {
    const lineOffset = Math.max(0, text.search(matcher(query)) - SIDEWAYS_CELLS);
    return { ...toKnownLine(state, match.section, match.line), lineOffset };
  }
  const column = state.reading.wrap ? 0 : cells(text.slice(0, Math.max(0, text.search(matcher(query)))));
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

/** Grows or shrinks a span of words; failing that, changes side; failing that, scrolls. */
export function sideways(state: ReviewState, direction: Direction): ReviewState {
  const { words, reading, scrolled } = state;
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
  if (sectionAt(state.sheet, state.cursor).laid().split && side !== state.side && !scrollsBack)
    return { ...state, side };
  return reading.wrap ? state : { ...state, scrolled: Math.max(0, scrolled + direction * SIDEWAYS_CELLS) };
}
