/** The keys that change how much is shown. */
import type { ThreadDiscussion } from "@cueloop/schema";
import type { Range } from "./items.ts";
import type { Scope } from "./material/material.ts";
import { toSection } from "./move.ts";
import { withReading } from "./reshape.ts";
import { sectionAt, sectionIndex } from "./sheet.ts";
import { type ReviewState, type ReviewStep, tell, unselected } from "./state.ts";

const EXPAND_LINES = 20;

/** The first is the one that the screen opens on. */
export function scopesOf({ rounds }: ThreadDiscussion): [Scope, ...Scope[]] {
  const earlier = rounds.slice(0, -1).reverse();
  const judged = earlier.find(({ verdict }) => verdict);
  const past = earlier.map(({ revision, contentId }): Scope => ({
    type: "round",
    round: revision,
    contentId,
  }));
  if (!judged) return [{ type: "whole" }, ...past];
  return [{ type: "since", round: judged.revision, contentId: judged.contentId }, { type: "whole" }, ...past];
}

export function nextScope(state: ReviewState): ReviewStep {
  const scopes = scopesOf(state.thread);
  if (scopes.length === 1) return { state: tell(state, "This is the first round.") };
  const index = scopes.findIndex((scope) => JSON.stringify(scope) === JSON.stringify(state.material.scope));
  return { state: unselected(state), effect: { type: "show", scope: scopes[index + 1] ?? scopes[0] } };
}

export function toggleFold(state: ReviewState): ReviewState {
  const section = sectionAt(state.sheet, state.cursor);
  if (!section.file || !state.material.isDiff) return state;
  return withReading(unselected(state), {
    folds: new Map(state.reading.folds).set(section.file.path, !section.laid().folded),
  });
}

/** Shows more above and below the stretch of lines that the cursor is in. */
export function expand(state: ReviewState): ReviewStep {
  const section = sectionAt(state.sheet, state.cursor);
  const { items, folded, lines } = section.laid();
  if (!section.file || folded) return { state: toggleFold(state) };
  const index = state.cursor - section.start;
  const above = items.slice(0, index).findLast((item) => item.kind === "gap")?.range[1] ?? 0;
  const lastShown = items.some(({ kind }) => kind === "line") ? (lines.at(-1)?.at ?? 0) : 0;
  const below = items.slice(index).find((item) => item.kind === "gap")?.range[0] ?? lastShown;
  const ranges: Range[] = [
    [above - EXPAND_LINES + 1, above],
    [below, below + EXPAND_LINES - (below === lastShown ? 0 : 1)],
  ];
  return { state, effect: { type: "open-lines", path: section.file.path, ranges } };
}

export function toggleWholeFile(state: ReviewState): ReviewStep {
  const path = sectionAt(state.sheet, state.cursor).file?.path;
  if (path === undefined) return { state };
  if (!state.reading.opened.get(path)?.some(([, to]) => to === Infinity))
    return { state, effect: { type: "open-lines", path, ranges: [[1, Infinity]] } };
  return { state: withReading(state, { opened: new Map(state.reading.opened).set(path, []) }) };
}

export function withOpenedLines(state: ReviewState, path: string, ranges: Range[]): ReviewState {
  const { opened, folds } = state.reading;
  return withReading(state, {
    opened: new Map(opened).set(path, [...(opened.get(path) ?? []), ...ranges]),
    folds: new Map(folds).set(path, false),
  });
}

export function toggleViewed(state: ReviewState): ReviewStep {
  const path = sectionAt(state.sheet, state.cursor).file?.path;
  if (path === undefined || !state.material.isDiff) return { state };
  return {
    state: unselected(state),
    effect: { type: "viewed", path, viewed: !state.thread.viewedPaths.includes(path) },
  };
}

/** Once the daemon has the mark: a viewed file folds, and the cursor goes on to the next that is not viewed. */
export function afterViewed(state: ReviewState, path: string, viewed: boolean): ReviewState {
  const folds = new Map(state.reading.folds);
  folds.delete(path);
  const next = withReading(state, { folds });
  const { sheet, thread, cursor } = next;
  const onward = [...sheet.slice(sectionIndex(cursor)), ...sheet];
  return viewed
    ? toSection(
        next,
        onward.find(({ file }) => file && !thread.viewedPaths.includes(file.path)),
      )
    : next;
}
