import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { CompletionDetector } from "./index.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Plays steps: a number waits, a string is an event. Gives the completion, or nothing if the Turn goes on. */
async function play(steps, options = {}) {
  let sleptMs = 0;
  const clock = {
    now: () => Date.now() + sleptMs,
    after(delayMs, action) {
      const timer = setTimeout(() => action(), delayMs);
      return () => clearTimeout(timer);
    },
  };
  const detector = new CompletionDetector({ nonce: "n1", clock, ...options });
  let completion;
  void detector.done().then((value) => (completion = value));
  for (const step of [...steps, 0]) {
    if (typeof step === "number") await vi.advanceTimersByTimeAsync(step);
    else if (step === "output") detector.markActivity();
    else if (typeof step === "string") detector.onEvent({ type: step, nonce: "n1" });
    else if (typeof step === "function") step(detector);
    else sleptMs += step.sleep;
  }
  return completion;
}

const REPLY = "assistant-region-entered";
const ticking = (times) => Array.from({ length: times }, () => [100, "output"]).flat();

test.each([
  ["signal", false, 50, ["prompt-sent", "busy", 50, "turn-ended"]],
  ["prompt", false, 1400, ["prompt-sent", "busy", 1000, "at-prompt", 400]],
  ["sentinel", false, 1600, [REPLY, 100, "sentinel", 1500]],
  ["idle", false, 8000, [REPLY, 8000]],
  ["needs-input", true, 300, ["busy", "dialog", 300]],
  ["failed", true, 0, ["busy", "turn-failed"]],
  ["stalled", true, 15_000, ["prompt-sent", "at-prompt", 15_000]],
  ["stalled", true, 15_010, ["busy", REPLY, 10, "unreadable", 15_000]],
  ["timeout", true, 60_000, ["busy", 60_000]],
  ["cancelled", true, 5, [5, (detector) => detector.cancel()]],
  ["exited", true, 0, [(detector) => detector.cancel("exited")]],
])("ends with %s and leaves no timer", async (reason, isError, durationMs, steps) => {
  expect(await play(steps)).toEqual({ reason, isError, durationMs });
  expect(vi.getTimerCount()).toBe(0);
});

const inState = (state) => (detector) => detector.onEvent({ type: "state", state });

test.each([
  ["prompt", 1400, [inState("running"), 1000, inState("done"), 400]],
  ["needs-input", 300, [inState("needs-input"), 300]],
  ["stalled", 15_010, [inState("running"), 10, inState("unknown"), 15_000]],
  ["idle", 8000, [REPLY, "unknown", "done", 8000]],
])(
  "ends with %s by the states of a Pane, which count only in a state event",
  async (reason, durationMs, steps) => {
    expect(await play(steps)).toMatchObject({ reason, durationMs });
  },
);

test("needs a nonce", () => {
  expect(() => new CompletionDetector({})).toThrow(/nonce/);
});

test("takes a sentinel before any reply, or with another nonce, for an echo", async () => {
  const stale = (detector) => detector.onEvent({ type: "sentinel", nonce: "n0" });
  expect(await play(["sentinel", REPLY, stale, 8000])).toMatchObject({ reason: "idle" });
});

test("restarts the silence at any output or event", async () => {
  const steps = [REPLY, "sentinel", 1400, "output", 1400, "spinner", 1500];
  expect(await play(steps)).toMatchObject({ reason: "sentinel", durationMs: 4300 });
});

test("never ends on silence while the agent shows that it is busy", async () => {
  expect(await play([REPLY, "sentinel", "busy", 600_000], { maxResponseMs: Infinity })).toBeUndefined();
});

test("finishes at the prompt although a status line keeps ticking", async () => {
  expect(await play(["busy", "at-prompt", ...ticking(4)])).toMatchObject({ reason: "prompt" });
});

test("is not fooled by a prompt or a dialog that only flickers", async () => {
  expect(await play(["busy", "at-prompt", 399, "busy", "dialog", 299, "busy", 9000])).toBeUndefined();
});

test("waits at a dialog that a person can answer", async () => {
  expect(await play(["busy", "attended", 30_000, "busy", "turn-ended"])).toMatchObject({ reason: "signal" });
});

test.each([
  [0, 1, "max-turns"],
  [2, 2, undefined],
  [2, 3, "max-turns"],
  [-1, 3, undefined],
  [NaN, 3, undefined],
])("with maxTurns %s, %s replies give %s", async (maxTurns, replies, reason) => {
  expect((await play(Array(replies).fill(REPLY), { maxTurns }))?.reason).toBe(reason);
});

test("starts every wait afresh after the machine has slept", async () => {
  const night = { sleep: 8 * 3_600_000 };
  expect(await play([REPLY, 7000, night, 8000])).toBeUndefined();
  expect(await play(["prompt-sent", 14_000, night, 14_000])).toBeUndefined();
  expect(await play([REPLY, 7000, night, 9000])).toMatchObject({ reason: "idle", durationMs: 15_000 });
});

test("ignores every call after the end", async () => {
  const steps = ["turn-failed", "turn-ended", REPLY, "output", (detector) => detector.cancel()];
  expect(await play(steps)).toMatchObject({ reason: "failed" });
  expect(vi.getTimerCount()).toBe(0);
});
