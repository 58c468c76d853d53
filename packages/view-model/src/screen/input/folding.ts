/** The keys that change how much is shown. */
import { scopesOf } from "../../content/scopes.ts";
import type { LineRange } from "../../layout/items.ts";
import { sectionAt, sectionIndex } from "../layout/positions.ts";
import { withDisplay } from "../layout/relayout.ts";
import { type ReviewState, type ReviewStep, unselected, withNotice } from "../state.ts";
import { toSection } from "./move.ts";

const EXPAND_LINES = 20;

export function nextScope(state: ReviewState): ReviewStep {
  const scopes = scopesOf(state.thread);
  if (scopes.length === 1) return { state: withNotice(state, "This is the first round.") };
  const index = scopes.findIndex((scope) => JSON.stringify(scope) === JSON.stringify(state.content.scope));
  return { state: unselected(state), effect: { type: "show", scope: scopes[index + 1] ?? scopes[0] } };
}

export function toggleFold(state: ReviewState): ReviewState {
  const section = sectionAt(state.sections, state.cursor);
  if (!section.file || !state.content.isDiff) return state;
  return withDisplay(unselected(state), {
    folds: new Map(state.display.folds).set(section.file.path, !section.layout().folded),
  });
}

/** Shows more above and below the stretch of lines that the cursor is in. */
export function expand(state: ReviewState): ReviewStep {
  const section = sectionAt(state.sections, state.cursor);
  const { items, folded, lines } = section.layout();
  if (!section.file || folded) return { state: toggleFold(state) };
  const index = state.cursor - section.start;
  const above = items.slice(0, index).findLast((item) => item.kind === "gap")?.range[1] ?? 0;
  const lastShown = items.some(({ kind }) => kind === "line") ? (lines.at(-1)?.at ?? 0) : 0;
  const below = items.slice(index).find((item) => item.kind === "gap")?.range[0] ?? lastShown;
  const ranges: LineRange[] = [
    [above - EXPAND_LINES + 1, above],
    [below, below + EXPAND_LINES - (below === lastShown ? 0 : 1)],
  ];
  return { state, effect: { type: "open-lines", path: section.file.path, ranges } };
}

export function toggleWholeFile(state: ReviewState): ReviewStep {
  const path = sectionAt(state.sections, state.cursor).file?.path;
  if (path === undefined) return { state };
  if (!state.display.opened.get(path)?.some(([, to]) => to === Infinity))
    return { state, effect: { type: "open-lines", path, ranges: [[1, Infinity]] } };
  return { state: withDisplay(state, { opened: new Map(state.display.opened).set(path, []) }) };
}

export function withOpenedLines(state: ReviewState, path: string, ranges: LineRange[]): ReviewState {
  const { opened, folds } = state.display;
  return withDisplay(state, {
    opened: new Map(opened).set(path, [...(opened.get(path) ?? []), ...ranges]),
    folds: new Map(folds).set(path, false),
  });
}

export function toggleViewed(state: ReviewState): ReviewStep {
  const path = sectionAt(state.sections, state.cursor).file?.path;
  if (path === undefined || !state.content.isDiff) return { state };
  return {
    state: unselected(state),
    effect: { type: "viewed", path, viewed: !state.thread.viewedPaths.includes(path) },
  };
}

/** Folds a file that the daemon has marked as viewed, and moves the cursor to the next file that is not. */
export function afterViewed(state: ReviewState, path: string, viewed: boolean): ReviewState {
  const folds = new Map(state.display.folds);
  folds.delete(path);
  const next = withDisplay(state, { folds });
  const { sections, thread, cursor } = next;
  const onward = [...sections.slice(sectionIndex(cursor)), ...sections];
  return viewed
    ? toSection(
        next,
        onward.find(({ file }) => file && !thread.viewedPaths.includes(file.path)),
      )
    : next;
}
