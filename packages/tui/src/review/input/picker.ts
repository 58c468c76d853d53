/** Handles keys in a picker. Every letter goes into its filter, so typing never runs a command by accident. */
import {
  isNumbered,
  matchingEntries,
  type PickingMode,
  READING,
  type ReviewState,
  type ReviewStep,
} from "@cueloop/view-model/internal/screen";
import { actionFor } from "../../keymap.ts";
import { type Input, keyOf } from "../../terminal/input.ts";
import { editLine } from "../../text/editor.ts";

function rowsMoved({ size, keys }: ReviewState, input: Input): number {
  if (input.type === "wheel") return input.rows;
  if (input.type !== "key" || input.text !== undefined) return 0;
  const page = Math.max(1, size.rows >> 1);
  const byKey: Record<string, number> = {
    down: 1,
    up: -1,
    "ctrl+n": 1,
    "ctrl+p": -1,
    pageDown: page,
    pageUp: -page,
  };
  const action = actionFor(keys, input);
  return byKey[input.key] ?? (action === "down" ? 1 : action === "up" ? -1 : 0);
}

export function updatePicker(state: ReviewState, mode: PickingMode, input: Input): ReviewStep {
  const entries = matchingEntries(state, mode);
  const key = keyOf(input) ?? "";
  const closed = { ...state, mode: READING };
  if (key === "escape") return { state: closed };
  if (key === "enter") return entries[mode.index]?.choose(closed) ?? { state };
  const numbered = isNumbered(mode) && /^[1-9]$/.test(key) ? entries[Number(key) - 1] : undefined;
  if (numbered) return numbered.choose(closed);

  const moved = rowsMoved(state, input);
  const filter = moved === 0 ? editLine(mode.filter, input) : mode.filter;
  const index = filter.text === mode.filter.text ? Math.min(mode.index + moved, entries.length - 1) : 0;
  return { state: { ...state, mode: { ...mode, filter, index: Math.max(0, index) } } };
}
