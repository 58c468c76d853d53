/** What each input does. Anything that needs the daemon comes back as an effect. */
import {
  ACTIONS,
  EDITOR_KEY,
  type Mode,
  openDraft,
  READING,
  type ReviewState,
  type ReviewStep,
  toMatch,
  withDisplay,
} from "@cueloop/view-model/internal/screen";
import { actionFor, helpRows } from "../keymap.ts";
import { type Input, keyOf } from "../terminal/input.ts";
import { edit, editLine } from "../text/editor.ts";
import { updateMouse } from "./input/mouse.ts";
import { updatePicker } from "./input/picker.ts";
import { updateVerdictCard } from "./input/verdict-card.ts";
import { reveal, scroll } from "./layout/viewport.ts";

type ModeOf<T> = Mode & { type: T };

export function update(state: ReviewState, input: Input): ReviewStep {
  const { mode } = state;
  if (input.type === "wheel" && mode.type !== "picking" && mode.type !== "help")
    return { state: scroll(state, input.rows) };
  switch (mode.type) {
    case "writing":
      return updateTextBox(state, mode, input);
    case "verdict":
      return updateVerdictCard(state, mode, input);
    case "searching":
      return { state: updateSearch(state, mode, input) };
    case "filtering":
      return { state: updateFileFilter(state, mode, input) };
    case "picking":
      return updatePicker(state, mode, input);
    case "help":
      return { state: updateHelp(state, mode, input) };
    case "reading": {
      if (input.type === "click" || input.type === "drag") return updateMouse(state, input);
      const action = actionFor(state.keys, input);
      const next = action ? ACTIONS[action](state) : state;
      return "state" in next ? next : { state: next };
    }
  }
}

/** The box stays open until the daemon has stored its text. */
function updateTextBox(state: ReviewState, mode: ModeOf<"writing">, input: Input): ReviewStep {
  const draft = openDraft(state);
  const key = keyOf(input);
  if (key === EDITOR_KEY) return { state, effect: { type: "edit-draft" } };
  if (draft?.body && key === "enter")
    return {
      state,
      effect: { type: "save-comment", target: mode.target, body: draft.body, draftKey: draft.key },
    };
  if (draft && (key === "enter" || key === "escape")) return { state, effect: { type: "keep-draft", draft } };
  // A suggestion for a Makefile needs its tabs.
  const editor = edit(mode.editor, key === "tab" ? { type: "paste", text: "\t" } : input);
  return { state: reveal({ ...state, mode: { ...mode, editor } }) };
}

function updateSearch(state: ReviewState, mode: ModeOf<"searching">, input: Input): ReviewState {
  if (keyOf(input) === "escape") return { ...state, mode: READING };
  if (keyOf(input) === "enter")
    return toMatch({ ...state, mode: READING, query: mode.editor.text || state.query }, 1);
  return { ...state, mode: { ...mode, editor: editLine(mode.editor, input) } };
}

function updateFileFilter(state: ReviewState, mode: ModeOf<"filtering">, input: Input): ReviewState {
  if (keyOf(input) === "enter") return { ...state, mode: READING };
  if (keyOf(input) === "escape") return withDisplay({ ...state, mode: READING }, { filter: "" });
  const editor = editLine(mode.editor, input);
  return withDisplay({ ...state, mode: { ...mode, editor } }, { filter: editor.text.trim() });
}

/** Returns how many rows this input scrolls the help, or undefined for an input that does not scroll. */
function rowsMoved(state: ReviewState, input: Input): number | undefined {
  const page = Math.max(1, state.size.rows >> 1);
  const moves: Record<string, number> = {
    down: 1,
    up: -1,
    page_down: page,
    page_up: -page,
    top: -Infinity,
    bottom: Infinity,
  };
  return input.type === "wheel" ? input.rows : moves[actionFor(state.keys, input) ?? ""];
}

function updateHelp(state: ReviewState, mode: ModeOf<"help">, input: Input): ReviewState {
  if (input.type === "paste") return state;
  const moved = rowsMoved(state, input);
  if (moved === undefined) return { ...state, mode: READING };
  const hidden = helpRows(state.keys, state.size.cols - 3).length - Math.max(1, state.size.rows - 3);
  return { ...state, mode: { ...mode, firstRow: Math.max(0, Math.min(mode.firstRow + moved, hidden)) } };
}
