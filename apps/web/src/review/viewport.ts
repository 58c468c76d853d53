/** How the view model's keys scroll a page. A scroll position's `row` counts pixels here. */
import { sectionAt, type Size, type Viewport } from "@cueloop/view-model/internal/screen";
import { isPhone } from "../ui/is-phone.ts";
import { CHARACTER_PX, LINE_PX } from "./rows/heights.ts";
import type { Scroller } from "./rows/scroller.ts";

const SIDEBAR_COLS = 36;
/** From this width, each side has room for about 55 characters of code. */
const MIN_SPLIT_COLS = 135;
/** The header, the toolbar and a file's heading take about this many lines. */
const FRAME_ROWS = 8;

export const windowSize = (): Size => ({
  cols: Math.floor(innerWidth / CHARACTER_PX),
  rows: Math.floor(innerHeight / LINE_PX),
});

export function browserViewport(scroller: Scroller): Viewport {
  const reveal: Viewport["reveal"] = (state, position) => {
    scroller.wanted = {
      position: position ?? (state.mode.type === "writing" ? state.mode.position : state.cursor),
    };
    return state;
  };
  return {
    layoutOf({ content, display, size }) {
      const hasEntries = content.isDiff ? content.files.length > 0 : content.headings.length > 1;
      const listWidth = hasEntries && display.sidebar && !isPhone.peek() ? SIDEBAR_COLS : 0;
      const width = size.cols - listWidth;
      const split = display.split === "auto" ? width >= MIN_SPLIT_COLS : display.split === "split";
      return {
        listWidth,
        // A document's rows are its source lines, so no paragraph counts as too wide and is joined.
        width: content.isMarkdown ? Infinity : width,
        height: size.rows - FRAME_ROWS,
        split: split && !isPhone.peek(),
      };
    },
    cells: (text) => text.length,
    reveal,
    revealNearTop(state) {
      scroller.wanted = { position: state.cursor, nearTop: true };
      return state;
    },
    scroll: (state, rows) => ({ ...state, top: { ...state.top, row: state.top.row + rows * LINE_PX } }),
    keepPlace(before, after, { carry }) {
      const position = carry(before.top.position);
      const section = sectionAt(after.sections, position);
      // When the file at the top folds, the page goes to that file's heading.
      const hasFolded =
        section.layout().folded && !sectionAt(before.sections, before.top.position).layout().folded;
      return {
        ...after,
        top: hasFolded ? { position: section.start, row: 0 } : { position, row: before.top.row },
      };
    },
  };
}
