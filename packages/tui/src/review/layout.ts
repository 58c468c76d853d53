/** How much room the parts of the review screen get. */
import { cells } from "../text/cells.ts";
import type { ReviewState } from "./state.ts";

/** Below this the code needs every column, and the title bar alone names the file. */
const MIN_COLS_FOR_FILE_LIST = 72;
const FILE_LIST_CELLS = { min: 14, max: 36 };

export interface Layout {
  /** 0 if there is no file list. Borders are not counted. */
  listWidth: number;
  width: number;
  height: number;
}

export function layoutOf({ sheet, size: { cols, rows } }: ReviewState): Layout {
  const height = Math.max(1, rows - 2);
  if (!sheet.isDiff || cols < MIN_COLS_FOR_FILE_LIST) return { listWidth: 0, width: cols - 2, height };
  const most = Math.min(FILE_LIST_CELLS.max, Math.floor(cols / 4));
  const wanted = sheet.files.reduce(
    (width, { path }) => (width >= most ? width : Math.max(width, cells(path) + 6)),
    FILE_LIST_CELLS.min,
  );
  const listWidth = Math.min(most, wanted);
  return { listWidth, width: cols - listWidth - 3, height };
}

/** The first file in the list: it scrolls to keep the current one near its middle. */
export function firstListedFile({ sheet, cursor }: ReviewState, height: number): number {
  const current = sheet.files.findIndex(({ end }) => cursor < end);
  return Math.max(0, Math.min(current - (height >> 1), sheet.files.length - height));
}
