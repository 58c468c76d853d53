/** What each key does on the screen of checks. */
import type { Step } from "../screen.ts";
import { rowsScrolled } from "../scroll-keys.ts";
import { type Input, keyOf } from "../terminal/input.ts";
import { type ChecksState, chosenCheck, outputHeight, outputRows } from "./view.ts";

export type ChecksEffect = "run" | "stop" | "add-failure" | "leave";

const EFFECTS = new Map<string, ChecksEffect>([
  ["r", "run"],
  ["x", "stop"],
  ["!", "add-failure"],
  ["q", "leave"],
  ["K", "leave"],
  ["escape", "leave"],
]);

export function update(state: ChecksState, input: Input): Step<ChecksState, ChecksEffect> {
  const key = keyOf(input) ?? "";
  if (key === "tab" || key === "shift+tab") {
    const { checks } = state;
    const index = checks.findIndex((check) => check === chosenCheck(state)) + (key === "tab" ? 1 : -1);
    return { state: { ...state, chosen: checks.at(index % checks.length)?.name, rowsBelow: 0 } };
  }
  const height = outputHeight(state);
  const moved = rowsScrolled(input, height);
  const rowsBelow = Math.max(0, Math.min(state.rowsBelow - moved, outputRows(state).length - height));
  return { state: { ...state, rowsBelow }, effect: EFFECTS.get(key) };
}
