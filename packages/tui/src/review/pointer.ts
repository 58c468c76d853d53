/** What a click or a drag does. */
import type { Input } from "../terminal/input.ts";
import { layoutOf } from "./layout.ts";
import { sideEntries } from "./lists.ts";
import { isStop, itemAt, sectionAt, stopNear } from "./sheet.ts";
import type { ReviewState, ReviewStep } from "./state.ts";
import { visibleRows, withCursor } from "./viewport.ts";

export function point(
  state: ReviewState,
  { type, col, row }: Input & { type: "click" | "drag" },
): ReviewStep {
  const layout = layoutOf(state);
  const { listWidth, width, height } = layout;
  if (row < 1 || row > height) return { state };
  if (listWidth > 0 && col <= listWidth)
    return (type === "click" && sideEntries(state, height)[row - 1]?.choose(state)) || { state };

  const hit = visibleRows(state, layout)[row - 1];
  if (!hit) return { state };
  const item = itemAt(state.sheet, hit.spot);
  const section = sectionAt(state.sheet, hit.spot);
  if (type === "drag") {
    const selecting = { ...state, selectedFrom: state.selectedFrom ?? state.cursor };
    return { state: isStop(item) ? withCursor(selecting, hit.spot) : state };
  }
  if (item?.kind === "gap" && section.file)
    return { state, effect: { type: "open-lines", path: section.file.path, ranges: [item.range] } };
  const side = section.laid().split && col < state.size.cols - 1 - width / 2 ? "old" : "new";
  const moved = withCursor({ ...state, selectedFrom: undefined, side }, stopNear(state.sheet, hit.spot));
  return { state: { ...moved, focusedId: hit.block.annotationAt?.(hit.row) } };
}
