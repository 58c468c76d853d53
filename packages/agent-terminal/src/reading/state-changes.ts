/** Rules for when a new reading of an agent counts as a change of state. */
import type { Reading } from "@cueloop/agents";
import type { AgentState } from "@cueloop/schema";
import type { TerminalWatch } from "./terminal-watch.ts";

/**
 * Returns a key that differs whenever the agent has entered a state anew. The state alone would not do, because
 * `done` covers an unused agent, one that has exited, and the end of each turn that was too short to see.
 */
export function stateKey({ state, reason }: Reading, missedTurns: number): string {
  return `${reason === "no-turn-yet" || reason === "exited" ? reason : state} ${missedTurns}`;
}

/** A half-drawn screen has lost its spinner or its composer, so an end that only the screen shows must be seen twice. */
export function needsSecondLook(
  shown: AgentState,
  { state }: Reading,
  watch: Pick<TerminalWatch, "isSignalled">,
): boolean {
  return state !== shown && (state === "done" || state === "unknown") && !watch.isSignalled(state);
}
