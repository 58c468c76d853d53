/** An Agent is one running coding agent, wherever it runs. */
import * as v from "valibot";
import { AgentReasonSchema, AgentStateSchema } from "./agent-state.ts";

export const AgentSchema = v.object({
  /** Names this run of this agent. */
  id: v.string(),
  kind: v.string(),
  /** The name that the person gave it. Otherwise it is the name that someone gave its tmux window, the id of its conversation in `cueloop run`, or its kind's label. */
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
  /** Present where cueloop cannot read the agent's state or get feedback to it: a few words, and what would help. */
  limits: v.optional(v.object({ brief: v.string(), hint: v.string() })),
});
export type Agent = v.InferOutput<typeof AgentSchema>;

/** The tokens of an agent's last request and reply. `limit` is there only if the agent's own record gives it. */
const ContextUseSchema = v.object({ tokens: v.number(), limit: v.optional(v.number()) });
export type ContextUse = v.InferOutput<typeof ContextUseSchema>;

/** What an agent is working on. Each field is absent where cueloop does not know it. */
export const AgentWorkSchema = v.object({
  /** The first line of the prompt that set the agent to this work. */
  task: v.optional(v.string()),
  /** The size of the agent's own changes that the person has not approved. `unknown` means that snapshots do not hold them all. */
  changes: v.optional(
    v.union([v.object({ files: v.number(), added: v.number(), removed: v.number() }), v.literal("unknown")]),
  ),
  context: v.optional(ContextUseSchema),
});
export type AgentWork = v.InferOutput<typeof AgentWorkSchema>;
