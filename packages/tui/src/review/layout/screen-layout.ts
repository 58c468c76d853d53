/** How much room the parts of the review screen get. */
import type { LayoutInputs, ScreenLayout } from "@cueloop/view-model/internal/screen";
import { aboutShown, baseName, type ReviewContent } from "@cueloop/view-model/internal";
import { cells } from "../../text/cells.ts";
import { staleRows } from "../draw/stale-rows.ts";

/** Below this the text needs every column, so the list at the side shows only on request. */
const MIN_COLS_FOR_LIST = 100;
const LIST_CELLS = { min: 14, max: 40 };
/** What stands around a file's name in the list: its mark, and counts such as `+12 −3`. */
const FILE_EXTRA_CELLS = 15;
/** From this width, each side has room for about 60 characters of code. */
const MIN_SPLIT_CELLS = 130;

const listWidths = new WeakMap<ReviewContent, number>();

function wantedListWidth(content: ReviewContent): number {
  const known = listWidths.get(content);
  if (known !== undefined) return known;
  const widths = content.isDiff
    ? content.files.map(({ path }) =>
        Math.max(cells(baseName(path)) + FILE_EXTRA_CELLS, path.lastIndexOf("/") + 3),
      )
    : content.headings.map(({ text, depth }) => cells(text) + depth + 3);
  const wanted = widths.reduce((most, width) => Math.max(most, width), LIST_CELLS.min);
  listWidths.set(content, wanted);
  return wanted;
}

export function layoutOf({ content, display, size, thread }: LayoutInputs): ScreenLayout {
  const { cols, rows } = size;
  const hasEntries = content.isDiff || content.headings.length > 1;
  const isWanted = display.sidebar === "auto" ? cols >= MIN_COLS_FOR_LIST : display.sidebar;
  const sharedCells = aboutShown(thread, content)?.shared.length ? " shared".length : 0;
  const listWidth =
    hasEntries && isWanted
      ? Math.min(LIST_CELLS.max, Math.floor(cols / 4), wantedListWidth(content) + sharedCells)
      : 0;
  const width = Math.max(1, cols - 2 - (listWidth && listWidth + 1));
  const split = display.split === "auto" ? width >= MIN_SPLIT_CELLS : display.split === "split";
  return { listWidth, width, height: Math.max(1, rows - 2 - staleRows(thread, size).length), split };
}
