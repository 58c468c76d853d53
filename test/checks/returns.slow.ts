/** A failed check goes back to a fake agent, which obeys the directives in the check's output. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tempDir } from "@cueloop/testkit";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { aThreadAt } from "../loop/loop.ts";
import { aRemoteAgent } from "../machines/remote-agent.ts";
import { aRadar } from "../panes/radar.ts";
import { RELEASES } from "../release/releases.ts";
import { aCueloop } from "../support/cueloop.ts";
import { aMachine } from "../support/machine.ts";
import { aChangedRepo, aCheckedRepo, aLatch, aLog, checkToml, configure } from "./checks.ts";

const RETURNS = 'on_failure = "return"';
const UNDER_AGENT = { CLAUDECODE: "1" };
const PASSED = { checks: { results: [{ status: "passed" }], returns: 0 } };

/** The check passes once cache.ts has `mended`. Until then it prints `advice`. `before` runs first. */
async function aCheckedLoop({ advice = "@edit cache.ts null mended", before = ":", env = {} } = {}) {
  const [notices, script] = [aLog(), `${tempDir()}/check`];
  fs.writeFileSync(script, `${before}\ngrep -q mended cache.ts || { printf '${advice}\\n'; exit 1; }\n`);
  const repo = aChangedRepo();
  const notify = `[notifications]\nvia = []\ncommand = 'cat ${repo.dir}/cache.ts | tail -1 >> ${notices.file}'\n`;
  const radar = aRadar({ config: notify + checkToml("tests", `sh ${script}`, RETURNS), env });
  const { cueloop } = radar;
  const agent = await radar.agent({ cwd: repo.dir, signal: true });
  const id = await cueloop.text(["diff", "--no-tui", "--pane", agent.id], { cwd: repo.dir });
  const client = await cueloop.connect();
  const needsPerson = async () => {
    const { items } = await client.call("inbox.list", {
      tmuxSocket: radar.tmux.socket,
      types: ["pane", "thread"],
    });
    return items.map(({ type }) => type);
  };
  const reports = () => agent.recorded("prompt").filter((prompt) => prompt.startsWith("Automatic check"));
  return { cueloop, repo, agent, notices, needsPerson, reports, ...aThreadAt(radar, id) };
}

test("a failure goes back, the agent mends it, and the person first hears of a round that passes", async () => {
  const latch = aLatch();
  const { cueloop, agent, id, notices, needsPerson, reports, reaches } = await aCheckedLoop({
    advice: "@work\\n@edit cache.ts null mended",
    before: `grep -q mended cache.ts && ${latch.wait}`,
  });
  await reaches({ checks: { withAgent: "returned", returns: 1 }, status: "pending", message: null });
  expect(await needsPerson()).toEqual([]);
  agent.release();
  await reaches({ checks: { withAgent: "checking", results: [{ status: "running" }] } });
  expect([await needsPerson(), notices.lines()]).toEqual([[], []]);

  latch.open();
  await reaches(PASSED);
  await expect.poll(notices.lines).toEqual(["return mended;"]);
  expect(await needsPerson()).toContain("thread");
  expect(reports()).toEqual([expect.stringContaining("It is no verdict")]);
  const { history } = await cueloop.json(["session", "get", id]);
  expect(history.entries.map(({ type }) => type)).toEqual(["revision"]);
});

test.each([
  ["changes something", "@run echo more >> cache.ts"],
  ["changes nothing", "@say Not mine."],
])("a check that never passes stops after two returns, when the agent %s", async (_, advice) => {
  const { notices, needsPerson, reports, reaches, requestChanges } = await aCheckedLoop({ advice });
  await expect.poll(notices.lines, { timeout: 40_000 }).toHaveLength(1);
  await reaches({ checks: { results: [{ status: "failed" }], returns: 2 }, message: null });
  expect(await needsPerson()).toContain("thread");
  expect(reports()).toEqual([expect.stringContaining("return 1 of"), expect.stringContaining("return 2 of")]);

  await requestChanges("@run echo again >> cache.ts");
  await expect.poll(() => reports().at(2), { timeout: 40_000 }).toContain("return 1 of");
});

