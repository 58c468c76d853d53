/** The `agent.*` rows, which work alike on every host. */
import {
  AgentSchema,
  AgentTurnSchema,
  AnswerOutcomeSchema,
  DialogSchema,
  ChangesAboutSchema,
  OldFileSchema,
  WantedTurnSchema,
  SendOutcomeSchema,
} from "@cueloop/schema/internal";
import * as v from "valibot";
import { TmuxSocketSchema } from "./pane-methods.ts";
import { callerEnvironment, type MethodDefinition } from "./row.ts";

const place = {
  /** The caller's tmux server. The daemon watches it from then on, and looks a Pane's id up there. */
  tmuxSocket: v.optional(TmuxSocketSchema),
};
export const oneAgent = {
  /** An agent's id, a Pane's id, a name that fits one agent, or `self`. On another machine, `NAME/` comes before it. */
  agent: v.pipe(v.string(), v.nonEmpty("Expected an agent's id or name")),
  ...place,
};

export const agentMethods = {
  /** Gives every agent, most urgent first. */
  "agent.list": {
    role: "owner",
    params: v.object(place),
    result: v.object({ agents: v.array(AgentSchema), warnings: v.array(v.string()) }),
  },
  /** Gives one agent. */
  "agent.get": { role: "owner", params: v.object(oneAgent), result: AgentSchema },
  /** Gives an agent's screen, if its host can see that. It is empty for an agent that has left. */
  "agent.screen": {
    role: "owner",
    params: v.object({
      ...oneAgent,
      /** Keeps the colour codes of an agent in tmux or under `cueloop wrap`. No other control code is ever given. */
      colour: v.optional(v.boolean()),
    }),
    result: v.object({ text: v.string() }),
  },
  /** Gives an agent's turns, oldest first, with the files that each changed. An agent that has left is found by its id. */
  "agent.turns": {
    role: "owner",
    params: v.object(oneAgent),
    result: v.object({ turns: v.array(AgentTurnSchema) }),
  },
  /** Gives the patch of an agent's unapproved changes, of one turn, or of its whole work tree. It opens no Thread. */
  "agent.changes": {
    role: "owner",
    params: v.object({
      ...oneAgent,
      turn: v.optional(WantedTurnSchema),
      wholeTree: v.optional(v.boolean()),
      env: callerEnvironment,
    }),
    result: v.object({
      content: v.string(),
      oldFiles: v.array(OldFileSchema),
      about: ChangesAboutSchema,
      turn: v.optional(v.object({ n: v.number(), prompt: v.string() })),
    }),
  },
  /** Types a prompt, if the agent is at an empty one. A retry under one request key never types again. */
  "agent.send": {
    role: "owner",
    params: v.object({ ...oneAgent, text: v.string() }),
    result: SendOutcomeSchema,
  },
  /** Gives the dialog that an agent is waiting at, or null. */
  "agent.dialog": {
    role: "owner",
    params: v.object(oneAgent),
    result: v.object({ dialog: v.nullable(DialogSchema) }),
  },
  /** Answers one dialog with the labels of its options, or with text. A caller inside an agent is refused. */
  "agent.answer": {
    role: "owner",
    params: v.object({
      ...oneAgent,
      dialog: v.string(),
      options: v.optional(v.array(v.string()), []),
      text: v.optional(v.string()),
    }),
    result: AnswerOutcomeSchema,
  },
  /** Gives an agent a name, which is stored. An empty name takes the given one away. */
  "agent.rename": { role: "owner", params: v.object({ ...oneAgent, name: v.string() }), result: AgentSchema },
  /** Jumps to an agent, if its host can. `tmuxPane` is the caller's own pane, which picks the terminal to move. */
  "agent.focus": {
    role: "owner",
    params: v.object({ ...oneAgent, tmuxPane: v.optional(v.string()) }),
    /** For an agent on another machine nothing moves, and `attach` is the ssh command for the caller to run in its terminal. */
    result: v.object({ attach: v.optional(v.array(v.string())) }),
  },
} as const satisfies Record<string, MethodDefinition>;
