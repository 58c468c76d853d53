/** Lays the review out again after its content, options or size have changed, and keeps the person's place in it. */
import { compare } from "@cueloop/review/internal";
import type { Line, ReviewContent } from "../../content/content.ts";
import { type LineRange, linesOf } from "../../layout/items.ts";
import type { ReviewState } from "../state.ts";
import {
  buildSections,
  cursorStopNear,
  type DisplayOptions,
  itemAt,
  landingPosition,
  lastPosition,
  type Section,
  sectionAt,
  sectionIndex,
  type Sections,
} from "./positions.ts";
import type { LayoutInputs } from "./viewport.ts";

export function sectionsFor(state: LayoutInputs & Pick<ReviewState, "viewport">): Sections {
  const { content, thread, display, viewport } = state;
  return buildSections(content, thread, display, viewport.layoutOf(state), (text) => viewport.cells(text));
}

/** The cursor stays on its line, and that line on its row of the screen. */
export function relayout(state: ReviewState, changes: Partial<LayoutInputs>): ReviewState {
  const sections = sectionsFor({ ...state, ...changes });
  const roundOf = ({ content: { scope }, thread }: ReviewState) =>
    (scope.type === "round" ? scope : thread).contentId;
  const renumbered = roundOf(state) !== roundOf({ ...state, ...changes });
  const carry = (position: number) => carryPosition(state.sections, sections, position, renumbered);
  const { mode, selectedFrom, cursor } = state;
  const next: ReviewState = {
    ...state,
    ...changes,
    sections,
    cursor: cursorStopNear(sections, carry(cursor)),
    selectedFrom: selectedFrom === undefined ? undefined : cursorStopNear(sections, carry(selectedFrom)),
    mode: mode.type === "writing" ? { ...mode, position: carry(mode.position) } : mode,
  };
  const revealsCursor = changes.size !== undefined || (changes.display !== undefined && !renumbered);
  return state.viewport.keepPlace(state, next, { carry, revealsCursor });
}

export function withDisplay(state: ReviewState, changes: Partial<DisplayOptions>): ReviewState {
  return relayout(state, { display: { ...state.display, ...changes } });
}

function carryPosition(from: Sections, to: Sections, position: number, renumbered: boolean): number {
  const was = sectionAt(from, position);
  if (!was.file) return 0;
  const sameFileIn = ({ file }: Section) =>
    to.find((own) => own.file === file) ?? to.find((own) => own.file?.path === file?.path);
  const section = sameFileIn(was);
  if (!section)
    return landingPosition(
      from.slice(sectionIndex(position)).map(sameFileIn).find(Boolean) ?? to.at(-1) ?? to[0],
    );

  const item = itemAt(from, position);
  if (!item || item.kind === "title") return section.start;
  if (item.kind === "note") return landingPosition(section);
  const { items, lines } = section.layout();
  const [known] = item.kind === "line" ? (item.joinedLines ?? [item.line]) : [];
  const line = known && renumbered ? counterparts(was.layout().lines, lines)(known) : known;
  const at = line?.at ?? (item.kind === "gap" ? item.range[0] : item.line.at);
  const isSame = (own: Line) => own.at === at && own.text === line?.text && own.newLine === line.newLine;
  const index = [
    items.findIndex((own) => line && linesOf(own).includes(line)),
    items.findIndex((own) => linesOf(own).some(isSame)),
    items.findIndex((own) =>
      own.kind === "gap" ? own.range[1] >= at : own.kind === "line" && own.line.at >= at,
    ),
  ].find((found) => found >= 0);
  return index === undefined ? lastPosition(section) : section.start + index;
}

/** Returns a function that finds a line of `before` in `after`, or else the line that has taken its place. */
function counterparts(before: Line[], after: Line[]): (line: Line) => Line | undefined {
  const keys = (lines: Line[]) => lines.map(({ kind, text }) => (kind === "removed" ? "-" : " ") + text);
  const pairings = compare(keys(before), keys(after));
  return (line) => {
    const index = before.indexOf(line);
    const onward = pairings.slice(pairings.findIndex(([from]) => from === index));
    return after[onward.find(([, to]) => to !== undefined)?.[1] ?? after.length - 1];
  };
}

/** Renumbers the ranges of lines that the person has opened, for the next version of the text. */
export function carryOpened(
  { display, content }: ReviewState,
  next: ReviewContent,
): DisplayOptions["opened"] {
  return new Map(
    [...display.opened].map(([path, ranges]) => {
      const [before = [], after = []] = [content, next].map(
        ({ files }) => files.findLast((file) => file.path === path)?.body().lines,
      );
      const counterpart = counterparts(before, after);
      const carry = (number: number) => {
        const line = before.find(({ newLine }) => newLine === number);
        return (line && number > 1 && counterpart(line)?.at) || number;
      };
      return [path, ranges.map(([from, to]): LineRange => [carry(from), carry(to)])];
    }),
  );
}
