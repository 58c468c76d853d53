import { spawn } from "node:child_process";
import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

const PLAN = "# Greet\n\n1. Write greet.js.\n2. Delete the tests.\n";
const REVISED = PLAN.replace("Delete", "Keep");

async function aGate() {
  const cueloop = aCueloop();
  const client = await cueloop.connect();
  const transcript = `${cueloop.dir}/transcript.jsonl`;
  const planFilePath = `${cueloop.dir}/plan.md`;
  const request = (plan, more = {}) =>
    JSON.stringify({
      hook_event_name: "PermissionRequest",
      tool_name: "ExitPlanMode",
      session_id: "one",
      cwd: cueloop.dir,
      transcript_path: transcript,
      tool_input: { plan, planFilePath },
      ...more,
    });
  const threads = () => client.call("session.list", { view: "summary" });

  /** Runs the hook, and resolves once it is waiting. */
  async function offer(plan = PLAN, { agent = "claude", env = {}, ...more } = {}) {
    const awaited = async () =>
      (await threads()).filter(
        (thread) => thread.awaited && thread.artifact.meta.agentSessionId === (more.session_id ?? "one"),
      );
    const hook = cueloop.start(["hook", agent], { input: request(plan, more), env });
    let waiting = [];
    await expect.poll(async () => (waiting = await awaited())).toHaveLength(1);
    const { id, revision } = waiting.at(-1);
    const decision = async () => JSON.parse((await hook.ended).stdout).hookSpecificOutput.decision;
    const send = (outcome, summary = "") => client.call("session.sendMessage", { id, outcome, summary });
    const thread = () => client.call("session.get", { id, view: "discussion" });
    return { ...hook, id, revision, decision, send, thread };
  }

  function record(block, at = new Date()) {
    fs.appendFileSync(transcript, `${JSON.stringify({ timestamp: at, message: { content: [block] } })}\n`);
  }
  function recordAnswer(id, result, at) {
    record({ type: "tool_use", id, name: "ExitPlanMode" }, at);
    record({ type: "tool_result", tool_use_id: id, ...result }, at);
  }
  return { cueloop, client, planFilePath, request, threads, offer, record, recordAnswer };
}

const SILENT = { code: 0, stdout: "" };
const annotation = { id: "a_1", anchor: { quote: "Delete the tests." }, body: "We need those." };

test("a follow-up approval that the next plan overtook does not approve that plan, and its words still arrive", async () => {
  const { client, offer } = await aGate();
  const first = await offer();
  await first.send("changes_requested");
  await first.ended;
  await client.call("session.sendMessage", {
    id: first.id,
    outcome: "approved",
    summary: "Fine after all.",
    followUp: true,
  });
  const second = await offer(REVISED);
  expect([second.id, second.revision]).toEqual([first.id, 2]);
  await second.send("changes_requested", "Not this one.");
  const { behavior, message } = await second.decision();
  expect([behavior, message]).toEqual([
    "deny",
    expect.stringMatching(/does not cover it[^]*Fine after all[^]*Not this one/),
  ]);
});

test("an approval allows the plan as it is, once, across a daemon that was killed", async () => {
  const { cueloop, planFilePath, offer } = await aGate();
  const first = await offer(PLAN, { agent: "claude-code" });
  await cueloop.killDaemon();
  await first.send("approved");
  expect(await first.decision()).toEqual({ behavior: "allow", updatedInput: { plan: PLAN, planFilePath } });
  expect(await first.thread()).toMatchObject({ title: "Greet", delivered: true });
  expect((await offer()).id).not.toBe(first.id);
});

test("an approval carries the person's edits, summary and comments", async () => {
  const { client, offer } = await aGate();
  const { id, send, decision } = await offer();
  await client.call("session.comment", { id, annotation });
  await client.call("session.setWorkingCopy", { id, workingCopy: REVISED });
  await send("approved", "Be brief.");
  const { plan } = (await decision()).updatedInput;
  expect(plan).toContain(`${REVISED}\n## Notes from the reviewer\n\nBe brief.\n\n`);
  expect(plan).toContain("We need those.");
  expect(plan).not.toContain("Apply this diff");
});

test("requested changes are the refusal, and each plan that follows is the next revision", async () => {
  const { client, offer } = await aGate();
  const first = await offer();
  await client.call("session.comment", { id: first.id, annotation });
  await first.send("changes_requested");
  const { behavior, message } = await first.decision();
  expect([behavior, message]).toEqual(["deny", expect.stringMatching(/We need those[^]*ExitPlanMode again/)]);
  expect(message).not.toContain("submit-revision");

  const unchanged = await offer();
  await unchanged.send("changes_requested");
  await unchanged.ended;
  const revised = await offer(REVISED);
  expect([unchanged, revised]).toMatchObject([2, 3].map((revision) => ({ id: first.id, revision })));
  expect((await offer(REVISED, { session_id: "two" })).id).not.toBe(first.id);
});

