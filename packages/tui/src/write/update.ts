/**
 * Handles keys on the screen that confirms a write. Only Enter straight after Tab writes, and neither key can be
 * rebound, so text that was meant for another window never does.
 */
import { offersShared } from "@cueloop/view-model/internal/screen";
import type { Step } from "../screen.ts";
import { rowsScrolled } from "../scroll-keys.ts";
import { type Input, keyOf } from "../terminal/input.ts";
import type { WriteState } from "./state.ts";
import { patchArea } from "./view.ts";

export type WriteEffect = { type: "write"; tell: boolean } | { type: "toggle-shared" } | { type: "leave" };

const NOTHING_CHOSEN = "Nothing was written. Choose with Tab, and then press Enter.";

export function update(before: WriteState, input: Input): Step<WriteState, WriteEffect> {
  if (!before.isShown) return { state: before };
  const { chosen } = before;
  const state = { ...before, chosen: undefined };
  const key = keyOf(input) ?? "";
  const canWrite = state.plan.files.length > 0;
  if (key === "tab" && canWrite)
    return { state: { ...state, chosen: chosen === "write" ? "write-and-tell" : "write" } };
  if (key === "enter" && chosen)
    return { state, effect: { type: "write", tell: chosen === "write-and-tell" } };
  if (key === "enter" && canWrite)
    return { state: { ...state, notice: { text: NOTHING_CHOSEN, style: "warning" } } };
  if (key === "escape" || key === "q") return { state, effect: { type: "leave" } };
  if (key === "s" && offersShared(state)) return { state, effect: { type: "toggle-shared" } };

  const { height, total } = patchArea(state);
  const rows = rowsScrolled(input, height);
  return { state: { ...state, firstRow: Math.max(0, Math.min(state.firstRow + rows, total - height)) } };
}
