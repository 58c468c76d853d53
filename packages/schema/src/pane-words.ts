/** How a Pane's state is put to a person, the same in the table, the inbox and a notification. */
import type { Pane } from "./pane.ts";
import type { AgentReason, AgentState } from "./agent-state.ts";

const WORDS: Record<AgentState | AgentReason, string> = {
  "needs-input": "needs input",
  permission: "needs permission",
  question: "has a question",
  plan: "plan to approve",
  trust: "asks for trust",
  login: "needs a login",
  other: "needs input",
  done: "done",
  "turn-ended": "done",
  "no-turn-yet": "idle",
  error: "failed",
  exited: "exited",
  unknown: "unknown",
  running: "running",
  gone: "gone",
};

export const PANE_MARKS: Record<AgentState, string> = {
  "needs-input": "!",
  done: "✓",
  unknown: "?",
  running: "▸",
  gone: "×",
};

export function describePaneState({ state, reason }: Pick<Pane, "state" | "reason">): string {
  return WORDS[reason ?? state];
}

/** An automatic name is that of a process, such as `node`, which says less than the agent's kind does. */
export function chosenWindowName(
  pane: Pick<Pane, "windowName" | "windowNameIsAutomatic">,
): string | undefined {
  return pane.windowNameIsAutomatic ? undefined : pane.windowName || undefined;
}

/** Its agent has exited, or its pane has closed. Such a Pane stays listed for a while. */
export function hasLeft({ state, reason }: Pick<Pane, "state" | "reason">): boolean {
  return state === "gone" || reason === "exited";
}
