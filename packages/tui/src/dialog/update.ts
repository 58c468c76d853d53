/**
 * Handles keys on the screen that answers a dialog. Only Enter straight after an arrow or Tab chooses, and none of them
 * can be rebound, so text that was meant for another window never does.
 */
import { choicesOf } from "@cueloop/view-model/internal";
import type { Step } from "../screen.ts";
import { type Input, keyOf } from "../terminal/input.ts";
import { editLine } from "../text/editor.ts";
import type { DialogState } from "./state.ts";
import { questionArea } from "./view.ts";

export type DialogEffect =
  | { type: "answer"; options: string[]; text?: string }
  | { type: "show-next" }
  | { type: "jump" }
  | { type: "leave" };

type DialogStep = Step<DialogState, DialogEffect>;

const NOTHING_CHOSEN = "Nothing was sent. Choose with ↑ or ↓, and then press Enter.";
/** Any letter or digit but the two that scroll. */
const AGENTS_OWN_KEY = /^(?![jk])[a-zA-Z\d]$/;

const withWarning = (state: DialogState, text: string): DialogStep => ({
  state: { ...state, notice: { text, style: "warning" } },
});

export function update(state: DialogState, input: Input): DialogStep {
  const { stage } = state;
  const key = keyOf(input);
  if (stage.type === "opening") return { state };
  if (stage.type === "typing") return inText(state, stage.cursor, input);
  if (key === "escape") return { state, effect: { type: "leave" } };
  if (stage.type === "choosing") return inChoices(state, stage.cursor, input);
  return key === "ctrl+n" && stage.next
    ? { state, effect: { type: "show-next" } }
    : { state: scrolled(state, input) };
}

function inText(state: DialogState, cursor: number, input: Input): DialogStep {
  const key = keyOf(input);
  if (key === "escape") return { state: { ...state, stage: { type: "choosing", cursor } } };
  if (key !== "enter") return { state: { ...state, editor: editLine(state.editor, input) } };
  return { state, effect: { type: "answer", options: [], text: state.editor.text } };
}

function inChoices(state: DialogState, cursor: number | undefined, input: Input): DialogStep {
  const key = keyOf(input) ?? "";
  const choices = choicesOf(state.dialog);
  const at = (next?: number): DialogState => ({ ...state, stage: { type: "choosing", cursor: next } });
  if (choices.length === 0)
    return key === "enter" ? { state, effect: { type: "jump" } } : { state: scrolled(state, input) };
  if (key === "down" || key === "tab") return { state: at(((cursor ?? -1) + 1) % choices.length) };
  if (key === "up" || key === "shift+tab") return { state: at((cursor || choices.length) - 1) };

  const choice = choices[cursor ?? -1];
  if (cursor !== undefined && choice?.type === "tick" && (key === "enter" || key === "space")) {
    const others = state.ticked.filter((index) => index !== cursor);
    return {
      state: { ...state, ticked: others.length < state.ticked.length ? others : [...others, cursor] },
    };
  }
  // Labels such as "Yes (y)" invite the agent's own keys, so the screen says why they do nothing.
  if (AGENTS_OWN_KEY.test(key)) return withWarning(at(undefined), NOTHING_CHOSEN);
  if (key !== "enter") return { state: scrolled(at(undefined), input) };
  if (cursor === undefined || !choice) return withWarning(state, NOTHING_CHOSEN);
  if (choice.type === "text") return { state: { ...state, stage: { type: "typing", cursor } } };
  const chosen =
    choice.type === "submit" ? choices.filter((_, index) => state.ticked.includes(index)) : [choice];
  if (chosen.length === 0) return withWarning(state, "Nothing is ticked.");
  return { state: at(undefined), effect: { type: "answer", options: chosen.map(({ label }) => label) } };
}

function scrolled(state: DialogState, input: Input): DialogState {
  const { height, total } = questionArea(state);
  const moves: Record<string, number> = {
    j: 1,
    k: -1,
    pageDown: height,
    "ctrl+d": height,
    pageUp: -height,
    "ctrl+u": -height,
  };
  const rows = input.type === "wheel" ? input.rows : (moves[keyOf(input) ?? ""] ?? 0);
  return {
    ...state,
    firstRow: Math.max(0, Math.min(Math.min(state.firstRow, total - height) + rows, total - height)),
  };
}
