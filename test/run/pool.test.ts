import fs from "node:fs";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { isAlive } from "../support/cueloop.ts";
import { aRunner } from "./runner.ts";

test("fresh Turns share a process and nothing else, and it is reset ahead of need", async () => {
  const { turn, pids, states } = aRunner();
  const first = await turn(["@count"]);
  await expect.poll(async () => (await states()).join()).toBe("spare,inactive");
  const second = await turn(["@count"]);
  expect([first.result, second.result, pids().length]).toEqual(["1", "1", 1]);
  expect(second.session_id).not.toBe(first.session_id);
});

test("a process that dies at its start, beside another of its kind, is started once more", async () => {
  const { turn, pids, fake } = aRunner({ FAKE_AGENT_QUIRKS: "migrating" });
  const results = await Promise.all(["one", "two"].map((word) => turn([`@stall 1\n@say ${word}`])));
  expect(results).toMatchObject([
    { code: 0, result: "one" },
    { code: 0, result: "two" },
  ]);
  expect([pids().length, fake.recorded("prompt").length]).toEqual([3, 2]);
});

test("a prompt that killed its agent is not sent again, whatever runs beside it", async () => {
  const { begin, turn, fake } = aRunner();
  await begin(["@work"]);
  expect(await turn(["@exit 3"])).toMatchObject({ code: 1, completion_reason: "exited" });
  expect(fake.recorded("prompt")).toEqual(["@work", "@exit 3"]);
});

test("a process that has left work running is not handed on", async () => {
  const { turn, pids } = aRunner();
  await turn(["@background"]);
  await expect.poll(() => pids().filter(isAlive)).toEqual([]);
});

test("a Turn has its caller's environment and folder, less what marks a nested agent", async () => {
  const { turn, pids, dir } = aRunner();
  const [elsewhere, link] = [tempDir(), `${dir}/link`];
  fs.symlinkSync(elsewhere, link);
  const ask = async (name, options) => (await turn([`@env ${name}`], options)).result;
  expect(await ask("SECRET", { env: { SECRET: "first" } })).toBe("first");
  expect(await ask("SECRET")).toBe("unset");
  expect(await ask("CLAUDECODE", { env: { CLAUDECODE: "1", TMUX_PANE: "%3", SHLVL: "4" } })).toBe("unset");
  const ofOthers = { CODEX_THREAD_ID: "t", CLAUDE_CODE_MESSAGING_TOKEN: "m" };
  for (const name of Object.keys(ofOthers)) expect(await ask(name, { env: ofOthers })).toBe("unset");
  expect(await ask("PWD", { cwd: elsewhere })).toBe(elsewhere);
  expect((await turn(["--cwd", link, "@env PWD"])).result).toBe(elsewhere);
  expect(pids()).toHaveLength(3);
});

test("one conversation takes its Turns in order, by whatever name, while fresh ones run beside it", async () => {
  const { begin, submit, turn, fake } = aRunner();
  const id = "11111111-1111-4111-8111-111111111111";
  const first = await begin(["--session-id", id, "@work"]);
  const queued = [];
  for (const names of [{ resume: id }, { continue: true }])
    queued.push(await submit({ prompt: "@count", ...names }));
  expect((await turn(["@say beside"])).result).toBe("beside");
  expect(fake.recorded("prompt")).toEqual(["@work", "@say beside"]);
  fake.release();
  expect((await first.ended).code).toBe(0);
  expect(await Promise.all(queued.map(({ result }) => result()))).toMatchObject([
    { text: "2", sessionId: id },
    { text: "3", sessionId: id },
  ]);
  expect(await turn(["--session-id", id, "x"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("exists"),
  });
});

test("past the parallel limit a Turn waits, past the queue's it is refused, and one whose caller left is dropped", async () => {
  const { begin, submit, turn, fake } = aRunner({
    OCP_DAEMON_MAX_PARALLEL: "1",
    CUELOOP_RUN_MAX_PENDING: "3",
  });
  const first = await begin(["@work"]);
  const [left, stayed] = [await submit({ prompt: "dropped" }), await submit({ prompt: "@say kept" })];
  expect((await stayed.read()).events).toEqual([{ type: "phase", phase: "queued" }]);
  expect(await turn(["x"])).toMatchObject({ code: 1, stderr: expect.stringContaining("run.max_pending") });
  left.client.close();
  await stayed.client.call("daemon.ping", {});
  fake.release();
  expect([(await first.ended).code, (await stayed.result()).text]).toEqual([0, "kept"]);
  expect([fake.recorded("prompt"), fake.recorded("started").length]).toEqual([["@work", "@say kept"], 1]);
});

test("an idle process makes room, and with none idle the error names the setting", async () => {
  const { begin, turn, pids } = aRunner({ OCP_MAX_DAEMONS: "1" });
  await turn(["x"], { cwd: tempDir() });
  await begin(["@work"]);
  expect(pids().map(isAlive)).toEqual([false, true]);
  expect(await turn(["x"])).toMatchObject({ code: 1, stderr: expect.stringContaining("run.max_agents") });
});

test("an unused process is ended, but never during a Turn, and its conversation goes on later", async () => {
  const { turn, pids, states } = aRunner({ CUELOOP_RUN_IDLE: "300ms" });
  expect(await turn(["@stall 1\n@count"])).toMatchObject({ result: "1" });
  await expect.poll(() => pids().filter(isAlive)).toEqual([]);
  expect(await states()).toEqual(["inactive"]);
  expect(await turn(["--continue", "@count"])).toMatchObject({ result: "2" });
});

test.each([
  ["SIGINT", 130],
  ["SIGKILL", null],
])("a caller ended by %s has its Turn interrupted, and the next one works", async (signal, code) => {
  const { begin, turn, fake } = aRunner();
  const { child, ended, id } = await begin(["@work"]);
  child.kill(signal);
  expect((await ended).code).toBe(code);
  expect(await turn(["--resume", id, "@count"])).toMatchObject({ result: "2" });
  expect(fake.recorded("interrupted")).toEqual(["@work"]);
});

test.each(["SIGKILL", "SIGTERM"])(
  "after %s to the daemon nothing lives on, and the id was saved",
  async (signal) => {
    const { begin, turn, killDaemon, pids, fake } = aRunner({ FAKE_AGENT_QUIRKS: "stubborn" });
    const { ended, id, stdout } = await begin(["@child\n@tool ls\n@work"]);
    await expect.poll(stdout).toContain("tool_result");
    await killDaemon(signal);
    expect((await ended).code).toBe(1);
    const started = [...pids(), ...fake.recorded("child").map(Number)];
    expect(started).toHaveLength(2);
    await expect.poll(() => started.filter(isAlive)).toEqual([]);
    expect(await turn(["--continue", "@count"])).toMatchObject({ result: "2", session_id: id });
  },
);

test("run stop ends a Turn with its process", async () => {
  const { begin, run, pids, states } = aRunner();
  const { id, ended } = await begin(["@work"]);
  expect(await states()).toEqual(["active"]);
  expect((await run(["run", "stop", id])).code).toBe(0);
  expect([pids().filter(isAlive), (await ended).code, await states()]).toEqual([[], 1, ["inactive"]]);
});