test("a verdict given while no hook was waiting answers the same plan, and no other", async () => {
  const { cueloop, request, offer } = await aGate();
  async function approveUnheard() {
    const lost = await offer();
    lost.child.kill("SIGKILL");
    await lost.ended;
    await lost.send("approved");
  }
  await approveUnheard();
  expect(await cueloop.text(["hook", "claude"], { input: request(PLAN) })).toContain('"allow"');
  await approveUnheard();
  expect((await offer(REVISED)).stdout()).toBe("");
});

test("feedback that no hook took goes along with the next refusal", async () => {
  const { client, offer } = await aGate();
  const lost = await offer();
  lost.child.kill("SIGKILL");
  await lost.ended;
  await lost.send("changes_requested", "First words.");
  const next = await offer(REVISED);
  await next.send("changes_requested", "Second words.");
  expect((await next.decision()).message).toMatch(/First words[^]*Second words/);
  expect(await client.call("delivery.pendingForThread", { threadId: next.id })).toEqual([]);
});

test("an answer to one plan that is noticed late does not close the next", async () => {
  const { client, offer } = await aGate();
  const { id, child, ended, thread } = await offer();
  await client.call("session.submitRevision", { id, content: REVISED });
  child.kill("SIGTERM");
  await ended;
  expect(await thread()).toMatchObject({ revision: 2, status: "pending" });
});

test("approving a text that someone else put in the Thread approves nothing", async () => {
  const { client, offer } = await aGate();
  const { id, send, ended } = await offer();
  await client.call("session.submitRevision", { id, content: REVISED });
  await send("approved");
  expect(await ended).toMatchObject(SILENT);
});

test.for([
  ["an approval", ({ recordAnswer }) => recordAnswer("t2", {}), "approved"],
  ["a refusal", ({ recordAnswer }) => recordAnswer("t2", { is_error: true }), "changes_requested"],
  ["Esc", (_gate, hook) => hook.child.kill("SIGTERM"), "changes_requested"],
])(
  "%s in the agent's own dialog closes the Thread, with nothing left to deliver",
  async ([, act, outcome]) => {
    const gate = await aGate();
    const hook = await gate.offer();
    // Neither an earlier plan's answer that is written late, nor another tool's result, is this dialog's.
    gate.recordAnswer("t1", { is_error: outcome === "approved" }, new Date(0));
    gate.record({ type: "tool_result", tool_use_id: "other", is_error: outcome === "approved" });
    act(gate, hook);
    expect(await hook.ended).toMatchObject(SILENT);
    expect(await hook.thread()).toMatchObject({ message: { outcome }, delivered: true });
    expect(await gate.client.call("delivery.pendingForThread", { threadId: hook.id })).toEqual([]);
  },
);

test.for(["closes its dialog", "dies"])("with no transcript, an agent that %s is noticed", async (event) => {
  const { cueloop, offer } = await aGate();
  const agent = spawn("sleep", ["600"]);
  onTestFinished(() => void agent.kill());
  const { pid } = agent;
  fs.mkdirSync(`${cueloop.dir}/.claude/sessions`, { recursive: true });
  const state = (status) =>
    fs.writeFileSync(`${cueloop.dir}/.claude/sessions/${pid}.json`, JSON.stringify({ pid, status }));
  state("waiting");
  const hook = await offer(PLAN, { env: { CLAUDE_PID: String(pid) } });
  if (event === "dies") agent.kill("SIGKILL");
  else state("busy");
  expect(await hook.ended).toMatchObject(SILENT);
  expect((await hook.thread()).message.summary).toContain("stopped waiting");
});

test("deleting the Thread leaves the question to the agent's own dialog", async () => {
  const { client, offer } = await aGate();
  const { id, ended } = await offer();
  await client.call("session.delete", { id });
  expect(await ended).toMatchObject(SILENT);
});

test("bad input or a daemon that cannot start decides nothing, and says why", async () => {
  const { cueloop, request, threads } = await aGate();
  for (const [input, said, env] of [
    ["{", "no hook's input"],
    ["null", "no hook's input"],
    [request(" "), "The plan is empty"],
    [request(undefined), "tool_input.plan"],
    [request(PLAN), "/dev/null", { CUELOOP_HOME: "/dev/null/home" }],
  ]) {
    const ended = await cueloop.run(["hook", "claude"], { input, env });
    expect(ended).toMatchObject({ ...SILENT, stderr: expect.stringContaining(said) });
  }
  expect(
    await cueloop.run(["hook", "claude"], { input: request(PLAN, { tool_name: "Bash" }) }),
  ).toMatchObject(SILENT);
  expect(await threads()).toEqual([]);
});
