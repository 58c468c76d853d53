/** An Agent is one running coding agent, wherever it runs. */
import * as v from "valibot";
import { AgentReasonSchema, AgentStateSchema } from "./agent-state.ts";

export const AgentSchema = v.object({
  /** Names this run of this agent. */
  id: v.string(),
  kind: v.string(),
  /** In tmux, the name of its window. For `cueloop run`, the id of its conversation. */
  name: v.string(),
  state: AgentStateSchema,
  reason: v.nullable(AgentReasonSchema),
  cwd: v.string(),
  /** An open set: `tmux`, `run`, `herdr`, `process`. */
  host: v.string(),
  /** `local`, or the name of another machine. */
  machine: v.string(),
  /** Null where the process is hidden, and once it has ended. */
  pid: v.nullable(v.number()),
});
export type Agent = v.InferOutput<typeof AgentSchema>;
