/** Turns. What is streamed is pulled by calls that park, so that a slow reader holds up nobody but itself. */
import { TurnEventSchema, TurnRequestSchema, TurnResultSchema } from "@cueloop/schema";
import { ConversationSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { EmptyObject, type MethodDefinition } from "./row.ts";

export const TURN_ERROR_CODES = [
  /** The agent's program is not installed. */
  "agent_not_found",
  /** The folder for the Turn cannot be used. */
  "bad_cwd",
  /** The prompt cannot be typed into this agent. */
  "bad_prompt",
  /** Too many Turns are running or queued. */
  "busy",
  /** A conversation has that id already. */
  "conversation_exists",
  /** Every agent process is in use. */
  "pool_full",
  /** No terminal could be made for the agent. */
  "pty_unavailable",
  /** One of the agent's flags would break the driver. */
  "refused_flag",
  /** No Profile has that name. */
  "unknown_agent",
  /** No conversation has that id. */
  "unknown_conversation",
  /** This agent or program cannot do what was asked. */
  "unsupported",
] as const;

const Cells = v.pipe(v.number(), v.integer(), v.minValue(2), v.maxValue(2000));
const size = { cols: Cells, rows: Cells };
const id = v.string();
const turnId = v.string();

export const turnMethods = {
  /** Starts a Turn. It belongs to this connection, and is interrupted when that closes. */
  "turn.start": {
    role: "owner",
    params: TurnRequestSchema,
    result: v.object({ turnId, warnings: v.array(v.string()) }),
  },
  /** Parks until there is something new. The last answer has the `result`, whose events have all been given. */
  "turn.read": {
    role: "owner",
    params: v.object({ turnId }),
    result: v.object({
      events: v.array(TurnEventSchema),
      result: v.optional(v.omit(TurnResultSchema, ["events"])),
    }),
  },
  /** Interrupts a Turn. */
  "turn.cancel": { role: "owner", params: v.object({ turnId }), result: EmptyObject },
  /** Gives the live processes, and with `inactive` up to that many ended conversations. */
  "turn.list": {
    role: "owner",
    params: v.object({ inactive: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)), 0) }),
    result: v.array(ConversationSchema),
  },
  /** Ends the process of a conversation, named by its id or the start of it. Answers once that has gone. */
  "turn.stop": { role: "owner", params: v.object({ id }), result: v.object({ id, stopped: v.boolean() }) },
  /** Puts this connection at a conversation's terminal, until it closes or attaches elsewhere. */
  "turn.attach": { role: "owner", params: v.object({ id, ...size }), result: v.object({ id }) },
  /** Parks until the attached terminal has drawn something. */
  "turn.output": {
    role: "owner",
    params: EmptyObject,
    result: v.object({ data: v.string(), ended: v.boolean() }),
  },
  /** Types at the attached terminal. */
  "turn.input": { role: "owner", params: v.object({ data: v.string() }), result: EmptyObject },
  /** Resizes the attached terminal. */
  "turn.resize": { role: "owner", params: v.object(size), result: EmptyObject },
} as const satisfies Record<string, MethodDefinition>;
