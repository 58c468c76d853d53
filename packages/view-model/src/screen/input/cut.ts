/** What `x` does: it rejects part of a diff or cuts part of a document, and takes that back when pressed again. */
import { cutAt } from "../../edits/cut.ts";
import { rejectAt } from "../../edits/reject.ts";
import { sectionAt } from "../layout/positions.ts";
import {
  keyFor,
  type ReviewState,
  type ReviewStep,
  type UndoableChange,
  unselected,
  withNotice,
} from "../state.ts";
import { selectedLines } from "./text-box.ts";

export function cut(state: ReviewState, extent: "hunk" | "change"): ReviewStep {
  return state.content.isDiff ? reject(state, extent) : cutBlock(state);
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

  const wanted = state.selectedFrom === undefined ? extent : "change";
  const result = rejectAt(patch, state.thread.curation, selectedLines(state), wanted);
  if (!result) return refuse(`There is no ${wanted} on this line.`);
  const done = `${result.extent === "change" ? "Change" : "Hunk"} ${result.restores ? "restored" : "rejected"}.`;
  return {
    state: unselected(state),
    effect: { type: "change", change: { type: "curate", rejections: result.rejections }, done },
  };
}

function cutBlock(state: ReviewState): ReviewStep {
  const isSelection = state.selectedFrom !== undefined && !(state.blockLinesOf && state.words);
  const result = cutAt(state.content, selectedLines(state), isSelection);
  if (!result) return { state: withNotice(state, "The agent has already removed this.") };
  const change: UndoableChange =
    result.type === "cut-block" ? result : { type: "working-copy", text: result.text };
  const done = result.type === "restore" ? "Restored." : "Cut.";
  return { state: unselected(state), effect: { type: "change", change, done } };
}
