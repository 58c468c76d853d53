/** What each key does on the delivery screen. */
import { deliveryQuestion, editorWith } from "@cueloop/view-model/internal/screen";
import type { Step } from "../screen.ts";
import { type Input, keyOf } from "../terminal/input.ts";
import { editLine } from "../text/editor.ts";
import { type DeliveryState, shownAgents } from "./view.ts";

export type DeliveryEffect = "point" | "resend" | "copy" | "acknowledge" | "leave";

type DeliveryStep = Step<DeliveryState, DeliveryEffect>;

const EFFECTS: Record<string, DeliveryEffect> = {
  enter: "point",
  r: "resend",
  y: "copy",
  m: "acknowledge",
  q: "leave",
  escape: "leave",
};
const MOVES: Record<string, number> = { j: 1, down: 1, k: -1, up: -1 };

export function update(state: DeliveryState, input: Input): DeliveryStep {
  const key = keyOf(input) ?? "";
  const { filter, confirming } = state;
  if (confirming) {
    return { state: { ...state, confirming: undefined }, effect: key === "tab" ? confirming : undefined };
  }
  if (filter && key === "escape") return { state: { ...state, filter: undefined } };
  if (filter && key !== "enter" && key !== "down" && key !== "up")
    return { state: { ...state, filter: editLine(filter, input), chosen: undefined } };
  if (key === "/") return { state: { ...state, filter: editorWith(""), chosen: undefined } };
  if (key === "enter" && !state.chosen) return { state };
  if (!Object.hasOwn(MOVES, key)) {
    const effect = Object.hasOwn(EFFECTS, key) ? EFFECTS[key] : undefined;
    const question = effect && deliveryQuestion(effect, state.thread);
    if (!question) return { state, effect };
    const notice = {
      text: `${question} Tab confirms, and any other key cancels.`,
      style: "warning",
    } as const;
    return { state: { ...state, confirming: effect, notice } };
  }
  const agents = shownAgents(state);
  const index = agents.findIndex((agent) => agent.key === state.chosen) + (MOVES[key] ?? 0);
  return { state: { ...state, chosen: agents[Math.max(0, Math.min(index, agents.length - 1))]?.key } };
}
