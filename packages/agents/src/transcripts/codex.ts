/** Codex's transcript, which it calls a rollout. It records the end of every turn, also of one that fails. */
import { exceededJsonLimit } from "@cueloop/schema/internal";
import * as v from "valibot";
import { all, type TranscriptEntry, on, textBlocks, textOf, Time, Tokens } from "./entry.ts";

const line = <const E extends v.ObjectEntries>(type: string, payload: E) =>
  v.object({ type: v.literal(type), timestamp: Time, payload: v.object(payload) });
const item = <const E extends v.ObjectEntries>(entries: E) =>
  line("event_msg", { type: v.literal("item_completed"), item: v.object(entries) });

const Arguments = v.union([
  v.pipe(
    v.string(),
    v.check((json) => !exceededJsonLimit(json)),
    v.parseJson(),
  ),
  v.unknown(),
]);

export const readCodex = all(
  on(item({ type: v.literal("UserMessage"), content: v.unknown() }), ({ timestamp: at, payload }) => [
    { type: "prompt", text: textOf(payload.item.content), at },
  ]),
  on(
    line("response_item", { type: v.literal("message"), role: v.literal("assistant"), content: v.unknown() }),
    ({ payload }) => [{ type: "reply", content: textBlocks(textOf(payload.content)) }],
  ),
  on(
    line("response_item", {
      type: v.picklist(["function_call", "custom_tool_call"]),
      call_id: v.string(),
      name: v.string(),
      arguments: v.optional(Arguments),
      input: v.optional(v.unknown()),
    }),
    ({ payload: { call_id: id, name, arguments: given, input } }) => [
      { type: "reply", content: [{ type: "tool_use", id, name, input: given ?? { input } }] },
    ],
  ),
  on(line("response_item", { call_id: v.string(), output: v.unknown() }), ({ payload }) => [
    { type: "tool-result", toolId: payload.call_id, text: textOf(payload.output), isError: false },
  ]),
  on(
    line("token_usage_record", {
      response_id: v.string(),
      usage: v.object({
        input_tokens: Tokens,
        output_tokens: Tokens,
        cached_input_tokens: Tokens,
        cache_write_input_tokens: Tokens,
      }),
    }),
    ({ payload: { response_id: id, usage: used } }) => {
      const usage = {
        inputTokens: used.input_tokens - used.cached_input_tokens,
        outputTokens: used.output_tokens,
        cacheReadTokens: used.cached_input_tokens,
        cacheWriteTokens: used.cache_write_input_tokens,
      };
      return [{ type: "usage", id, usage }];
    },
  ),
  on(
    line("event_msg", {
      type: v.literal("task_complete"),
      error: v.nullish(v.object({ message: v.string() })),
    }),
    ({ payload: { error } }) => {
      const failure: TranscriptEntry[] = error ? [{ type: "error", message: error.message }] : [];
      return [...failure, { type: "ended" }];
    },
  ),
  on(line("event_msg", { type: v.literal("turn_aborted") }), () => [{ type: "interrupted" }]),
);
