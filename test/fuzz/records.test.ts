/** Stored records, share blobs and transcripts, each a good one with something changed. */
import { gzipSync } from "node:zlib";
import { builtInProfiles, parseSignal, parseTranscript } from "@cueloop/agents";
import fc from "fast-check";
import { expect, test } from "vitest";
import { damaged, reshaped, resultOf, runs, source } from "./fuzz.ts";

const review = await source("packages/review/src/internal");
const { aDiff, aPlan, aThread, at, comment, context, send } = await source("packages/review/test/builders");
const { seal, unseal } = await source("packages/store/src/envelope");
const { packThread, unpackThread } = await source("packages/review/src/share-blob");
const { ReplyCollector } = await source("packages/driver/src/agent/reply-collector");

const JSON_PIECES = [...'{}[]",:019'.split(""), "null", "\\", "\0"];

function aSecondRound(first, second, path) {
  const sent = send(comment(aThread(first), { location: at(path, 1) }));
  const revised = review.submitRevision(sent, { ...second, addressedAnnotationIds: [] }, context);
  return comment(comment(revised, { location: at(path, 2) }), { replyTo: sent.annotations[0].id });
}
const RECORDS = {
  diff: aSecondRound(aDiff({ f: [["a"], ["b", "c"]] }), aDiff({ f: [["a"], ["b", "d"]] }), "f"),
  plan: aSecondRound(aPlan("# A\nb\n"), aPlan("# A\nc\n"), "plan.md"),
};

test("a damaged record is never read as another value", () => {
  const shape = { format: 1, schema: review.ThreadRecordSchema };
  const text = seal(RECORDS.diff, shape);
  const { value } = unseal(text, shape, "file");
  expect(value.id).toBe(RECORDS.diff.id);
  fc.assert(
    fc.property(damaged(text, JSON_PIECES), (changed) => {
      expect(resultOf(() => unseal(changed, shape, "file"))?.value ?? value).toEqual(value);
    }),
    runs(),
  );
});

test.each(Object.entries(RECORDS))(
  "a share blob of a %s is refused, or makes a Thread that works",
  (_, record) => {
    let taken = 0;
    fc.assert(
      fc.property(reshaped(review.toThread(record, context.texts)), (thread) => {
        const adopted = resultOf(() =>
          review.adoptThread(unpackThread(gzipSync(JSON.stringify(thread)), "It"), undefined, context),
        );
        if (!adopted) return;
        taken++;
        const shape = { format: 1, schema: review.ThreadRecordSchema };
        expect(unseal(seal(adopted, shape), shape, "file")).not.toHaveProperty("damage");
        review.toSummary(adopted);
        unpackThread(packThread(review.toThread(adopted, context.texts)).blob, "It");
        resultOf(() => review.toThread(send(adopted), context.texts));
        resultOf(() =>
          review.submitRevision(adopted, { content: "x\n", addressedAnnotationIds: [] }, context),
        );
        resultOf(() => review.toThread(review.forkThread(adopted, context), context.texts));
      }),
      runs(),
    );
    expect(taken).toBeGreaterThan(0);
  },
);

test("a share blob with a byte changed is refused or unharmed", () => {
  const { blob } = packThread(review.toThread(RECORDS.plan, context.texts));
  const whole = unpackThread(blob, "It");
  fc.assert(
    fc.property(fc.nat(blob.length - 1), fc.nat(255), (offset, byte) => {
      expect(
        resultOf(() => unpackThread(Buffer.from(blob).fill(byte, offset, offset + 1), "It")) ?? whole,
      ).toEqual(whole);
    }),
    runs(),
  );
});

const timestamp = "2026-01-01T00:00:00Z";
const content = [
  { type: "text", text: "Hi" },
  { type: "tool_use", id: "t", name: "Bash", input: {} },
];
const call = { type: "function_call", call_id: "c", name: "sh", arguments: '{"a":1}' };
const LINES = {
  claude: [
    { type: "user", timestamp, message: { content: "Go" } },
    { type: "assistant", message: { id: "m", content, usage: { input_tokens: 1 } } },
    { type: "user", timestamp, message: { content: [{ tool_use_id: "t", content: "ok" }] } },
  ],
  codex: [
    { type: "response_item", timestamp, payload: call },
    { type: "response_item", timestamp, payload: { type: "message", role: "assistant", content } },
    { type: "event_msg", timestamp, payload: { type: "task_complete", error: { message: "No" } } },
  ],
  gemini: [{ type: "gemini", id: "g", content, toolCalls: [{ id: "t", name: "sh", args: {} }] }],
  pi: [{ type: "message", id: "p", timestamp, message: { role: "assistant", content, stopReason: "stop" } }],
  "claude-hooks": [
    { hook_event_name: "Stop", last_assistant_message: "Hi", background_tasks: [{ type: "agent" }] },
  ],
  entries: [{ type: "reply", id: "r", content }],
};
const asLines = (values) => `${values.map((value) => JSON.stringify(value)).join("\n")}\n`;

test.each(Object.entries(LINES))("a bad line of a %s transcript costs no other", (format, lines) => {
  const good = parseTranscript(format, asLines(lines));
  expect(good.length).toBeGreaterThanOrEqual(lines.length);
  fc.assert(
    fc.property(fc.oneof(reshaped(lines).map(asLines), damaged(asLines(lines), JSON_PIECES)), (bad) => {
      const entries = parseTranscript(format, `${bad}\n${asLines(lines)}`);
      expect(entries.slice(-good.length)).toEqual(good);
      const collector = new ReplyCollector({ opened: true });
      for (const entry of entries) collector.add(entry);
    }),
    runs(),
  );
});

test("a tool's input that is nested without end can still be written out", () => {
  const deep = "[".repeat(50_000) + "]".repeat(50_000);
  const claude = asLines(LINES.claude).replace('"input":{}', `"input":${deep}`);
  const codex = asLines([{ ...LINES.codex[0], payload: { ...call, arguments: deep } }]);
  expect(() =>
    JSON.stringify([parseTranscript("claude", claude), parseTranscript("codex", codex)]),
  ).not.toThrow();
});

test("a status file speaks only for its own process", () => {
  const status = { pid: 7, status: "waiting", waitingFor: "permission prompt", statusUpdatedAt: 1 };
  fc.assert(
    fc.property(reshaped(status), (changed) => {
      const signal = parseSignal(builtInProfiles[0], JSON.stringify(changed), 7);
      expect(signal !== undefined && changed.pid !== 7).toBe(false);
    }),
    runs(),
  );
});
