/**
 * Decides which rows are drawn: those on the screen and a margin around them. The place in the review is the row at
 * the top of the screen, and that row is held still while guessed heights around it are replaced by measured ones.
 */
import {
  isCursorStop,
  itemAt,
  type ReviewState,
  type Section,
  sectionAt,
  sectionIndex,
  step,
} from "@cueloop/view-model/internal/screen";
import { signal } from "@preact/signals";
import { Heights, sum } from "./heights.ts";

type Top = ReviewState["top"];

const MARGIN_PX = 600;
/** After a jump only the screen is drawn, and the margin grows by this much in each frame, which keeps each frame short. */
const MARGIN_STEP_PX = 200;
/** The rows are drawn again after this much scrolling, well before the margin is used up. */
const REDRAW_PX = 200;
/** A row that is brought into view keeps this far from the edges, which clears its file's heading at the top. */
const CLEARANCE_PX = 64;

export interface DrawnSection {
  section: Section;
  /** The indexes of the first and the last item that are drawn. */
  first: number;
  last: number;
  abovePx: number;
  belowPx: number;
}

export class Scroller {
  element: HTMLElement | null = null;
  /** The row to bring into view when the list is next drawn. */
  wanted: { position: number; nearTop?: boolean } | undefined;
  /** Called when other rows must be drawn. */
  redraw: () => void = () => {};
  readonly topSection = signal(0);
  readonly #heights = new Heights();
  #top: Top = { position: 0, row: 0 };
  /** Where the top row stands in the list. It is undefined until the page has been scrolled to a new `#top`. */
  #topY: number | undefined;
  #drawnScrollTop = 0;
  #marginPx = 0;
  #isRedrawDue = false;
  #state: ReviewState | undefined;

