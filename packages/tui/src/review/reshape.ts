/** Changes what is shown, or how, and keeps the reader's place through it. */
import { linesOf, type Range } from "./items.ts";
import { layoutOf } from "./layout.ts";
import { compare } from "./material/compare.ts";
import type { Line, Material } from "./material/material.ts";
import {
  buildSheet,
  entryOf,
  itemAt,
  lastSpot,
  type Reading,
  type Section,
  sectionAt,
  sectionIndex,
  type Sheet,
  stopNear,
} from "./sheet.ts";
import type { ReviewState } from "./state.ts";
import { reveal, shift, visibleRows } from "./viewport.ts";

type Shape = Partial<Pick<ReviewState, "thread" | "material" | "reading" | "size">>;

export function sheetFor(state: Required<Shape>): Sheet {
  return buildSheet(state.material, state.thread, state.reading, layoutOf(state));
}

/** The cursor stays on its line, and that line on its row of the screen. */
export function reshape(state: ReviewState, shape: Shape): ReviewState {
  const sheet = sheetFor({ ...state, ...shape });
  const roundOf = ({ material: { scope }, thread }: ReviewState) =>
    (scope.type === "round" ? scope : thread).contentId;
  const renumbered = roundOf(state) !== roundOf({ ...state, ...shape });
  const carry = (spot: number) => carrySpot(state.sheet, sheet, spot, renumbered);
  const { mode, selectedFrom, cursor, top } = state;
  const next: ReviewState = {
    ...state,
    ...shape,
    sheet,
    cursor: stopNear(sheet, carry(cursor)),
    selectedFrom: selectedFrom === undefined ? undefined : stopNear(sheet, carry(selectedFrom)),
    mode: mode.type === "writing" ? { ...mode, spot: carry(mode.spot) } : mode,
  };
  const rows = visibleRows(state, layoutOf(state));
  const offset = rows.findIndex(({ spot }) => spot === cursor);
  // When only comments come and go, the page holds still and they push the cursor along.
  const holdsPage = offset < 0 || (next.material === state.material && next.reading === state.reading);
  next.top = holdsPage
    ? { spot: carry(top.spot), row: top.row }
    : shift(next, layoutOf(next), { spot: next.cursor, row: rows[offset]?.row ?? 0 }, -offset);
  const stays =
    mode.type !== "writing" && visibleRows(next, layoutOf(next)).some(({ spot }) => spot === next.cursor);
  return stays && !shape.size && (!shape.reading || renumbered) ? next : reveal(next);
}

export function withReading(state: ReviewState, changes: Partial<Reading>): ReviewState {
  return reshape(state, { reading: { ...state.reading, ...changes } });
}

function carrySpot(from: Sheet, to: Sheet, spot: number, renumbered: boolean): number {
  const was = sectionAt(from, spot);
  if (!was.file) return 0;
  const heirOf = ({ file }: Section) =>
    to.find((own) => own.file === file) ?? to.find((own) => own.file?.path === file?.path);
  const section = heirOf(was);
  if (!section)
    return entryOf(from.slice(sectionIndex(spot)).map(heirOf).find(Boolean) ?? to.at(-1) ?? to[0]);

  const item = itemAt(from, spot);
  if (!item || item.kind === "title") return section.start;
  if (item.kind === "note") return entryOf(section);
  const { items, lines } = section.laid();
  const [known] = item.kind === "line" ? (item.joins ?? [item.line]) : [];
  const line = known && renumbered ? counterparts(was.laid().lines, lines)(known) : known;
  const at = line?.at ?? (item.kind === "gap" ? item.range[0] : item.line.at);
  const isSame = (own: Line) => own.at === at && own.text === line?.text && own.newLine === line.newLine;
  const index = [
    items.findIndex((own) => line && linesOf(own).includes(line)),
    items.findIndex((own) => linesOf(own).some(isSame)),
    items.findIndex((own) =>
      own.kind === "gap" ? own.range[1] >= at : own.kind === "line" && own.line.at >= at,
    ),
  ].find((found) => found >= 0);
  return index === undefined ? lastSpot(section) : section.start + index;
}

/** Gives the same line after an edit, or else the one that has taken its place. */
function counterparts(before: Line[], after: Line[]): (line: Line) => Line | undefined {
  const keys = (lines: Line[]) => lines.map(({ kind, text }) => (kind === "removed" ? "-" : " ") + text);
  const pairings = compare(keys(before), keys(after));
  return (line) => {
    const index = before.indexOf(line);
    const onward = pairings.slice(pairings.findIndex(([from]) => from === index));
    return after[onward.find(([, to]) => to !== undefined)?.[1] ?? after.length - 1];
  };
}

/** The context that the person has opened, counted in the lines of the next text. */
export function carryOpened({ reading, material }: ReviewState, next: Material): Reading["opened"] {
  return new Map(
    [...reading.opened].map(([path, ranges]) => {
      const [before = [], after = []] = [material, next].map(
        ({ files }) => files.findLast((file) => file.path === path)?.body().lines,
      );
      const counterpart = counterparts(before, after);
      const carry = (number: number) => {
        const line = before.find(({ newLine }) => newLine === number);
        return (line && number > 1 && counterpart(line)?.at) || number;
      };
      return [path, ranges.map(([from, to]): Range => [carry(from), carry(to)])];
    }),
  );
}