test("the daemon is killed in each run, and while the agent works: it still stops after two returns", async () => {
  const runs = aLog();
  // Every other run hangs until its daemon is killed.
  const before = `echo >> ${runs.file}; [ $(($(wc -l < ${runs.file}) % 2)) = 0 ] || sleep 600`;
  const loop = await aCheckedLoop({ advice: "@work\\n@run echo more >> cache.ts", before });
  const { cueloop, agent, reports, reaches, notices } = loop;
  for (const returns of [1, 2]) {
    await expect.poll(runs.lines).toHaveLength(2 * returns - 1);
    await cueloop.killDaemon();
    await reaches({ checks: { returns, withAgent: "returned" } });
    await expect.poll(reports).toHaveLength(returns);
    await cueloop.killDaemon();
    agent.release();
    await loop.summary();
  }
  await expect.poll(runs.lines).toHaveLength(5);
  await cueloop.killDaemon();
  await reaches({ checks: { results: [{ status: "failed" }], returns: 2 } });
  await expect.poll(notices.lines).toHaveLength(1);
  await cueloop.killDaemon();
  expect((await loop.summary()).checks.withAgent).toBeUndefined();
  expect([reports().length, runs.lines().length]).toEqual([2, 6]);
}, 120_000);

/** A `tmux` in front of the real one kills the daemon at the paste, which is step 1, or at the Enter. */
function crashingTmux(when: "before" | "after", step: number) {
  const dir = tempDir();
  const tmux = execFileSync("sh", ["-c", "command -v tmux"], { encoding: "utf8" }).trim();
  const script = `#!/bin/sh
    case "$*" in *paste-buffer*cueloop*|*cueloop*paste-buffer*) ;; *) exec ${tmux} "$@" ;; esac
    echo >>${dir}/steps
    [ "$(wc -l <${dir}/steps)" -eq ${step} ] || exec ${tmux} "$@"
    ${when === "after" ? `${tmux} "$@"` : ":"}; kill -9 $PPID; touch ${dir}/crashed`;
  fs.writeFileSync(`${dir}/tmux`, script, { mode: 0o755 });
  const crashed = () => expect.poll(() => fs.existsSync(`${dir}/crashed`)).toBe(true);
  return { env: { PATH: `${dir}:${process.env.PATH}` }, crashed };
}

test.each([
  ["after", "the paste", 1],
  ["before", "the Enter", 2],
  ["after", "the Enter", 2],
])("the daemon is killed %s %s: the failure arrives once, and is mended", async (when, _, step) => {
  const { env, crashed } = crashingTmux(when, step);
  const { reports, reaches } = await aCheckedLoop({ env });
  await crashed();
  await reaches(PASSED);
  expect(reports()).toHaveLength(1);
});

test("the daemon is killed before the paste: nothing is typed, and the round goes to the person", async () => {
  const { env, crashed } = crashingTmux("before", 1);
  const { reports, needsPerson } = await aCheckedLoop({ env });
  await crashed();
  await expect.poll(needsPerson).toContain("thread");
  expect(reports()).toEqual([]);
});

test("a failure that waits for a busy agent outlives the daemon, and is dropped once that turn mends it", async () => {
  const latch = aLatch();
  const { cueloop, agent, reports, reaches } = await aCheckedLoop({ before: latch.wait });
  agent.prompt("@work @edit cache.ts null mended");
  await agent.shows("esc to interrupt");
  latch.open();
  await reaches({ checks: { withAgent: "returned", returns: 0 } });
  await cueloop.killDaemon();
  await reaches({ checks: { withAgent: "returned" } });
  agent.release();
  await reaches(PASSED);
  expect(reports()).toEqual([]);
});

test("the round goes to the person when its agent leaves with the failure", async () => {
  const { needsPerson, notices } = await aCheckedLoop({ advice: "@stall 1 @exit 0" });
  await expect.poll(needsPerson).toContain("thread");
  await expect.poll(notices.lines).toHaveLength(1);
});

