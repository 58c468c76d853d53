import { spawn } from "node:child_process";
import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { PLAN, workspace } from "./history.ts";
import { BARE_NODE, over, report, timeCommands, WARM } from "./measure.ts";

test("a command, warm and cold", async (context) => {
  const { argv, env, text } = aCueloop();
  const id = await text(["plan", "-", "--no-tui"], { input: PLAN });
  const get = { argv: [...argv, "session", "get", id], env };

  const [node, warm] = await timeCommands([BARE_NODE, get], 100);
  report(context, { work: "Warm `session get`", ...over(warm, node, "N"), ...WARM });

  const [nodeAgain, cold] = await timeCommands([BARE_NODE, { ...get, before: [...argv, "daemon", "stop"] }]);
  const work = "First command, no daemon running";
  report(context, { work, ...over(cold, nodeAgain, "N"), target: 5, goal: 3 });
});

test("a hook", async (context) => {
  const { argv, env, paths } = aCueloop();
  const agent = spawn("cat", { argv0: "claude" });
  onTestFinished(() => void agent.kill());
  const input = JSON.stringify({ hook_event_name: "Stop", session_id: "one" });
  const hook = { argv: [...argv, "hook", "claude", "--parent", String(agent.pid)], env, input };

  const [node, ours] = await timeCommands([BARE_NODE, hook], 100);
  expect(fs.readFileSync(`${paths.home}/agents/${agent.pid}.json`, "utf8")).toContain('"done"');
  report(context, { work: "A hook that reports the end of a turn", ...over(ours, node, "N"), ...WARM });
});

test("a verdict", async (context) => {
  const { connect } = aCueloop();
  const [reviewer, agent] = [await connect(), await connect()];
  const [times, node]: [number[], number[]] = [[], []];
  for (let round = 0; round < 100; round++) {
    if (round % 20 === 0) node.push(...(await timeCommands([BARE_NODE], 8))[0]);
    const artifact = { type: "plan", content: PLAN } as const;
    const { id } = await reviewer.call("session.create", { workspace, artifact, view: "summary" });
    const waiting = agent.wait(id);
    while (!(await reviewer.call("session.get", { id, view: "summary" })).awaited);
    const start = performance.now();
    const sent = reviewer.call("session.sendMessage", {
      id,
      outcome: "approved",
      summary: `${round}`,
      view: "summary",
    });
    await waiting;
    times.push(performance.now() - start);
    await sent;
  }
  report(context, {
    work: "Verdict to a waiting client, synced",
    ...over(times, node, "N"),
    target: 0.15,
    goal: 0.05,
  });
});
