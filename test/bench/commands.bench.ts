import fs from "node:fs";
import { expect, test } from "vitest";
import { aStandIn } from "../loop/stand-in.ts";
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
  report(context, { work, ...over(cold, nodeAgain, "N"), target: 7.5, goal: 3 });
});

test("a status hook, as setup installs it", async (context) => {
  const { env, paths, text, connect } = aCueloop();
  await text(["setup", "codex"]);
  await connect();
  const { command } = JSON.parse(fs.readFileSync(`${env.HOME}/.codex/hooks.json`, "utf8")).hooks.Stop[0]
    .hooks[0];
  const input = JSON.stringify({ hook_event_name: "Stop", session_id: "one" });

  const [node, ours] = await timeCommands([BARE_NODE, { argv: ["sh", "-c", command], env, input }], 100);
  report(context, { work: "A status hook, as `setup` installs it", ...over(ours, node, "N"), target: 0.3 });

  const agent = await aStandIn("codex", env);
  await agent.run(["sh", "-c", command], { input });
  await expect.poll(() => fs.existsSync(`${paths.home}/agents/${agent.child.pid}.json`)).toBe(true);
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