test("an agent in --wait gets each failure once, through a crash, and a released client sees no verdict", async () => {
  const latch = aLatch();
  const { cueloop, repo } = aCheckedRepo(checkToml("tests", `${latch.wait}; grep mended cache.ts`, RETURNS));
  const asAgent = { cwd: repo.dir, env: UNDER_AGENT };
  const first = cueloop.start(["diff", "--wait", "--json"], asAgent);
  await expect.poll(first.stderr).toContain("Waiting for a verdict");
  await cueloop.killDaemon();
  latch.open();
  const { code, stdout } = await first.ended;
  const { id, status, checkReport } = JSON.parse(stdout);
  expect([code, status, checkReport.text]).toEqual([1, "pending", expect.stringContaining("return 1 of")]);

  await cueloop.killDaemon();
  expect(await cueloop.run(["wait", id], asAgent)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("return 2 of"),
  });
  for (const { library } of RELEASES) {
    const released = await library.DaemonClient.connect({ home: cueloop.paths.home });
    onTestFinished(() => released.close());
    expect(await released.wait(id, { timeoutMs: 0 })).toEqual({ type: "timed-out" });
    expect(await released.call("session.get", { id, view: "discussion" })).toMatchObject({
      message: null,
      revision: 1,
    });
  }

  repo.write({ "cache.ts": "mended\n" });
  const last = cueloop.start(["wait", id], asAgent);
  await aThreadAt({ cueloop }, id).reaches({ ...PASSED, awaited: true });
  await cueloop.text(["session", "send-message", id, "--outcome", "approved"]);
  expect(await last.ended).toMatchObject({ code: 0 });
});

test("an agent in wait_for_verdict gets the failure", async () => {
  const { cueloop, repo } = aCheckedRepo(checkToml("tests", "echo broken; false", RETURNS));
  const [command, ...args] = [...cueloop.argv, "mcp"];
  const mcp = new Client({ name: "test", version: "1" });
  await mcp.connect(
    new StdioClientTransport({ command, args, env: { ...cueloop.env, ...UNDER_AGENT }, cwd: repo.dir }),
  );
  onTestFinished(() => mcp.close());
  const text = async (name, input) => (await mcp.callTool({ name, arguments: input })).content[0].text;
  const { id } = JSON.parse(await text("open_review", {}));
  expect(await text("wait_for_verdict", { id })).toMatch(/no verdict.*broken.*call wait_for_verdict/s);
});

test("a round that passed while its agent was at work is announced when that agent waits", async () => {
  const latch = aLatch();
  const { cueloop, repo, agent, id, notices, reaches } = await aCheckedLoop({ before: latch.wait });
  agent.prompt("@work");
  await agent.shows("esc to interrupt");
  repo.write({ "cache.ts": "mended\n" });
  await cueloop.text(["diff", "--no-tui", "--pane", agent.id], { cwd: repo.dir });
  latch.open();
  await reaches(PASSED);
  expect(notices.lines()).toEqual([]);
  cueloop.start(["wait", id], { env: UNDER_AGENT });
  await expect.poll(notices.lines).toEqual(["mended"]);
});

test("the person hears of an agent on another machine only once its round passes", async () => {
  const [here, box, notices, latch] = [aCueloop(), aMachine("box"), aLog(), aLatch()];
  configure(here, `[notifications]\nvia = []\ncommand = 'echo "$CUELOOP_NOTIFY_TITLE" >> ${notices.file}'\n`);
  await aRemoteAgent(box, { "cache.ts": "return undefined;\n" });
  const fails = `printf '@%s\\n' 'stall 2' 'edit cache.ts null mended'; false`;
  configure(
    box.cueloop,
    checkToml("tests", `if grep -q mended cache.ts; then ${latch.wait}; else ${fails}; fi`, RETURNS),
  );
  await box.addTo(here);
  const [{ id: agentId }] = (await here.json(["agents", "--json"])).agents;
  await here.text(["agents", "send", agentId, "@stall 2\n@edit cache.ts undefined null"]);
  await expect.poll(notices.lines).toHaveLength(1);

  const { reaches } = aThreadAt({ cueloop: here }, await here.text(["diff", "--by", agentId, "--no-tui"]));
  await reaches({ checks: { returns: 1, withAgent: "checking", results: [{ status: "running" }] } });
  const client = await here.connect();
  const listed = async () =>
    (await client.call("inbox.list", { types: ["pane", "thread"], machines: true })).items;
  await expect.poll(listed).toEqual([]);
  expect(notices.lines()).toHaveLength(1);
  latch.open();
  await reaches(PASSED);
  await expect.poll(notices.lines).toHaveLength(2);
});
