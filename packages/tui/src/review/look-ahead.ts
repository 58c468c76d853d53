/**
 * Uses the time between keys, a short step at a time: it colours the screen, then colours and draws where the next
 * key is likely to lead. A page or a file that was drawn ahead comes at once, and in colour.
 */
import { setImmediate as pause } from "node:timers/promises";
import { blockAt } from "./draw/block.ts";
import { type Item, linesOf } from "./items.ts";
import { layoutOf } from "./layout.ts";
import { itemAt, sectionAt, sectionIndex, step } from "./sheet.ts";
import type { ReviewState } from "./state.ts";
import { colourFrom } from "./syntax/colour.ts";

const DRAWN_PER_STEP = 12;

interface Host {
  /** Nothing once the screen has been left. */
  state(): ReviewState | undefined;
  /** Called when there is new colour on the screen. */
  repaint(): void;
  hasColour: boolean;
}

/** Returns the function to call when the screen may have moved. */
export function lookAhead(host: Host): () => Promise<void> {
  const drawn = new WeakSet<Item>();
  let working = false;

  /** Does one step for these spots, if there is one to do. */
  async function prepare(state: ReviewState, spots: number[], isOnScreen: boolean): Promise<boolean> {
    const { sheet, colours } = state;
    for (const spot of host.hasColour ? spots : []) {
      const plain = linesOf(itemAt(sheet, spot)).find((line) => !colours.has(line));
      if (!plain) continue;
      await colourFrom(state, sectionAt(sheet, spot), plain);
      return true;
    }
    let count = 0;
    for (const spot of isOnScreen ? [] : spots) {
      const item = itemAt(sheet, spot);
      if (!item || drawn.has(item)) continue;
      drawn.add(item);
      const layout = layoutOf(state);
      const block = blockAt(state, spot, layout);
      for (let row = 0; row < Math.min(block.height, layout.height); row++) block.row(row);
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
        const onScreen = spotsFrom(state, state.top.spot, 1, height);
        if (await prepare(state, onScreen, true)) unpainted = true;
        else if (unpainted) {
          unpainted = false;
          host.repaint();
        } else {
          const nextFile = state.sheet[sectionIndex(state.cursor) + 1]?.start;
          const worked =
            (await prepare(state, spotsFrom(state, onScreen.at(-1), 1, height), false)) ||
            (await prepare(state, spotsFrom(state, nextFile, 1, height), false)) ||
            (await prepare(state, spotsFrom(state, state.top.spot, -1, height >> 2), false));
          if (!worked) return;
        }
      }
    } finally {
      working = false;
    }
  };
}

function spotsFrom(
  { sheet }: ReviewState,
  from: number | undefined,
  direction: 1 | -1,
  count: number,
): number[] {
  const spots: number[] = [];
  for (let spot = from; spot !== undefined && spots.length < count; spot = step(sheet, spot, direction))
    spots.push(spot);
  return spots;
}
