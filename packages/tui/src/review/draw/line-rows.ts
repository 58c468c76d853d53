/** A line with its numbers and its sign, alone or beside the line that it replaces. */
import type { Side } from "@cueloop/schema";
import { EDGE } from "../../text/frame.ts";
import { fit, type Row, span, type Style } from "../../text/row.ts";
import { underlay } from "../../text/styled.ts";
import { isStruck, type LineItem } from "../items.ts";
import type { Line } from "../material/material.ts";
import type { Section } from "../sheet.ts";
import { lineAt, type ReviewState } from "../state.ts";
import { textRows } from "./text-rows.ts";

export interface Rows {
  height: number;
  /** A row is styled only when it is asked for. */
  row(index: number): Row;
}

const LOOKS: Record<Line["kind"], { sign: string; ink?: Style; tint?: Style }> = {
  added: { sign: "+", ink: "added", tint: "addedLine" },
  removed: { sign: "-", ink: "removed", tint: "removedLine" },
  context: { sign: " " },
};

/** By the row of text that each was made from. A key leaves most rows of the screen as they were. */
const drawn = new WeakMap<object, Record<string, Row>>();

/** The cells before a line's sign. */
export function gutterOf({ material }: ReviewState, section: Section): number {
  const { digits, split } = section.laid();
  return material.isDiff && !split ? digits * 2 + 3 : digits + 2;
}

export function lineRows(
  state: ReviewState,
  section: Section,
  spot: number,
  item: LineItem,
  width: number,
): Rows {
  const { line, twin } = item;
  const { cursor, selectedFrom = cursor } = state;
  const selected = Math.min(cursor, selectedFrom) <= spot && spot <= Math.max(cursor, selectedFrom);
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
          holdsCursor && selected ? (spot === cursor ? "›" : "▌") : " ",
        )
      : undefined;
  if (!section.laid().split) return half(line, twin, undefined, width, true) ?? { height: 0, row: () => [] };

  const room = (width - 1) >> 1;
  const isContext = line.kind === "context";
  const [old, fresh] = line.kind === "removed" ? [line, undefined] : [isContext ? line : twin, line];
  const onOld = isContext ? state.side === "old" : selected && lineAt(state, spot) === old;
  const left = half(old, isContext ? undefined : fresh, "old", room, onOld);
  const right = half(fresh, twin, "new", room, !onOld);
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
  twin: Line | undefined,
  side: Side | undefined,
  width: number,
  mark: string,
): Rows {
  const room = Math.max(2, width - gutterOf(state, section) - 2);
  const struck = state.material.scope.type !== "round" && isStruck(section.file, line, state.thread.curation);
  const rows = textRows(state, line, {
    width: room,
    twin,
    struck,
    ...(mark === "›" && { words: state.words, offset: state.lineOffset }),
  });
  return {
    height: rows.length + (line.unterminated ? 1 : 0),
    row(index) {
      const key = `${mark}${side}${state.selectedFrom === undefined}${section.laid().digits}`;
      const known = drawn.get(rows[index] ?? rows) ?? {};
      if (known[key]) return known[key];
      const { sign, ink, tint } = struck
        ? { sign: "✗", ink: "removed" as const, tint: undefined }
        : LOOKS[line.kind];
      const sides = side ? [side] : state.material.isDiff ? ["old", "new"] : ["new"];
      const numbers = sides
        .map((own) =>
          String((index === 0 && (own === "old" ? line.oldLine : line.newLine)) || "").padStart(
            section.laid().digits,
          ),
        )
        .join(" ");
      const marked = mark !== " ";
      const text = rows[index] ?? [span("\\ no newline at end of file", "warning")];
      const body = [span(` ${index === 0 ? sign : " "} `, ink), ...fit(text, room)];
      const row = [
        span(
          (index > 0 && mark === "›" ? " " : mark) + numbers,
          marked ? "accent" : (ink ?? "faint"),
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
