/** Which verdict is chosen while its card is open. */
import type { Outcome } from "@cueloop/schema";
import { defaultOutcome } from "../../verdict/verdict.ts";
import type { Mode, ReviewState } from "../state.ts";

export type VerdictMode = Mode & { type: "verdict" };

/** Returns the outcome that Enter would send, or undefined while none is chosen. */
export function shownOutcome({ thread }: ReviewState, { chosen }: VerdictMode): Outcome | undefined {
  if (chosen) return chosen === "nothing" ? undefined : chosen;
  return defaultOutcome(thread);
}

/**
 * Clears a chosen approval, and leaves nothing chosen. If the card went back to its default, a person who meant to
 * approve could request changes by mistake.
 */
export function withoutApproval(state: ReviewState): ReviewState {
  const { mode } = state;
  return mode.type === "verdict" && mode.chosen === "approved"
    ? { ...state, mode: { ...mode, chosen: "nothing" } }
    : state;
}
