/** `cueloop agents`, on each host. */
import path from "node:path";
import { aRepo } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aStandIn } from "../loop/stand-in.ts";
import { aRunner } from "../run/runner.ts";
import { aCueloop } from "../support/cueloop.ts";
import { aRadar } from "./radar.ts";

const CONVERSATION = "0199aaaa-bbbb-4ccc-8ddd-eeeeffff0000";
const agentsOf = async (cueloop) => (await cueloop.json(["agents", "--json"])).agents;

test("an agent in tmux is listed, driven and jumped to, under an id that outlasts the daemon", async () => {
  const radar = aRadar();
  const { cueloop, tmux } = radar;
  const [first, second] = [await radar.agent(), await radar.agent()];
  tmux.run("rename-window", "-t", second.id, "api");
  const listed = (await agentsOf(cueloop)).find(({ name }) => name === "api");
  expect(listed).toEqual({
    id: expect.stringMatching(/^tmux-[\da-f]{8}$/),
    kind: "claude-code",
    name: "api",
    state: "done",
    reason: "no-turn-yet",
    cwd: "/",
    host: "tmux",
    machine: "local",
    pid: Number(second.recorded("started")[0]),
  });
  expect(await cueloop.text(["agents"])).toMatch(
    new RegExp(`^${listed.id} +done +idle +claude-code +api +/$`, "m"),
  );

  await cueloop.text(["agents", "send", "api", "@shell make"]);
  await cueloop.text(["daemon", "stop"]);
  expect(await cueloop.json(["agents", "wait", listed.id, "--for", "needs-input", "--json"])).toEqual({
    id: listed.id,
    state: "needs-input",
    timedOut: false,
  });
  expect(await cueloop.run(["agents", "send", second.id, "yes"])).toMatchObject({ code: 4 });
  expect([first.recorded("prompt"), second.recorded("prompt")]).toEqual([[], ["@shell make"]]);
  const { text } = await (await cueloop.connect()).call("agent.screen", { agent: "api" });
  expect(text).toContain("make");

  const terminal = await radar.attach(first);
  await cueloop.text(["agents", "focus", "api"]);
  expect(terminal.showing()).toBe(second.id);

  expect(await cueloop.run(["agents", "wait", "api", "--for", "done", "--timeout", "100ms"])).toMatchObject({
    code: 124,
  });
  const waiting = cueloop.start(["agents", "wait", "api", "--for", "done"]);
  await expect.poll(() => waiting.stderr()).toContain("Still waiting");
  tmux.run("kill-pane", "-t", second.id);
  expect(await waiting.ended).toMatchObject({ code: 1, stderr: expect.stringContaining("has gone") });
});

test("a name that fits two agents or none is refused, and nothing is typed", async () => {
  const radar = aRadar();
  const both = [await radar.agent(), await radar.agent()];
  const errorOf = async (name) => {
    const { code, stderr } = await radar.cueloop.run(["agents", "send", name, "hello"]);
    return `${code} ${stderr}`;
  };
  expect(await errorOf("claude")).toMatch(/^1 .*fits 2 agents[^]*tmux-\w+, tmux-\w+/);
  expect(await errorOf("%999")).toMatch(/^1 .*No agent is known as "%999"/);
  expect(await errorOf("self")).toMatch(/^1 .*does not run under an agent/);
  expect(await errorOf("")).toMatch(/^2 .*empty/);
  expect(both.flatMap((agent) => agent.recorded("prompt"))).toEqual([]);
});

test("a conversation of cueloop run takes a prompt in its own process, and cannot be jumped to", async () => {
  const runner = aRunner();
  await runner.turn(["--session-id", CONVERSATION, "one"]);
  await runner.text(["agents", "wait", CONVERSATION, "--for", "done"]);
  const [agent] = await agentsOf(runner);
  expect(agent).toMatchObject({
    host: "run",
    name: CONVERSATION,
    reason: "turn-ended",
    pid: runner.pids()[0],
  });

  await runner.text(["agents", "send", agent.id, "@shell make"]);
  expect(await runner.text(["agents", "wait", agent.id])).toBe("needs-input");
  expect(await agentsOf(runner)).toMatchObject([{ id: agent.id, reason: "permission" }]);
  expect(await runner.run(["agents", "send", agent.id, "yes"])).toMatchObject({ code: 4 });
  expect([runner.fake.recorded("prompt"), runner.pids()]).toEqual([["one", "@shell make"], [agent.pid]]);
  expect(await runner.run(["agents", "focus", agent.id])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`cueloop run attach ${CONVERSATION}`),
  });
});

test("a fresh Turn's agent has exited once its process is a spare, and the next Turn is another agent", async () => {
  const runner = aRunner();
  await runner.turn(["one"]);
  await runner.turn(["two"]);
  await expect.poll(() => agentsOf(runner)).toMatchObject([{ reason: "exited" }, { reason: "exited" }]);
  const [first, second] = await agentsOf(runner);
  expect(first.id).not.toBe(second.id);
  const { stdout } = await runner.run(["agents", "send", first.id, "three", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({
    type: "refused",
    reason: "gone",
    message: expect.stringContaining(`cueloop run --resume ${first.name}`),
  });

  await runner.turn(["--resume", first.name, "three"]);
  expect((await agentsOf(runner)).filter(({ name }) => name === first.name)).toHaveLength(1);
  await runner.text(["run", "stop", first.name]);
  expect(await runner.text(["agents", "wait", first.name])).toBe("done");
});

test("an agent outside tmux is listed once it opens a Thread, is self to its commands, and takes no typing", async () => {
  const cueloop = aCueloop();
  const repo = aRepo({ "a.ts": "1\n" });
  repo.write({ "a.ts": "2\n" });
  const agent = await aStandIn("claude", cueloop.env);
  await agent.start();
  await agent.run([...cueloop.argv, "diff", "--no-tui"], { cwd: repo.dir });
  await cueloop.text(["daemon", "stop"]);
  const [listed] = await agentsOf(cueloop);
  expect(listed).toMatchObject({ host: "process", kind: "claude-code", state: "running", reason: null });
  const { items } = await (await cueloop.connect()).call("inbox.list", { types: ["agent"], all: true });
  expect(items).toMatchObject([{ type: "agent", agent: listed }]);
  const own = await agent.run([...cueloop.argv, "agents", "wait", "self", "--for", "running", "--json"]);
  expect(JSON.parse(own).id).toBe(listed.id);

  const waiting = cueloop.text(["agents", "wait", path.basename(repo.dir)]);
  expect(await cueloop.run(["agents", "send", listed.id, "hello"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("cannot type into an agent that was started plainly in a terminal"),
  });
  await agent.finish();
  expect(await waiting).toBe("done");
});
