/** The lines have the shapes that each agent wrote for a prompt, a tool call and a reply. */
import { parseTranscript } from "@cueloop/agents";
import { expect, test } from "vitest";
import { ReplyCollector } from "./reply-collector.ts";

const timestamp = "2026-01-02T03:04:05.000Z";
const text = (words) => [{ type: "text", text: words }];
const codex = (type, payload) => ({ timestamp, type, payload });
const pi = (id, message) => ({ type: "message", id, timestamp, message });
const geminiCall = { id: "c1", name: "shell", args: { command: "ls" } };

const TURNS = {
  claude: [
    { type: "user", timestamp, isMeta: true, message: { content: "context" } },
    { type: "user", timestamp, message: { content: "go" } },
    { type: "assistant", message: { id: "m1", content: text("Looking.") } },
    {
      type: "assistant",
      message: { id: "m1", content: [{ type: "tool_use", id: "c1", name: "Bash", input: {} }] },
    },
    { type: "assistant", isSidechain: true, message: { id: "s1", content: text("A subagent's") } },
    { type: "user", timestamp, message: { content: [{ tool_use_id: "c1", content: "a.txt" }] } },
    { type: "assistant", message: { id: "m2", content: text(" 答え\n") } },
  ],
  codex: [
    codex("event_msg", { type: "item_completed", item: { type: "UserMessage", content: text("go") } }),
    codex("response_item", { type: "message", role: "assistant", content: text("Looking.") }),
    codex("response_item", { type: "function_call", call_id: "c1", name: "exec", arguments: '{"cmd":"ls"}' }),
    codex("response_item", { type: "function_call_output", call_id: "c1", output: "a.txt" }),
    codex("response_item", { type: "message", role: "assistant", content: text(" 答え\n") }),
  ],
  gemini: [
    { type: "user", timestamp, content: [{ text: "go" }] },
    { type: "gemini", id: "m1", content: "Looking." },
    { type: "gemini", id: "m1", content: "Looking.", toolCalls: [geminiCall] },
    { type: "gemini", id: "m1", content: "Looking.", toolCalls: [{ ...geminiCall, status: "success" }] },
    { $set: { lastUpdated: timestamp } },
    { type: "user", timestamp, content: [{ functionResponse: { id: "c1", response: { output: "a.txt" } } }] },
    { type: "gemini", id: "m2", content: " 答え\n" },
  ],
  pi: [
    pi("u", { role: "user", content: text("go") }),
    pi("e", { role: "assistant", content: [], stopReason: "error", errorMessage: "500, to be retried" }),
    pi("m1", {
      role: "assistant",
      content: [...text("Looking."), { type: "toolCall", id: "c1", name: "bash", arguments: {} }],
    }),
    pi("r", { role: "toolResult", toolCallId: "c1", content: text("a.txt") }),
    pi("m2", { role: "assistant", content: [{ type: "thinking", thinking: "Hm" }, ...text(" 答え\n")] }),
  ],
};

function tallied(format, lines, since) {
  const collector = new ReplyCollector({ since });
  const file = ["{torn", "null", ...lines.map((line) => JSON.stringify(line))].join("\n");
  return { collector, events: parseTranscript(format, file).flatMap((entry) => collector.add(entry) ?? []) };
}

test.each(Object.entries(TURNS))(
  "a Turn of %s has two replies, of which the last is its text",
  (format, lines) => {
    const { collector, events } = tallied(format, lines);
    expect([collector.text, collector.replies, collector.error]).toEqual([" 答え\n", 2, undefined]);
    const said = events.flatMap((event) => event.content ?? event).map((part) => part.text ?? part.id);
    expect(said).toEqual(["Looking.", "c1", "a.txt", " 答え\n"]);
  },
);

test.each(Object.entries(TURNS))(
  "a remark of %s before a tool call is no text, nor is history",
  (format, lines) => {
    expect(tallied(format, lines.slice(0, -1)).collector.text).toBeUndefined();
    expect(tallied(format, lines, Date.parse(timestamp) + 1).events).toEqual([]);
  },
);

test.each([
  [
    "claude",
    { type: "assistant", isApiErrorMessage: true, message: { id: "e", content: text("Overloaded") } },
  ],
  ["codex", codex("event_msg", { type: "task_complete", error: { message: "Overloaded" } })],
  ["gemini", { type: "error", content: "Overloaded" }],
  [
    "pi",
    pi("e", { role: "assistant", content: text("Half"), stopReason: "error", errorMessage: "Overloaded" }),
  ],
])("an error of %s after some text stands", (format, line) => {
  expect(tallied(format, [...TURNS[format], line]).collector.error).toBe("Overloaded");
});

test("a turn that waits for a subagent has not ended, though a hook runs ahead of the transcript", () => {
  const paused = { type: "system", subtype: "turn_duration", pendingBackgroundAgentCount: 1 };
  const { collector } = tallied("claude", [...TURNS.claude, paused]);
  const stop = {
    hook_event_name: "Stop",
    last_assistant_message: "The subagent found it.",
    background_tasks: [],
  };
  for (const entry of parseTranscript("claude-hooks", JSON.stringify(stop))) collector.add(entry);
  expect([collector.ended, collector.confirmed, collector.bestText]).toEqual([
    false,
    false,
    "The subagent found it.",
  ]);
});

test("a transcript that is written again, history and all, adds nothing", () => {
  const history = [
    { type: "user", timestamp: "2020-01-01T00:00:00.000Z", content: "earlier" },
    { type: "gemini", id: "old", content: "An earlier answer" },
  ];
  const { collector, events } = tallied(
    "gemini",
    [...TURNS.gemini, ...history, ...TURNS.gemini],
    Date.parse(timestamp),
  );
  expect([collector.text, collector.replies, events.length]).toEqual([" 答え\n", 2, 4]);
});
