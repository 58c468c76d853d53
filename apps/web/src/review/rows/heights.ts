/** The height of each row: a guess at first, and the measured height once the row has been drawn. */
import { changedLineCounts, type LayoutItem, linesOf, viewedPathsIn } from "@cueloop/view-model/internal";
import type { ReviewState, Section } from "@cueloop/view-model/internal/screen";

/** These three follow rows.css. A wrong value only makes the scroll bar less even. */
export const LINE_PX = 20;
export const CHARACTER_PX = 7.8;
const HEADING_PX = 58;

const OTHER_ROW_PX = 32;
const CARD_PX = 110;
const GUTTER_PX = 110;
/** A file with more changed lines than this starts folded. */
const FOLDED_FROM_LINES = 3000;
const LINES_AROUND_HUNK = 7;

export class Heights {
  readonly #rows = new WeakMap<Section, number[]>();
  readonly #totals = new WeakMap<Section, number>();

  /** Lays the section out, if that has not been done. The first row includes the file's heading. */
  rowsOf(section: Section, widthPx: number): number[] {
    const known = this.#rows.get(section);
    if (known) return known;
    const { items, discussions, split } = section.layout();
    const columns = Math.max(10, (widthPx - GUTTER_PX) / CHARACTER_PX / (split ? 2 : 1));
    const rows = items.map(
      (item, index) => guessRow(item, columns) + (discussions.get(index)?.comments.length ?? 0) * CARD_PX,
    );
    this.#rows.set(section, rows);
    this.#totals.delete(section);
    return rows;
  }

  /** Never lays a section out, so that a review of many files opens at once. */
  totalOf(section: Section, state: ReviewState): number {
    const rows = this.#rows.get(section);
    const total = this.#totals.get(section) ?? (rows ? sum(rows) : guessSection(section, state));
    this.#totals.set(section, total);
    return total;
  }

  measured(section: Section, index: number, heightPx: number): void {
    const rows = this.#rows.get(section);
    if (!rows || rows[index] === heightPx) return;
    rows[index] = heightPx;
    this.#totals.delete(section);
  }
}

export const sum = (heights: number[]) => heights.reduce((total, height) => total + height, 0);

function guessRow(item: LayoutItem, columns: number): number {
  if (item.kind !== "line") return item.kind === "title" ? HEADING_PX : OTHER_ROW_PX;
  const longest = Math.max(1, ...linesOf(item).map(({ text }) => text.length));
  // A line that is far longer may not be wrapped, or may be shown in part.
  return Math.min(4, Math.ceil(longest / columns)) * LINE_PX;
}

function guessSection({ file }: Section, { thread, content }: ReviewState): number {
  if (!file) return 0;
  const { added, removed } = changedLineCounts(file, content.scope);
  if (added + removed > FOLDED_FROM_LINES || viewedPathsIn(thread, content).includes(file.path))
    return HEADING_PX + OTHER_ROW_PX;
  return HEADING_PX + (added + removed + (file.patch?.().hunks.length ?? 1) * LINES_AROUND_HUNK) * LINE_PX;
}
