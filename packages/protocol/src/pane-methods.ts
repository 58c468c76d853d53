/** The `pane.*` rows. Each names a tmux server by its socket, and the daemon watches that server from then on. */
import { PaneDetailSchema, PaneListSchema, PaneSchema } from "@cueloop/schema";
import { AgentReasonSchema, AgentStateSchema, SendOutcomeSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { EmptyObject } from "./replies.ts";
import type { MethodDefinition } from "./row.ts";

export const TmuxSocketSchema = v.pipe(
  v.string(),
  v.regex(/^\/[^\0]*$/, "Expected the absolute path of a tmux socket"),
);
const tmuxSocket = TmuxSocketSchema;
const OneServer = v.object({ tmuxSocket });
/** The server of a Pane on another machine is named `NAME/` and then its socket. */
const anyTmuxSocket = v.pipe(
  v.string(),
  v.regex(/^(?:[^\0/]+\/)?\/[^\0]*$/, "Expected the absolute path of a tmux socket"),
);
/** `id` is `12`, `%12`, `tmux:%12` or the Pane's URI. */
const OnePane = v.object({ tmuxSocket: anyTmuxSocket, id: v.string() });

export const WatchedPaneSchema = v.object({
  ...PaneSchema.entries,
  tmuxSocket: v.string(),
  /** It became blocked or done, and the person has not looked at it since. */
  unseen: v.boolean(),
});
export type WatchedPane = v.InferOutput<typeof WatchedPaneSchema>;

export const ServerPanesSchema = v.object({
  tmuxSocket: v.string(),
  /** False when there is no such server, or no tmux. */
  running: v.boolean(),
  stale: v.boolean(),
  warnings: v.array(v.string()),
  /** Most urgent first. */
  panes: v.array(WatchedPaneSchema),
});
export type ServerPanes = v.InferOutput<typeof ServerPanesSchema>;

const PaneResourceSchema = v.object({
  uri: v.string(),
  /** Absent for the list. */
  pane: v.optional(v.pick(PaneSchema, ["id", "agent", "state", "workspaceLabel"])),
  bytes: v.number(),
  lastModified: v.string(),
  /** Differs when the meaning does, and for no clock or CPU figure. */
  meaning: v.string(),
});
export type PaneResource = v.InferOutput<typeof PaneResourceSchema>;

const stateFields = { state: AgentStateSchema, reason: v.optional(AgentReasonSchema) };

const ExplanationSchema = v.object({
  ...stateFields,
  rule: v.string(),
  recognisedBy: v.optional(v.string()),
  composer: v.object({ type: v.string() }),
  signal: v.optional(v.object(stateFields)),
  recording: v.object({
    agent: v.nullable(v.string()),
    state: AgentStateSchema,
    cols: v.number(),
    rows: v.number(),
    title: v.string(),
    command: v.string(),
    argv: v.pipe(v.array(v.string()), v.readonly()),
    screen: v.string(),
  }),
});

export const paneMethods = {
  /** Gives the published list of a tmux server's Panes. */
  "pane.list": { role: "owner", params: OneServer, result: PaneListSchema },
  /** Gives all that is published of one Pane. */
  "pane.detail": { role: "owner", params: OnePane, result: PaneDetailSchema },
  /** Gives the size of each published resource, and a mark of its meaning. */
  "pane.resources": { role: "owner", params: OneServer, result: v.array(PaneResourceSchema) },
  /** Counts the Panes in each state, and those not yet seen. */
  "pane.counts": {
    role: "owner",
    params: v.object({
      tmuxSocket,
      /** Keeps the counts in that server's option `@cueloop_counts`, for as long as it and this daemon run. */
      setOption: v.optional(v.boolean()),
    }),
    result: v.object({
      "needs-input": v.number(),
      done: v.number(),
      /** How many of those that are done have had no turn. */
      idle: v.optional(v.number()),
      unknown: v.number(),
      running: v.number(),
      unseen: v.number(),
      stale: v.boolean(),
    }),
  },
  /** Gives all that is known of one Pane. */
  "pane.get": { role: "owner", params: OnePane, result: WatchedPaneSchema },
  /** Gives all that is known of a server's Panes. With `all`, the other watched servers follow. */
  "pane.overview": {
    role: "owner",
    params: v.object({ tmuxSocket, all: v.optional(v.boolean(), false) }),
    result: v.array(ServerPanesSchema),
  },
  /** Gives a Pane's screen at the last look. It is empty for a Pane that is gone. */
  "pane.screen": { role: "owner", params: OnePane, result: v.object({ text: v.string() }) },
  /** Gives the evidence and the rule behind a pane's state. */
  "pane.explain": { role: "owner", params: OnePane, result: ExplanationSchema },
  /** Jumps to a Pane. `from` is the caller's own pane, which picks the terminal to move. */
  "pane.focus": {
    role: "owner",
    params: v.object({ ...OnePane.entries, from: v.optional(v.string()) }),
    result: EmptyObject,
  },
  /** Notes that the person has seen a Pane in its present state. */
  "pane.markSeen": { role: "owner", params: OnePane, result: EmptyObject },
  /** Types a prompt, if the agent is at an empty one. A retry under one request key never types again. */
  "pane.send": {
    role: "owner",
    params: v.object({
      ...OnePane.entries,
      text: v.string(),
      /** Only this run of the agent may get the text. */
      instance: v.optional(v.string()),
    }),
    result: SendOutcomeSchema,
  },
} as const satisfies Record<string, MethodDefinition>;
