import { recordedScreen } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";
import { findProfile, parseSignal, readAgent, signalPath } from "./index.ts";

const [claude, codex] = ["claude-code", "codex"].map((kind) => findProfile(kind));
const file = (fields) => JSON.stringify({ pid: 7, ...fields });

test("the file lies under the agent's own config folder", () => {
  const agent = { pid: 7, home: "/home/me" };
  expect(signalPath(claude, agent)).toBe("/home/me/.claude/sessions/7.json");
  expect(signalPath(claude, { ...agent, env: { CLAUDE_CONFIG_DIR: "/c" } })).toBe("/c/sessions/7.json");
  expect(signalPath(codex, agent)).toBeUndefined();
});

test.for([
  [
    { status: "busy", statusUpdatedAt: 5 },
    { state: "running", at: 5 },
  ],
  [
    { status: "idle", sessionId: "s" },
    { state: "done", sessionId: "s" },
  ],
  [{ status: "shell" }, { state: "done" }],
  [
    { status: "waiting", waitingFor: "permission prompt" },
    { state: "needs-input", reason: "permission" },
  ],
  [
    { status: "waiting", waitingFor: "input needed" },
    { state: "needs-input", reason: "question" },
  ],
  [
    { status: "waiting", waitingFor: "something new" },
    { state: "needs-input", reason: "other" },
  ],
])("reads %j", ([fields, signal]) => {
  expect(parseSignal(claude, file(fields), 7)).toMatchObject(signal);
});

test.for([
  ["is another process's", file({ status: "idle", pid: 8 })],
  ["has no status yet", file({})],
  ["has an unknown status", file({ status: "dreaming" })],
  ["is half written", file({ status: "idle" }).slice(0, -4)],
  ["holds no object", "null"],
])("a file that %s is no signal", ([, text]) => {
  expect(parseSignal(claude, text, 7)).toBeUndefined();
});

describe("against the screen", () => {
  const now = 1_000_000;
  const read = (name, state, ageMs) =>
    readAgent(recordedScreen(`claude-code-${name}`), { signal: { state, at: now - ageMs }, now });

  test("a signal that has just changed speaks before the screen is redrawn", () => {
    expect(read("short-reply-80", "running", 50)).toMatchObject({ state: "running" });
    expect(read("short-reply-80", "needs-input", 50).composer).toEqual({ type: "absent" });
  });

  test("a live screen overrules a stale signal", () => {
    expect(read("short-reply-80", "running", 60_000).state).toBe("done");
    expect(read("streaming-80", "done", 60_000).state).toBe("running");
  });

  test("a signal settles what the screen only suggests", () => {
    expect(read("typing-while-streaming-200", "done", 60_000).state).toBe("done");
  });

  test("no signal hides a dialog", () => {
    expect(read("shell-permission-80", "done", 0).state).toBe("needs-input");
  });

  test("an idle signal never makes a prompt of a screen that shows none", () => {
    const reading = readAgent({ command: "claude", screen: "" }, { signal: { state: "done", at: now }, now });
    expect(reading).toMatchObject({ state: "unknown", composer: { type: "absent" } });
  });
});
