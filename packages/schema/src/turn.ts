/** A Turn is one prompt and its reply, in an agent that cueloop drives. */
import * as v from "valibot";

const Word = v.pipe(v.string(), v.excludes("\0", "Expected no NUL character"));
const Name = v.pipe(Word, v.nonEmpty("Expected some text"));
const Count = v.pipe(v.number(), v.integer(), v.minValue(0));

/** It names a file and becomes an argument, so it can hold no path and be no flag. */
export const ConversationIdSchema = v.pipe(
  v.string(),
  v.regex(/^\w[\w.-]{0,127}$/, "Expected a conversation id: letters, digits, dots, dashes and underscores"),
);

export const TurnRequestSchema = v.object({
  prompt: v.string(),
  cwd: v.pipe(Word, v.startsWith("/", "Expected an absolute path")),
  /** The agent's whole environment. */
  env: v.record(Name, Word),
  /** A Profile's kind or command. By default that of the conversation that is resumed, else `claude`. */
  agent: v.optional(Name),
  bin: v.optional(Name),
  /** A program that has no Profile, with its arguments. */
  command: v.optional(v.tupleWithRest([Name], Word)),
  /** That program reads code: nothing is added to the prompt. By default, true of a shell or interpreter with no script. */
  repl: v.optional(v.boolean()),
  /** Passed to the agent. */
  args: v.optional(v.array(Word)),
  model: v.optional(Name),
  resume: v.optional(ConversationIdSchema),
  continue: v.optional(v.boolean()),
  sessionId: v.optional(ConversationIdSchema),
  fork: v.optional(v.boolean()),
  /** The prompt may be one of the agent's slash commands. */
  slash: v.optional(v.boolean()),
  maxTurns: v.optional(Count),
  /** The reply must be JSON that fits this JSON Schema. The agent is given one retry. */
  jsonSchema: v.optional(v.record(v.string(), v.unknown())),
  timeoutMs: v.optional(v.pipe(v.number(), v.minValue(0))),
});
export type TurnRequest = v.InferOutput<typeof TurnRequestSchema>;

export const UsageSchema = v.object({
  inputTokens: v.number(),
  outputTokens: v.number(),
  cacheReadTokens: v.number(),
  cacheWriteTokens: v.number(),
});
export type Usage = v.InferOutput<typeof UsageSchema>;

export const ReplyBlockSchema = v.variant("type", [
  v.object({ type: v.literal("text"), text: v.string() }),
  v.object({ type: v.literal("tool_use"), id: v.string(), name: v.string(), input: v.unknown() }),
]);
export type ReplyBlock = v.InferOutput<typeof ReplyBlockSchema>;

export const TurnEventSchema = v.variant("type", [
  v.object({ type: v.literal("phase"), phase: v.picklist(["queued", "starting", "working"]) }),
  v.object({ type: v.literal("session"), sessionId: v.string(), agent: v.string(), cwd: v.string() }),
  /** One reply of the agent may come as several of these, with the same `id`. */
  v.object({
    type: v.literal("reply"),
    id: v.string(),
    content: v.array(ReplyBlockSchema),
    model: v.optional(v.string()),
  }),
  v.object({ type: v.literal("tool-result"), toolId: v.string(), text: v.string(), isError: v.boolean() }),
]);
export type TurnEvent = v.InferOutput<typeof TurnEventSchema>;

/** Why a Turn ended. The first four are successes. docs/reference/run.md explains each. */
export type CompletionReason =
  | "signal"
  | "prompt"
  | "sentinel"
  | "idle"
  | "failed"
  | "exited"
  | "stalled"
  | "max-turns"
  | "invalid-output"
  | "needs-input"
  | "stopped"
  | "timeout"
  | "cancelled";

export const TurnResultSchema = v.object({
  /** The last reply. It is empty whenever `isError` is set: what came before a failure is in `events`. */
  text: v.string(),
  sessionId: v.nullable(v.string()),
  isError: v.boolean(),
  /** One of the reasons in docs/reference/run.md, or the word with which the caller of `runTurn` aborted it. */
  completionReason: v.string(),
  durationMs: v.number(),
  /** In US dollars, if the agent reported it. */
  cost: v.nullable(v.number()),
  usage: UsageSchema,
  /** How many replies the agent made to this prompt. */
  replies: v.number(),
  /** The reply as a value. It is there only if the request had a `jsonSchema` and the reply fits it. */
  structuredOutput: v.optional(v.unknown()),
  /** The tool calls that were refused permission, if there were any and the agent records them. */
  permissionDenials: v.optional(
    v.array(v.object({ toolId: v.string(), name: v.string(), input: v.unknown() })),
  ),
  events: v.array(TurnEventSchema),
  /** Why it failed. */
  diagnostics: v.nullable(
    v.object({ message: v.string(), hint: v.optional(v.string()), screen: v.optional(v.string()) }),
  ),
});
export type TurnResult = v.InferOutput<typeof TurnResultSchema>;

export const ConversationSchema = v.object({
  /** The agent's id for it, or `run_…` for a process that has no conversation yet. */
  id: v.string(),
  agent: v.string(),
  cwd: v.string(),
  /** `waiting` is on a dialog, and `spare` is a warm process that is ready for a fresh Turn. */
  state: v.picklist(["active", "waiting", "idle", "spare", "inactive"]),
  pid: v.nullable(v.number()),
  /** The start of its last prompt. */
  title: v.string(),
  /** What the dialog asks. */
  question: v.optional(v.string()),
  updatedAt: v.string(),
});
export type Conversation = v.InferOutput<typeof ConversationSchema>;
