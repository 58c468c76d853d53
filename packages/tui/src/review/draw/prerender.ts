/**
 * Uses the time between keys, a short step at a time: it colours the screen, then colours and draws where the next
 * key is likely to lead. A page or a file that was drawn ahead comes at once, and in colour.
 */
import { setImmediate as pause } from "node:timers/promises";
import { type LayoutItem, linesOf } from "@cueloop/view-model/internal";
import {
  colourFrom,
  itemAt,
  type ReviewState,
  sectionAt,
  sectionIndex,
  step,
} from "@cueloop/view-model/internal/screen";
import { layoutOf } from "../layout/screen-layout.ts";
import { itemRowsAt } from "./item-rows.ts";

const DRAWN_PER_STEP = 12;

interface PrerenderHost {
  /** Returns undefined once the screen has been left. */
  state(): ReviewState | undefined;
  /** Called when there is new colour on the screen. */
  repaint(): void;
  hasColour: boolean;
}

/** Returns the function to call when the screen may have moved. */
export function prerenderer(host: PrerenderHost): () => Promise<void> {
  const drawn = new WeakSet<LayoutItem>();
  let working = false;

  /** Colours or draws a few of the items at these positions. Returns false when none was left to do. */
  async function prepare(state: ReviewState, positions: number[], isOnScreen: boolean): Promise<boolean> {
    const { sections, colours } = state;
    for (const position of host.hasColour ? positions : []) {
      const plain = linesOf(itemAt(sections, position)).find((line) => !colours.has(line));
      if (!plain) continue;
      await colourFrom(state, sectionAt(sections, position), plain, async (request) =>
        (await import("../syntax/highlighter.ts")).highlightInWorker(request),
      );
      return true;
    }
    let count = 0;
    for (const position of isOnScreen ? [] : positions) {
      const item = itemAt(sections, position);
      if (!item || drawn.has(item)) continue;
      drawn.add(item);
      const layout = layoutOf(state);
      const itemRows = itemRowsAt(state, position, layout);
      for (let row = 0; row < Math.min(itemRows.height, layout.height); row++) itemRows.row(row);
      if (++count === DRAWN_PER_STEP) break;
    }
    return count > 0;
  }

  return async () => {
    if (working) return;
    working = true;
    try {
      for (let unpainted = false; ;) {
        await pause();
        const state = host.state();
        if (!state) return;
        const { height } = layoutOf(state);
        const onScreen = positionsFrom(state, state.top.position, 1, height);
        if (await prepare(state, onScreen, true)) unpainted = true;
        else if (unpainted) {
          unpainted = false;
          host.repaint();
        } else {
          const nextFile = state.sections[sectionIndex(state.cursor) + 1]?.start;
          const worked =
            (await prepare(state, positionsFrom(state, onScreen.at(-1), 1, height), false)) ||
            (await prepare(state, positionsFrom(state, nextFile, 1, height), false)) ||
            (await prepare(state, positionsFrom(state, state.top.position, -1, height >> 2), false));
          if (!worked) return;
        }
      }
    } finally {
      working = false;
    }
  };
}

function positionsFrom(
  { sections }: ReviewState,
  from: number | undefined,
  direction: 1 | -1,
  count: number,
): number[] {
  const positions: number[] = [];
  for (
    let position = from;
    position !== undefined && positions.length < count;
    position = step(sections, position, direction)
  )
    positions.push(position);
  return positions;
}
