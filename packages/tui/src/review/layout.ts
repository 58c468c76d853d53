/** How much room the parts of the review screen get. */
import type { ThreadDiscussion } from "@cueloop/schema";
import { cells } from "../text/cells.ts";
import type { Size } from "../text/row.ts";
import { staleRows } from "./draw/stale-rows.ts";
import type { Material } from "./material/material.ts";
import type { Reading } from "./sheet.ts";

/** Below this the text needs every column, so the list at the side shows only on request. */
const MIN_COLS_FOR_LIST = 100;
const LIST_CELLS = { min: 14, max: 40 };
/** What stands around a file's name in the list: its mark, and counts such as `+12 −3`. */
const FILE_EXTRA_CELLS = 15;
/** From this width, each side has room for about 60 characters of code. */
const MIN_SPLIT_CELLS = 130;

export interface Layout {
  /** 0 if there is no list at the side. Borders are not counted. */
  listWidth: number;
  width: number;
  height: number;
  split: boolean;
}

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

const listWidths = new WeakMap<Material, number>();

function wantedListWidth(material: Material): number {
  const known = listWidths.get(material);
  if (known !== undefined) return known;
  const widths = material.isDiff
    ? material.files.map(({ path }) =>
        Math.max(cells(baseName(path)) + FILE_EXTRA_CELLS, path.lastIndexOf("/") + 3),
      )
    : material.headings.map(({ text, depth }) => cells(text) + depth + 3);
  const wanted = widths.reduce((most, width) => Math.max(most, width), LIST_CELLS.min);
  listWidths.set(material, wanted);
  return wanted;
}

export function layoutOf({
  material,
  reading,
  size,
  thread,
}: {
  material: Material;
  reading: Reading;
  size: Size;
  thread: ThreadDiscussion;
}): Layout {
  const { cols, rows } = size;
  const hasEntries = material.isDiff || material.headings.length > 1;
  const isWanted = reading.sidebar === "auto" ? cols >= MIN_COLS_FOR_LIST : reading.sidebar;
  const listWidth =
    hasEntries && isWanted ? Math.min(LIST_CELLS.max, Math.floor(cols / 4), wantedListWidth(material)) : 0;
  const width = Math.max(1, cols - 2 - (listWidth && listWidth + 1));
  const split = reading.split === "auto" ? width >= MIN_SPLIT_CELLS : reading.split === "split";
  return { listWidth, width, height: Math.max(1, rows - 2 - staleRows(thread, size).length), split };
}
