/** What `x` does: it rejects part of a diff or cuts part of a document, and takes that back when pressed again. */
import { isRejected, rejectionAt, toggleRejection } from "@cueloop/review";
import { toggleCut } from "@cueloop/view-model/internal";
import { sectionAt } from "../layout/positions.ts";
import { keyFor, type ReviewState, type ReviewStep, unselected, withNotice } from "../state.ts";
import { selectedLines } from "./text-box.ts";

export function cut(state: ReviewState, extent: "hunk" | "change"): ReviewStep {
  return state.content.isDiff ? reject(state, extent) : cutBlock(state);
}

function cutBlock(state: ReviewState): ReviewStep {
  const { lines } = sectionAt(state.sections, state.cursor).layout();
  const result = toggleCut(lines, selectedLines(state), state.selectedFrom !== undefined);
  if (!result) return { state: withNotice(state, "The agent has already removed this.") };
  const change = { type: "working-copy", text: result.text } as const;
  return {
    state: unselected(state),
    effect: { type: "change", change, done: result.restored ? "Restored." : "Cut." },
  };
}

function reject(state: ReviewState, extent: "hunk" | "change"): ReviewStep {
  const section = sectionAt(state.sections, state.cursor);
  const refuse = (text: string) => ({ state: withNotice(state, text) });
  const patch = section.file?.patch?.();
  if (state.content.scope.type === "since")
    return refuse(`Hunks are rejected in the whole change. Press ${keyFor(state, "rounds")} to show it.`);
  if (!patch) return { state };
  if (section.layout().folded && patch.hunks.length > 0)
    return refuse(`Press ${keyFor(state, "expand")} to unfold the file first.`);

  const byChange = patch.hunks.length > 0 && (extent === "change" || state.selectedFrom !== undefined);
  const lines = patch.hunks.length === 0 ? [undefined] : selectedLines(state);
  const targets = lines
    .filter((line) => !byChange || line?.kind !== "context")
    .flatMap((line) => rejectionAt(patch, line) ?? []);
  const [first] = targets;
  if (!first) return refuse(`There is no ${byChange ? "change" : "hunk"} on this line.`);

  const { curation } = state.thread;
  const restores = isRejected(curation, first);
  // On a change that was rejected alone, either key takes back that change.
  const alone = byChange || (!isRejected(curation, { ...first, changeIndex: undefined }) && restores);
  let rejections = curation;
  for (const { path, hunkIndex, changeIndex } of targets) {
    const target = alone ? { path, hunkIndex, changeIndex } : { path, hunkIndex };
    if (isRejected(rejections, target) === restores) rejections = toggleRejection(rejections, patch, target);
  }
  const done = `${alone ? "Change" : "Hunk"} ${restores ? "restored" : "rejected"}.`;
  return {
    state: unselected(state),
    effect: { type: "change", change: { type: "curate", rejections }, done },
  };
}
