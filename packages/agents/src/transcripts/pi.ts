/** pi's transcript. It does not record the end of a turn: the extension's notes do. */
import * as v from "valibot";
import { all, type TranscriptEntry, Maybe, on, only, textBlocks, textOf, Time, Tokens } from "./entry.ts";

const message = <const E extends v.ObjectEntries>(role: string, entries: E) =>
  v.object({
    type: v.literal("message"),
    id: v.string(),
    timestamp: Time,
    message: v.object({ role: v.literal(role), content: v.unknown(), ...entries }),
  });

const Call = v.object({
  type: v.literal("toolCall"),
  id: v.string(),
  name: v.string(),
  arguments: v.unknown(),
});
const Used = v.object({
  input: Tokens,
  output: Tokens,
  cacheRead: Tokens,
  cacheWrite: Tokens,
  cost: v.optional(v.object({ total: Tokens })),
});

export const readPi = all(
  on(message("user", {}), (line) => [
    { type: "prompt", text: textOf(line.message.content), at: line.timestamp },
  ]),
  on(
    message("assistant", { model: Maybe, stopReason: Maybe, errorMessage: Maybe, usage: v.optional(Used) }),
    ({ id, message: { content, model, stopReason, errorMessage, usage: used } }) => {
      if (stopReason === "aborted") return [{ type: "interrupted" }];
      if (stopReason === "error") return [{ type: "error", message: errorMessage ?? "Unknown error" }];
      if (stopReason === "length")
        return [{ type: "error", message: "The reply was cut at the model's limit." }];
      const calls = only(Call, content).map(
        (call) => ({ type: "tool_use", id: call.id, name: call.name, input: call.arguments }) as const,
      );
      const reply: TranscriptEntry = {
        type: "reply",
        id,
        model,
        content: [...textBlocks(textOf(content)), ...calls],
      };
      if (!used) return [reply];
      const usage = {
        inputTokens: used.input,
        outputTokens: used.output,
        cacheReadTokens: used.cacheRead,
        cacheWriteTokens: used.cacheWrite,
      };
      return [reply, { type: "usage", id, usage, cost: used.cost?.total }];
    },
  ),
  on(message("toolResult", { toolCallId: v.string(), isError: v.fallback(v.boolean(), false) }), (line) => {
    const { toolCallId: toolId, content, isError } = line.message;
    return [{ type: "tool-result", toolId, text: textOf(content), isError }];
  }),
);
