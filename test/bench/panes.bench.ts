/** What it costs to watch a hundred agents, and how soon a change is published. */
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import readline from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished, test } from "vitest";
import { aRadar } from "../panes/radar.ts";
import { aHundredPanes, DRAWING, PANES, type Radar } from "./hundred-panes.ts";
import { BARE_NODE, cpuMs, over, report, timeCommands, WARM } from "./measure.ts";

/** Each window holds one sweep of every pane. */
const CPU_WINDOW_MS = 30_000;
const CHANGES = 30;

function watchList({ socketPath }: Radar): AsyncIterator<string> {
  const socket = net.connect(socketPath());
  onTestFinished(() => void socket.destroy());
  socket.write("watch\n");
  return readline.createInterface({ input: socket })[Symbol.asyncIterator]();
}

test.runIf(process.platform === "linux")("the cost of watching", async (context) => {
  const { cueloop, tmux } = await aHundredPanes();
  const [daemon, server] = [await cueloop.daemonPid(), Number(tmux.run("display", "-p", "#{pid}"))];
  await sleep(2000);
  const samples = [];
  const serverBefore = cpuMs(server);
  for (let round = 0; round < 3; round++) {
    const before = cpuMs(daemon);
    await sleep(CPU_WINDOW_MS);
    samples.push(((cpuMs(daemon) - before) / CPU_WINDOW_MS) * 100);
  }
  const serverShare = ((cpuMs(server) - serverBefore) / (3 * CPU_WINDOW_MS)) * 100;
  report(context, {
    work: `Watching ${PANES} agents, ${DRAWING} drawing: daemon and children`,
    samples,
    unit: "% of a core",
    target: 2.5,
    goal: 1,
    detail: `the tmux server, drawing included, ${serverShare.toFixed(1)}%`,
  });

  const run = (...args: string[]) => ({ argv: [...cueloop.argv, "panes", ...args], env: cueloop.env });
  const [bare, json, status] = await timeCommands([BARE_NODE, run("--json"), run("status")], 100);
  report(context, { work: `Warm \`panes --json\`, ${PANES} agents`, ...over(json, bare, "N"), ...WARM });
  report(context, { work: `Warm \`panes status\`, ${PANES} agents`, ...over(status, bare, "N"), ...WARM });
});

for (const { signal, evidence, target } of [
  { signal: false, evidence: "the screen", target: 700 },
  { signal: true, evidence: "the agent's signal", target: 100 },
]) {
  test(`the delay of a change, by ${evidence}`, async (context) => {
    const radar = await aHundredPanes(1);
    const pane = await radar.agent({ signal });
    await radar.reaches(pane, "done");
    const lists = watchList(radar);
    const samples = [];
    for (let change = 0; change < CHANGES; change++) {
      // So that changes fall evenly between two looks.
      await sleep(150 + Math.random() * 800);
      const state = change % 2 === 0 ? "needs-input" : "done";
      if (state === "done") pane.press("Enter");
      else pane.prompt("@shell make");
      for (let seen; seen !== state;) {
        const { items }: { items: { id: string; state: string }[] } = JSON.parse((await lists.next()).value);
        seen = items.find(({ id }) => id === pane.id)?.state;
      }
      // The agent logs the key just before it acts on it.
      samples.push(Date.now() - fs.statSync(path.join(pane.command, "../events.jsonl")).mtimeMs);
    }
    report(context, {
      work: `Publishing a change known by ${evidence}, ${PANES} agents`,
      samples,
      unit: "ms",
      target,
    });
  });
}

test("a still screen", async (context) => {
  const radar = aRadar({ refresh: "50ms" });
  await radar.agent({ signal: true });
  const client = await radar.cueloop.connect();
  const list = () => client.call("pane.list", { tmuxSocket: radar.tmux.socket });
  const { revision } = await list();
  let events = 0;
  await client.subscribe(() => events++, { live: ["panes.changed"] });
  const looks = new Set<string>();
  while (looks.add((await list()).observed_at).size <= 100) await sleep(10);
  const samples = [events + (await list()).revision - revision];
  report(context, { work: "Notices in 100 looks at a still screen", samples, unit: "", target: 0 });
});
