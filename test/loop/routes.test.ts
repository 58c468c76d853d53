/** The agents' own routes, with stand-ins for the agents. test/agents has the real ones. */
import fs from "node:fs";
import { aFakeHerdr, aRepo, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aLoop, aThreadAt } from "./loop.ts";
import { aStandIn } from "./stand-in.ts";

const FEEDBACK = expect.stringContaining("Keep undefined");
const THREAD_ID = "0199aaaa-bbbb-7ccc-8ddd-eeeeffff0000";

async function anAgentOutsideTmux(name, cueloop = aCueloop(), env = {}) {
  if (name === "pi" || name === "opencode") await cueloop.text(["setup", name]);
  const repo = aRepo({ "cache.ts": "return undefined;\n" });
  repo.write({ "cache.ts": "return null;\n" });
  const agent = await aStandIn(name, { ...cueloop.env, ...env });
  async function open(options = {}) {
    const id = await agent.run([...cueloop.argv, "diff", "--no-tui"], { cwd: repo.dir, ...options });
    return aThreadAt({ cueloop }, id);
  }
  return { cueloop, repo, agent, open };
}

test.for(["pi", "opencode", "claude"])(
  "%s gets feedback after its turn, and its next opens round two",
  async (name) => {
    const { repo, agent, open } = await anAgentOutsideTmux(name);
    await agent.start();
    const { requestChanges, waitsFor, reaches } = await open();
    await requestChanges("Keep undefined");
    await waitsFor("busy");
    expect(agent.prompts).toEqual([]);
    // What it changed before it had the feedback is no answer to it.
    repo.write({ "cache.ts": "return 1;\n" });
    await agent.finish();
    await expect.poll(() => agent.turns).toEqual([FEEDBACK]);
    await reaches({ delivered: true, revision: 1 });

    repo.write({ "cache.ts": "return 0;\n" });
    await agent.finish();
    await reaches({ revision: 2, status: "pending" });
    expect(agent.prompts).toEqual([FEEDBACK]);
  },
);

test("OpenCode gets it in the conversation and the mode that it was in, and again if the person resends", async () => {
  const { cueloop, agent, open } = await anAgentOutsideTmux("opencode");
  await agent.start();
  const { id, requestChanges, reaches } = await open();
  await agent.finish();
  await requestChanges("Keep undefined");
  await expect.poll(() => agent.turns).toHaveLength(1);
  await reaches({ delivered: true });
  await agent.finish();
  await cueloop.text(["session", "resend", id]);
  await expect.poll(() => agent.prompts).toEqual([expect.stringMatching(/^one plan Review of/), FEEDBACK]);
});

test("a daemon killed while the extension has yet to answer sends nothing twice, and loses nothing", async () => {
  const { cueloop, agent, open } = await anAgentOutsideTmux("pi");
  const { requestChanges, waitsFor, reaches } = await open();
  agent.child.kill("SIGSTOP");
  await requestChanges("Keep undefined");
  await waitsFor("sending");
  await cueloop.killDaemon();
  agent.child.kill("SIGCONT");
  await reaches({ delivered: true });
  expect(agent.prompts).toEqual([FEEDBACK]);
});

test.for([
  ["has exited", (agent) => agent.child.kill("SIGKILL")],
  ["has gone on to another conversation", (agent) => agent.finish("two")],
])("an agent that %s is gone", async ([, leave]) => {
  const { agent, open } = await anAgentOutsideTmux("claude");
  await agent.finish();
  const { requestChanges, waitsFor } = await open();
  await leave(agent);
  await requestChanges("Keep undefined");
  await waitsFor("gone");
  expect(agent.prompts).toEqual([]);
});

test("a command with a private HOME is not bound to the agent above it", async () => {
  const { cueloop, agent, open } = await anAgentOutsideTmux("claude");
  await agent.finish();
  // The daemon's HOME is the agent's, which must not count.
  await cueloop.connect();
  const { summary } = await open({ env: { ...cueloop.env, HOME: tempDir() } });
  expect((await summary()).agent).toBeUndefined();
  await open();
  expect((await summary()).agent).toMatchObject({ kind: "claude-code", pid: agent.child.pid });
});

/** A Codex whose `queue` runs `script`, and whose conversation is at rest. */
async function aCodex(script: string) {
  const [bin, CODEX_HOME] = [tempDir(), tempDir()];
  const transcript = `${CODEX_HOME}/sessions/2026/01/02/rollout-T-${THREAD_ID}.jsonl`;
  fs.mkdirSync(`${CODEX_HOME}/sessions/2026/01/02`, { recursive: true });
  const note = (payload) =>
    fs.appendFileSync(
      transcript,
      `${JSON.stringify({ type: "event_msg", timestamp: new Date(), payload })}\n`,
    );
  note({ type: "task_complete" });
  fs.writeFileSync(`${bin}/codex`, `#!/bin/sh\nprintf '%s\\0' "$@" >>"$CODEX_HOME/calls"\n${script}`, {
    mode: 0o755,
  });
  fs.writeFileSync(`${CODEX_HOME}/calls`, "");
  const env = { CODEX_HOME, CODEX_THREAD_ID: THREAD_ID, PATH: `${bin}:${process.env.PATH}` };
  const cueloop = aCueloop();
  // The daemon has none of those variables.
  await cueloop.connect();
  const calls = () => fs.readFileSync(`${CODEX_HOME}/calls`, "utf8").split("\0").slice(0, -1);
  return { ...(await anAgentOutsideTmux("codex", cueloop, env)), note, calls };
}