  setTop(top: Top): void {
    if (top !== this.#top) this.#topY = undefined;
    this.#top = top;
  }

  /** Returns the row that is at the top of the screen now. */
  readTop(): Top {
    const { element } = this;
    if (!element || this.#topY === undefined || !this.#state) return this.#top;
    const { scrollTop } = element;
    // At the very top the page stays there, so that a note which arrives above the first file is seen.
    if (scrollTop <= 0) {
      this.#topY = 0;
      return (this.#top = { position: 0, row: 0 });
    }
    const drawn = this.#drawnRows().find(({ y, height }) => y <= scrollTop + 1 && scrollTop + 1 < y + height);
    if (!drawn) this.#marginPx = 0;
    const { position, y } = drawn ?? this.#rowAt(this.#state, scrollTop);
    this.#topY = y;
    return (this.#top = { position, row: scrollTop - y });
  }

  onScroll(): void {
    this.topSection.value = sectionIndex(this.readTop().position);
    if (Math.abs((this.element?.scrollTop ?? 0) - this.#drawnScrollTop) >= REDRAW_PX) this.#redrawSoon();
  }

  /** Returns the cursor if it is on the screen, and otherwise the first row there that can take it. */
  cursorOnScreen({ sections, cursor }: ReviewState): number {
    const { scrollTop = 0, clientHeight = 0 } = this.element ?? {};
    const shown = this.#drawnRows().filter(
      ({ y, height }) => y + height > scrollTop && y < scrollTop + clientHeight,
    );
    if (this.wanted || shown.some(({ position }) => position === cursor)) return cursor;
    return (
      shown.find(
        ({ position, y }) => y >= scrollTop + CLEARANCE_PX && isCursorStop(itemAt(sections, position)),
      )?.position ?? cursor
    );
  }

  plan(state: ReviewState): { sections: DrawnSection[]; abovePx: number; belowPx: number } {
    const { sections } = (this.#state = state);
    let [first, last] = this.#range(state);
    const { position } = this.wanted ?? {};
    if (position !== undefined && (position < first || position > last)) {
      this.setTop({ position, row: -innerHeight / 4 });
      this.#marginPx = 0;
      [first, last] = this.#range(state);
    }
    const drawn = sections.slice(sectionIndex(first), sectionIndex(last) + 1).map((section) => {
      const rows = this.#rowsOf(section);
      const from = Math.max(0, first - section.start);
      const to = Math.min(rows.length - 1, last - section.start);
      return {
        section,
        first: from,
        last: to,
        abovePx: sum(rows.slice(0, from)),
        belowPx: sum(rows.slice(to + 1)),
      };
    });
    const total = (others: Section[]) => sum(others.map((section) => this.#heights.totalOf(section, state)));
    return {
      sections: drawn,
      abovePx: total(sections.slice(0, sectionIndex(first))),
      belowPx: total(sections.slice(sectionIndex(last) + 1)),
    };
  }

  /** Call this after the rows were drawn or have changed their size. */
  settle(): void {
    const { element } = this;
    if (!element || !this.#state) return;
    const rows = this.#drawnRows();
    for (const { position, height } of rows) {
      const section = sectionAt(this.#state.sections, position);
      this.#heights.measured(section, position - section.start, height);
    }
    const y = rows.find(({ position }) => position === this.#top.position)?.y ?? this.#topY ?? 0;
    const target = this.#topY === undefined ? y + this.#top.row : element.scrollTop + y - this.#topY;
    // Setting the position stops a finger's fling, so it is set only when it has to change.
    if (Math.abs(target - element.scrollTop) >= 1) element.scrollTop = target;
    this.#topY = y;
    this.#drawnScrollTop = element.scrollTop;
    this.#reveal(element);
    this.onScroll();
    if (this.#isRedrawDue || this.#marginPx >= MARGIN_PX) return;
    this.#marginPx += MARGIN_STEP_PX;
    this.#redrawSoon();
  }

  /** Draws the rows in a task of its own after the next paint, so that no task both builds rows and paints them. */
  #redrawSoon(): void {
    if (this.#isRedrawDue) return;
    this.#isRedrawDue = true;
    requestAnimationFrame(() =>
      setTimeout(() => {
        this.#isRedrawDue = false;
        this.redraw();
      }),
    );
  }

  #reveal(element: HTMLElement): void {
    const { position, nearTop } = this.wanted ?? {};
    this.wanted = undefined;
    const row = element.querySelector(`[data-position="${position}"]`);
    if (!row) return;
    const screen = element.getBoundingClientRect();
    const { top, bottom } = (row.querySelector("[data-wanted]") ?? row).getBoundingClientRect();
    const pastTop = top - screen.top - CLEARANCE_PX;
    if (nearTop && top > screen.top + screen.height / 2)
      element.scrollTop += top - screen.top - screen.height / 4;
    else element.scrollTop += Math.min(pastTop, Math.max(0, bottom - screen.bottom + CLEARANCE_PX / 2));
  }

  #rowsOf(section: Section): number[] {
    return this.#heights.rowsOf(section, this.element?.clientWidth ?? innerWidth);
  }

  #range({ sections }: ReviewState): [first: number, last: number] {
    const reach = (direction: 1 | -1, distancePx: number) => {
      let { position } = this.#top;
      for (
        let next, left = distancePx;
        left > 0 && (next = step(sections, position, direction)) !== undefined;
        position = next
      ) {
        const passed = Math.min(position, next);
        const section = sectionAt(sections, passed);
        left -= this.#rowsOf(section)[passed - section.start] ?? 0;
      }
      return position;
    };
    return [
      reach(-1, this.#marginPx - this.#top.row),
      reach(1, innerHeight + this.#marginPx + this.#top.row),
    ];
  }

  /** A file's first row reaches up over its heading, which cannot be measured while it sticks to the top. */
  #drawnRows(): { position: number; y: number; height: number }[] {
    const { element } = this;
    if (!element) return [];
    const origin = element.getBoundingClientRect().top - element.scrollTop;
    return Array.from(element.querySelectorAll<HTMLElement>("[data-position]"), (row) => {
      const { bottom, top: ownTop } = row.getBoundingClientRect();
      const top =
        (row.classList.contains("title-row")
          ? row.closest("section")?.getBoundingClientRect().top
          : undefined) ?? ownTop;
      return { position: Number(row.dataset.position), y: top - origin, height: bottom - top };
    });
  }

  /** Finds the row at a place where none is drawn, as after a drag of the scroll bar. */
  #rowAt(state: ReviewState, wantedY: number): { position: number; y: number } {
    let y = 0;
    let [found] = state.sections;
    for (found of state.sections) {
      const total = this.#heights.totalOf(found, state);
      if (y + total > wantedY || found === state.sections.at(-1)) break;
      y += total;
    }
    const rows = this.#rowsOf(found);
    let index = 0;
    for (; index < rows.length - 1 && y + (rows[index] ?? 0) <= wantedY; index++) y += rows[index] ?? 0;
    return { position: found.start + index, y };
  }
}
