/** The rows for Bindings and Deliveries. */
import { BindingSchema, DeliverySchema, MessageSchema } from "@cueloop/schema";
import { IdSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { oneAgent } from "./agent-methods.ts";
import { EmptyObject, type MethodDefinition } from "./row.ts";

const harnessSession = { harness: IdSchema, harnessSessionId: IdSchema };
/** What `agentEnvironment` keeps. Without it, the agent's own files are not looked for. */
const CallerEnv = v.optional(v.record(v.string(), v.string()));
const OneBinding = v.object({ bindingId: IdSchema });
const PendingSchema = v.array(v.object({ delivery: DeliverySchema, message: MessageSchema }));

export const deliveryMethods = {
  /** Binds a Thread to an adapter's session, which then fetches its Deliveries. */
  "harness.bind": {
    role: "owner",
    params: v.object({ threadId: IdSchema, ...harnessSession }),
    result: BindingSchema,
  },
  /** Points a Thread at a Pane. What has not been delivered goes there. */
  "harness.bindPane": {
    role: "owner",
    params: v.object({ threadId: IdSchema, tmuxSocket: v.string(), paneId: v.string(), env: CallerEnv }),
    result: BindingSchema,
  },
  /** Points a Thread at a running agent of any host. What has not been delivered goes there. */
  "harness.bindAgent": {
    role: "owner",
    params: v.object({ threadId: IdSchema, ...oneAgent, env: CallerEnv }),
    result: BindingSchema,
  },
  /** Binds a Thread to the agent that this process runs under. Null if there is none, or the Thread is another's. */
  "harness.bindCaller": {
    role: "owner",
    params: v.object({
      threadId: IdSchema,
      pid: v.number(),
      tmuxSocket: v.optional(v.string()),
      env: CallerEnv,
      /** Takes the place of an adapter, which will fetch no more. */
      replacesAdapter: v.optional(v.boolean()),
    }),
    result: v.nullable(BindingSchema),
  },
  /** Gives a Binding. */
  "harness.getBinding": { role: "owner", params: OneBinding, result: BindingSchema },
  /** Gives the Bindings of one agent's session. */
  "harness.bindingsForSession": {
    role: "owner",
    params: v.object(harnessSession),
    result: v.array(BindingSchema),
  },
  /** Lets a plan gate pass an approved plan, unchanged, once: true the first time. */
  "harness.consumeApprovedRetry": {
    role: "owner",
    params: v.object({ ...OneBinding.entries, messageId: IdSchema, content: v.string() }),
    result: v.boolean(),
  },
  /** Gives a Binding's Deliveries that are not acknowledged, oldest first. */
  "delivery.pending": { role: "owner", params: OneBinding, result: PendingSchema },
  /** Gives a Thread's Deliveries that are not acknowledged, oldest first. */
  "delivery.pendingForThread": {
    role: "owner",
    params: v.object({ threadId: IdSchema }),
    result: PendingSchema,
  },
  /** Gives the current Message after any that have not arrived, oldest first, and the text to hand an agent for them. */
  "delivery.handOver": {
    role: "any",
    params: v.object({
      threadId: IdSchema,
      /** How the text will reach the agent, which decides the steps that it closes with. Without it, there is no text. */
      route: v.optional(v.picklist(["command", "mcp", "plan-gate", "adapter", "clipboard"])),
      /** The text will be printed in a terminal, which turns tabs into spaces. */
      inTerminal: v.optional(v.boolean()),
      /** The last Message to give, if that is not the current one. An `adapter` is given this one alone. */
      messageId: v.optional(IdSchema),
      env: CallerEnv,
    }),
    /** `text` has at most 8,000 characters. A `command` that runs under no agent is given none. */
    result: v.object({ messages: v.array(MessageSchema), text: v.optional(v.string()) }),
  },
  /** Confirms that a Delivery has arrived. It is safe to repeat. */
  "delivery.acknowledge": {
    role: "owner",
    params: v.object({ deliveryId: IdSchema }),
    result: DeliverySchema,
  },
  /** Sends again what is unconfirmed, or else the current Message. */
  "delivery.resend": { role: "owner", params: v.object({ threadId: IdSchema }), result: EmptyObject },
} as const satisfies Record<string, MethodDefinition>;