test("what Codex has queued has arrived only once it is in the transcript, also across a crash", async () => {
  const { cueloop, repo, open, note, calls } = await aCodex("");
  const { requestChanges, waitsFor, reaches } = await open();
  await requestChanges("Keep undefined");
  await expect.poll(calls).toEqual(["queue", `--thread=${THREAD_ID}`, FEEDBACK]);
  await cueloop.killDaemon();
  await waitsFor("unconfirmed");

  note({ type: "item_completed", item: { type: "UserMessage", content: calls()[2] } });
  await reaches({ delivered: true });
  repo.write({ "cache.ts": "return 0;\n" });
  note({ type: "task_complete" });
  await reaches({ revision: 2 });
  expect(calls()).toHaveLength(3);
});

test("a Codex that has no queue says so, and the feedback stays pending", async () => {
  const { open } = await aCodex("echo no such command >&2; exit 2");
  const { requestChanges, reaches } = await open();
  await requestChanges("Keep undefined");
  await reaches({
    delivered: false,
    hold: { reason: "unreachable", detail: "codex queue failed: no such command" },
  });
});

test("an inbox at which nobody listens gives way to typing", async () => {
  const { cueloop, agent, requestChanges, reaches } = await aLoop();
  const pid = Number(agent.recorded("started")[0]);
  const report = {
    v: 1,
    kind: "claude-code",
    pid,
    state: "done",
    at: Date.now(),
    socket: `${cueloop.dir}/none.sock`,
  };
  fs.mkdirSync(`${cueloop.paths.home}/agents`);
  fs.writeFileSync(`${cueloop.paths.home}/agents/${pid}.json`, JSON.stringify(report));
  await requestChanges("Keep undefined");
  await reaches({ delivered: true });
  expect(agent.recorded("prompt")).toEqual([FEEDBACK]);
});

test("typed text that the screen no longer shows is found in the transcript", async () => {
  const { cueloop, agent, id, requestChanges, waitsFor, reaches } = await aLoop({
    env: { FAKE_AGENT_QUIRKS: "deaf" },
  });
  await requestChanges("Keep undefined");
  await expect.poll(() => agent.recorded("input").join("")).toContain("\r");
  await cueloop.killDaemon();
  agent.press("C-u");
  await waitsFor("unconfirmed");

  const [{ message }] = await (await cueloop.connect()).call("delivery.pendingForThread", { threadId: id });
  const line = { type: "user", timestamp: new Date(), message: { content: `Review (${message.id})` } };
  fs.mkdirSync(`${cueloop.dir}/.claude/projects/demo`, { recursive: true });
  fs.writeFileSync(`${cueloop.dir}/.claude/projects/demo/one.jsonl`, `${JSON.stringify(line)}\n`);
  await cueloop.killDaemon();
  await reaches({ delivered: true });
});

test("in herdr it waits for a turn, a dialog and a draft, and the next turn opens round two", async () => {
  const herdr = await aFakeHerdr();
  const pane = Object.assign(herdr.panes[0], { agent: "claude", agent_status: "working" });
  const { repo, agent, open } = await anAgentOutsideTmux("claude", aCueloop(), herdr.env);
  await agent.finish();
  const { requestChanges, waitsFor, reaches } = await open();
  await requestChanges("Keep undefined");
  await waitsFor("busy");
  pane.agent_status = "blocked";
  await waitsFor("dialog");
  const composer = (draft) => `${"─".repeat(40)}\n❯ ${draft}\n${"─".repeat(40)}\n`;
  Object.assign(pane, { agent_status: "done", screen: composer("half a thought") });
  await waitsFor("draft");
  pane.screen = composer("");
  await expect.poll(() => pane.typed).toHaveLength(1);
  pane.agent_status = "working";
  await reaches({ delivered: true });

  repo.write({ "cache.ts": "return 0;\n" });
  Object.assign(pane, { agent_status: "done", screen: `● Done.\n\n${composer("")}` });
  await reaches({ revision: 2 });
  expect([pane.typed, agent.prompts]).toEqual([[FEEDBACK], []]);
});

test("herdr, which presses Enter, is not used for an agent that submits with another key", async () => {
  const [herdr, cueloop] = [await aFakeHerdr(), aCueloop()];
  Object.assign(herdr.panes[0], { agent: "claude", agent_status: "done" });
  const { agent, open } = await anAgentOutsideTmux("claude", cueloop, herdr.env);
  const bindings = [{ context: "Chat", bindings: { enter: "chat:newline", "meta+enter": "chat:submit" } }];
  fs.writeFileSync(`${cueloop.dir}/.claude/keybindings.json`, JSON.stringify({ bindings }));
  await agent.finish();
  await (await open()).requestChanges("Keep undefined");
  await expect.poll(() => agent.prompts).toEqual([FEEDBACK]);
  expect(herdr.panes[0].typed).toEqual([]);
});

test("herdr's variables do not bind an agent that the command does not run under", async () => {
  const herdr = await aFakeHerdr();
  Object.assign(herdr.panes[0], { agent: "opencode", agent_status: "idle" });
  const { open } = await anAgentOutsideTmux("gemini", aCueloop(), herdr.env);
  expect((await (await open()).summary()).agent).toBeUndefined();
});
