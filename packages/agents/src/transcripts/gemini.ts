/** Gemini CLI writes a message again, whole, each time that it changes, so a reader sees its parts more than once. */
import * as v from "valibot";
import { all, type TranscriptEntry, Maybe, on, only, textBlocks, textOf, Time, Tokens } from "./entry.ts";

const Call = v.object({ id: v.string(), name: v.string(), args: v.unknown() });
const Response = v.object({
  functionResponse: v.object({ id: v.string(), response: v.object({ output: Maybe, error: Maybe }) }),
});

export const readGemini = all(
  on(
    v.object({ type: v.literal("user"), timestamp: Time, content: v.unknown() }),
    ({ timestamp: at, content }) => {
      const results = only(Response, content).map(
        ({ functionResponse: { id, response } }): TranscriptEntry => ({
          type: "tool-result",
          toolId: id,
          text: response.error ?? response.output ?? "",
          isError: response.error !== undefined,
        }),
      );
      const text = textOf(content);
      return results.length > 0 || text.startsWith("<session_context>")
        ? results
        : [{ type: "prompt", text, at }];
    },
  ),
  on(
    v.object({
      type: v.literal("gemini"),
      id: v.string(),
      content: v.unknown(),
      model: Maybe,
      toolCalls: v.optional(v.unknown()),
      tokens: v.nullish(v.object({ input: Tokens, output: Tokens, cached: Tokens })),
    }),
    ({ id, content, model, toolCalls, tokens }) => {
      const calls = only(Call, toolCalls).map(
        (call) => ({ type: "tool_use", id: call.id, name: call.name, input: call.args }) as const,
      );
      const reply: TranscriptEntry = {
        type: "reply",
        id,
        model,
        content: [...textBlocks(textOf(content)), ...calls],
      };
      if (!tokens) return [reply];
      const usage = {
        inputTokens: tokens.input - tokens.cached,
        outputTokens: tokens.output,
        cacheReadTokens: tokens.cached,
        cacheWriteTokens: 0,
      };
      return [reply, { type: "usage", id, usage }];
    },
  ),
  on(v.object({ type: v.literal("error"), content: v.unknown() }), ({ content }) => [
    { type: "error", message: textOf(content) },
  ]),
  on(v.object({ type: v.literal("info"), content: v.literal("Request cancelled.") }), () => [
    { type: "interrupted" },
  ]),
);
