/** What a click or a drag does. */
import {
  cursorStopNear,
  isCursorStop,
  itemAt,
  type ReviewState,
  type ReviewStep,
  sectionAt,
  withCursor,
} from "@cueloop/view-model/internal/screen";
import type { Input } from "../../terminal/input.ts";
import { sideEntries } from "../draw/lists.ts";
import { layoutOf } from "../layout/screen-layout.ts";
import { visibleRows } from "../layout/viewport.ts";

export function updateMouse(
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
  const item = itemAt(state.sections, hit.position);
  const section = sectionAt(state.sections, hit.position);
  if (type === "drag") {
    const selecting = { ...state, selectedFrom: state.selectedFrom ?? state.cursor };
    return { state: isCursorStop(item) ? withCursor(selecting, hit.position) : state };
  }
  if (item?.kind === "gap" && section.file)
    return { state, effect: { type: "open-lines", path: section.file.path, ranges: [item.range] } };
  const side = section.layout().split && col < state.size.cols - 1 - width / 2 ? "old" : "new";
  const moved = withCursor(
    { ...state, selectedFrom: undefined, side },
    cursorStopNear(state.sections, hit.position),
  );
  return { state: { ...moved, focusedId: hit.itemRows.annotationAt?.(hit.row) } };
}
