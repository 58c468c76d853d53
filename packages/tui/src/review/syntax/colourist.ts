/** Colours the lines in and around the screen between keys, a short stretch at a time. */
import { setImmediate as pause } from "node:timers/promises";
import { linesOf } from "../items.ts";
import { layoutOf } from "../layout.ts";
import type { Line } from "../material/material.ts";
import { itemAt, type Section, sectionAt, step } from "../sheet.ts";
import type { ReviewState } from "../state.ts";

/** A stretch is short enough not to hold up a key. It reaches further back, to where a comment or string began. */
const STRETCH_LINES = { ahead: 12, back: 60 };

const codeOf = (line: Line) => (line.prose?.form.type === "code" ? line.prose.form.text : line.text);

/** Returns the function to call when the screen may have moved. `repaint` is called when it shows new colour. */
export function colourist(current: () => ReviewState | undefined, repaint: () => void): () => Promise<void> {
  let working = false;
  return async () => {
    if (working) return;
    working = true;
    try {
      for (let unpainted = false; ;) {
        await pause();
        const state = current();
        const found = state && nextPlain(state);
        if (unpainted && !found?.near) repaint();
        if (!found) return;
        unpainted = found.near;
        await colour(state, found.section, found.line);
      }
    } finally {
      working = false;
    }
  };
}

/** On screen first, then a screen below and a little above. */
function nextPlain(state: ReviewState): { section: Section; line: Line; near: boolean } | undefined {
  const { height } = layoutOf(state);
  for (const [direction, count] of [
    [1, 2 * height],
    [-1, height >> 2],
  ] as const) {
    let spot: number | undefined = state.top.spot;
    for (
      let seen = 0;
      spot !== undefined && seen < count;
      seen++, spot = step(state.sheet, spot, direction)
    ) {
      const line = linesOf(itemAt(state.sheet, spot)).find((own) => !state.colours.has(own));
      if (line)
        return { section: sectionAt(state.sheet, spot), line, near: direction === 1 && seen < height };
    }
  }
  return undefined;
}

async function colour({ colours, material }: ReviewState, section: Section, line: Line): Promise<void> {
  const { form } = line.prose ?? {};
  if (form ? form.type !== "code" : material.isMarkdown) return void colours.set(line, []);

  const otherSide = line.kind === "removed" ? "added" : "removed";
  const number = (own: Line) => (line.kind === "removed" ? own.oldLine : own.newLine) ?? NaN;
  const { lines } = section.laid();
  const index = lines.indexOf(line);
  /** Whether a line that has its colours ends outside every comment and string, so that nothing above it matters. */
  const endsOutside = (own: Line) => {
    const { length } = codeOf(own);
    return length > 0 && colours.get(own)?.every(([, end]) => end < length);
  };
  /** The lines of this side that follow on from it in one direction, up to where a top-level statement starts. */
  const reach = (direction: 1 | -1) => {
    const found = [line];
    const most = direction === 1 ? STRETCH_LINES.ahead : STRETCH_LINES.back;
    for (let at = index + direction, next; (next = lines[at]) && found.length < most; at += direction) {
      const last = found.at(-1) ?? line;
      if (next.kind === otherSide) continue;
      if (next.prose?.form.type !== form?.type || Math.abs(number(next) - number(last)) > 1) break;
      if (direction === -1 && next.text === "" && /^\w/.test(last.text) && !colours.has(next)) break;
      if (direction === -1 && endsOutside(next)) break;
      found.push(next);
    }
    return found.slice(1);
  };
  const stretch = [...reach(-1).reverse(), line, ...reach(1)];
  // Set first, so that a grammar that fails is not tried on this line again.
  colours.set(line, []);
  const { highlight } = await import("./highlight.ts");
  const language = form?.type === "code" ? form.language.split(/\s/, 1).join() : (section.file?.path ?? "");
  const marks = await highlight(stretch.map(codeOf), language);
  stretch.forEach((own, at) => (own === line || !colours.has(own)) && colours.set(own, marks[at] ?? []));
}
