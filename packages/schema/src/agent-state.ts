/** What an agent is doing, and why it is waiting. */
import * as v from "valibot";

/** The states are listed in order of urgency. */
export const AGENT_STATES = ["needs-input", "done", "unknown", "running", "gone"] as const;

export const NEEDS_INPUT_REASONS = ["permission", "question", "plan", "trust", "login", "other"] as const;
export const DONE_REASONS = ["turn-ended", "no-turn-yet", "error", "exited"] as const;

export const AgentStateSchema = v.picklist(AGENT_STATES);
export const AgentReasonSchema = v.picklist([...NEEDS_INPUT_REASONS, ...DONE_REASONS]);
export type AgentState = v.InferOutput<typeof AgentStateSchema>;
export type AgentReason = v.InferOutput<typeof AgentReasonSchema>;
