/** The `inbox.*` rows. */
import { ThreadSummarySchema } from "@cueloop/schema";
import { AgentSchema, AgentWorkSchema, BoundAgentSchema, ConversationSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { ServerPanesSchema, TmuxSocketSchema, WatchedPaneSchema } from "./pane-methods.ts";
import { EmptyObject, type MethodDefinition } from "./row.ts";

const INBOX_TYPES = ["pane", "thread", "conversation", "agent"] as const;

/** What every item has. */
const ofRow = {
  dismissed: v.optional(v.boolean()),
  /** The name of the other machine that it is on. */
  machine: v.optional(v.string()),
  /** The link to that machine is lost, so this is how the item was last seen. */
  isStale: v.optional(v.boolean()),
};
/** What every item that stands for an agent has. */
const ofAgent = {
  agentId: v.optional(v.string()),
  /** The name that the person gave the agent. */
  givenName: v.optional(v.string()),
  /** As it was last worked out. See the event `rows.changed`. */
  work: v.optional(AgentWorkSchema),
  /** A round of its work is being checked, or a failure is going back to it. Until then it does not need the person. */
  awaitsChecks: v.optional(v.boolean()),
  ...ofRow,
};

const InboxItemSchema = v.variant("type", [
  v.object({ type: v.literal("pane"), pane: WatchedPaneSchema, ...ofAgent }),
  v.object({ type: v.literal("thread"), thread: ThreadSummarySchema, ...ofRow }),
  v.object({ type: v.literal("conversation"), conversation: ConversationSchema, ...ofAgent }),
  v.object({
    type: v.literal("agent"),
    agent: AgentSchema,
    since: v.string(),
    /** How a Thread's Binding names this agent. */
    binding: v.optional(v.omit(BoundAgentSchema, ["env"])),
    ...ofAgent,
  }),
]);
export type InboxItem = v.InferOutput<typeof InboxItemSchema>;

const ServerStatusSchema = v.omit(ServerPanesSchema, ["panes"]);
export type ServerStatus = v.InferOutput<typeof ServerStatusSchema>;

export const inboxMethods = {
  /** Gives what needs the person, most urgent first. A conversation is one of `cueloop run`. It never waits for git. */
  "inbox.list": {
    role: "owner",
    params: v.object({
      /** Only items of these types. An "agent" runs outside tmux and `cueloop run`. Without "pane", the answer never waits for tmux. */
      types: v.optional(v.array(v.picklist(INBOX_TYPES)), () => [...INBOX_TYPES]),
      /** Also gives the items that do not need the person, and those that were dismissed. */
      all: v.optional(v.boolean(), false),
      /** The caller's tmux server, which is watched from then on and is the first of `servers`. */
      tmuxSocket: v.optional(TmuxSocketSchema),
      /** False leaves out the Panes of every server but the caller's. */
      otherServers: v.optional(v.boolean(), true),
      /** Looks at only this many Threads: those that changed last. */
      recentThreads: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(1))),
      /** Looks at only this Thread. */
      threadId: v.optional(v.string()),
      /** Also gives the items of the other machines, as they were last seen. The answer never waits for a link. */
      machines: v.optional(v.boolean(), false),
      /** Gives only this many of those items: the most urgent. */
      machineItems: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(1))),
      /** Stands for `tmuxSocket` when the caller is on another machine, and cannot know where the default server is. */
      defaultServer: v.optional(v.boolean(), false),
    }),
    /** With `machines`, `warnings` name those that cannot be reached. */
    result: v.object({
      items: v.array(InboxItemSchema),
      servers: v.array(ServerStatusSchema),
      warnings: v.optional(v.array(v.string())),
    }),
  },
  /** Hides an agent until it is next blocked or done, or a Thread until it changes. It refuses an agent at a dialog, and a Thread that needs a verdict or has unsent comments. */
  "inbox.dismiss": {
    role: "owner",
    params: v.object({
      type: v.picklist(["agent", "thread"]),
      id: v.string(),
      /** False brings it back. */
      dismissed: v.optional(v.boolean(), true),
    }),
    result: EmptyObject,
  },
} as const satisfies Record<string, MethodDefinition>;
