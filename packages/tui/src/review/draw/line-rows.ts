/** A line with its numbers and its sign, alone or beside the line that it replaces. */
import type { Side } from "@cueloop/schema";
import { isStruckOut, type Line, type LineItem, showsCurrentDiff } from "@cueloop/view-model/internal";
import { lineAt, type ReviewState, type Section } from "@cueloop/view-model/internal/screen";
import { EDGE } from "../../text/frame.ts";
import { fit, type Row, span, type Style } from "../../text/row.ts";
import { underlay } from "../../text/styled.ts";
import { textRows } from "./text-rows.ts";

export interface Rows {
  height: number;
  /** A row is styled only when it is asked for. */
  row(index: number): Row;
}

const LINE_STYLES: Record<Line["kind"], { sign: string; colour?: Style; tint?: Style }> = {
  added: { sign: "+", colour: "added", tint: "addedLine" },
  removed: { sign: "-", colour: "removed", tint: "removedLine" },
  context: { sign: " " },
};

/** Finished rows are cached by their text row, since a key leaves most of the screen as it was. */
const drawn = new WeakMap<object, Record<string, Row>>();

/** Returns how many cells the cursor's mark and the line numbers take. */
export function gutterOf({ content }: ReviewState, section: Section): number {
  const { digits, split } = section.layout();
  return content.isDiff && !split ? digits * 2 + 3 : digits + 2;
}

export function lineRows(
  state: ReviewState,
  section: Section,
  position: number,
  item: LineItem,
  width: number,
): Rows {
  const { line, counterpart } = item;
  const { cursor, selectedFrom = cursor } = state;
  const selected = Math.min(cursor, selectedFrom) <= position && position <= Math.max(cursor, selectedFrom);
  const half = (
    own: Line | undefined,
    other: Line | undefined,
    side: Side | undefined,
    room: number,
    holdsCursor: boolean,
  ) =>
    own
      ? halfRows(
          state,
          section,
          own,
          other,
          side,
          room,
          holdsCursor && selected ? (position === cursor ? "›" : "▌") : " ",
        )
      : undefined;
  if (!section.layout().split)
    return half(line, counterpart, undefined, width, true) ?? { height: 0, row: () => [] };

  const room = (width - 1) >> 1;
  const isContext = line.kind === "context";
  const [old, fresh] = line.kind === "removed" ? [line, undefined] : [isContext ? line : counterpart, line];
  const onOld = isContext ? state.side === "old" : selected && lineAt(state, position) === old;
  const left = half(old, isContext ? undefined : fresh, "old", room, onOld);
  const right = half(fresh, counterpart, "new", room, !onOld);
  const part = (rows: Rows | undefined, index: number) =>
    rows && index < rows.height ? rows.row(index) : [span(" ".repeat(room))];
  return {
    height: Math.max(left?.height ?? 0, right?.height ?? 0),
    row: (index) => [...part(left, index), EDGE, ...part(right, index)],
  };
}

function halfRows(
  state: ReviewState,
  section: Section,
  line: Line,
  counterpart: Line | undefined,
  side: Side | undefined,
  width: number,
  mark: string,
): Rows {
  const room = Math.max(2, width - gutterOf(state, section) - 2);
  const struck = showsCurrentDiff(state.content) && isStruckOut(section.file, line, state.thread.curation);
  const rows = textRows(state, line, {
    width: room,
    counterpart,
    struck,
    ...(mark === "›" && { words: state.words, offset: state.lineOffset }),
  });
  return {
    height: rows.length + (line.unterminated ? 1 : 0),
    row(index) {
      const key = `${mark}${side}${state.selectedFrom === undefined}${section.layout().digits}`;
      const known = drawn.get(rows[index] ?? rows) ?? {};
      if (known[key]) return known[key];
      const { sign, colour, tint } = struck
        ? { sign: "✗", colour: "removed" as const, tint: undefined }
        : LINE_STYLES[line.kind];
      const sides = side ? [side] : state.content.isDiff ? ["old", "new"] : ["new"];
      const numbers = sides
        .map((own) =>
          String((index === 0 && (own === "old" ? line.oldLine : line.newLine)) || "").padStart(
            section.layout().digits,
          ),
        )
        .join(" ");
      const marked = mark !== " ";
      const text = rows[index] ?? [span("\\ no newline at end of file", "warning")];
      const body = [span(` ${index === 0 ? sign : " "} `, colour), ...fit(text, room)];
      const row = [
        span(
          (index > 0 && mark === "›" ? " " : mark) + numbers,
          marked ? "accent" : (colour ?? "faint"),
          mark === "›" && "cursor",
        ),
        ...body,
      ];
      const tinted = underlay(
        underlay(row, marked && state.selectedFrom !== undefined ? "selected" : undefined),
        tint,
      );
      drawn.set(rows[index] ?? rows, { ...known, [key]: tinted });
      return tinted;
    },
  };
}
