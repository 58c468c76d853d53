/** Draws what an undo, a redo or an apply will change, above the choice that confirms it. */
import type { WriteResult } from "@cueloop/protocol/internal";
import { parsePatch } from "@cueloop/review";
import { plural, writeWarnings } from "@cueloop/view-model/internal";
import { offersShared } from "@cueloop/view-model/internal/screen";
import { lineCounts } from "../review/draw/file-counts.ts";
import { clipStart } from "../text/cells.ts";
import { border, boxed, card, footer, noticeRows, RULE } from "../text/frame.ts";
import { fit, type Row, span, type Style, wrapText } from "../text/row.ts";
import type { WriteState } from "./state.ts";

const LINE_STYLES: Record<string, Style | undefined> = { "+": "added", "-": "removed" };
const STATUS_WORDS = { added: "create", modified: "change", deleted: "delete" };
/** The cells of a row in the list of files that are not its path. */
const AROUND_PATH_CELLS = 20;

const drawn = new WeakMap<WriteResult, { cols: number; rows: Row[] }>();

export function view(state: WriteState): Row[] {
  const { size } = state;
  const rows = planRows(state);
  const { height, total } = patchArea(state);
  const first = Math.max(0, Math.min(state.firstRow, total - height));
  const position = total > height ? [span(`${first + 1}-${first + height} of ${total}`, "faint")] : [];
  return [
    border("┌┐", [span(state.subject, "strong")], [], size.cols),
    ...Array.from({ length: height }, (_, index) =>
      boxed([span(" "), ...(rows[first + index] ?? [])], size.cols),
    ),
    ...footRows(state),
    footer(hints(state, total > height), position, size.cols),
  ].slice(-size.rows);
}

/** Returns how many rows of the plan fit on the screen, and how many it has. */
export function patchArea(state: WriteState): { height: number; total: number } {
  return { height: Math.max(1, state.size.rows - 2 - footRows(state).length), total: planRows(state).length };
}

function planRows({ plan, size: { cols } }: WriteState): Row[] {
  const known = drawn.get(plan);
  if (known?.cols === cols) return known.rows;
  const width = cols - 4;
  const list = plan.files.map(({ path, status, added, removed }) => [
    span(`${STATUS_WORDS[status]}  `, status === "deleted" ? "removed" : "faint"),
    span(clipStart(span(path).text, width - AROUND_PATH_CELLS)),
    ...lineCounts(added, removed),
  ]);
  const patch = parsePatch(plan.patch).flatMap(({ path, hunks }) => [
    [],
    fit(
      [span("── ", "frame"), span(clipStart(span(path).text, width - 4), "strong"), span(" ")],
      width,
      RULE,
    ),
    ...(hunks.length === 0 ? [[span("no lines to show", "faint")]] : []),
    ...hunks.flatMap(({ newStart, lines }) => [
      [span(`line ${Math.max(1, newStart)}`, "faint")],
      ...lines.flatMap((line) => {
        const sign = line.slice(0, 1);
        return wrapText(line.slice(1).replace(/\r$/, ""), width - 2).map((text, index) => [
          span(`${index === 0 ? sign : " "} ${text}`, LINE_STYLES[sign]),
        ]);
      }),
    ]),
  ]);
  const summary = wrapText(plan.summary, width).map((text) => [span(text, "accent")]);
  const rows = [
    ...summary,
    ...(list.length > 0 ? list : [[span("No file would change.", "faint")]]),
    ...patch,
  ];
  drawn.set(plan, { cols, rows });
  return rows;
}

function footRows(state: WriteState): Row[] {
  const { plan, request, chosen, size, notice } = state;
  const text = (words: string, style: Style) =>
    wrapText(words, size.cols - 4).map((line) => [span(line, style)]);
  const shared = request.kind === "undo" && request.withShared;
  const warnings = [
    ...writeWarnings(plan, request.kind),
    ...(shared ? ["This includes the changes that may be somebody else's."] : []),
  ];
  const option = (choice: WriteState["chosen"], label: string) =>
    span(` ${label} `, choice === chosen ? "cursor" : "faint");
  const body = warnings.flatMap((warning) => text(warning, "warning"));
  if (plan.files.length === 0)
    return [...card("Nothing to write", body, size.cols), ...noticeRows(notice, size.cols)];
  body.push([
    option("write", "Write"),
    span("  "),
    option("write-and-tell", "Write, and tell the agent now"),
  ]);
  return [
    ...card(`Write ${plural(plan.files.length, "file")}?`, body, size.cols),
    ...noticeRows(notice, size.cols),
  ];
}

function hints(state: WriteState, scrolls: boolean): string[] {
  if (state.chosen) return ["Tab switches", "Esc cancels", "Enter writes"];
  const shared =
    state.request.kind === "undo" && state.request.withShared ? "s keep shared" : "s undo shared too";
  return [
    "Esc cancels",
    ...(offersShared(state) ? [shared] : []),
    ...(scrolls ? ["j k scroll"] : []),
    ...(state.plan.files.length > 0 ? ["Tab chooses"] : []),
  ];
}
