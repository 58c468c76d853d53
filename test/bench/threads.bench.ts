/** That cost follows the change, and not the length of the history. */
import { execFileSync, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { aCueloop, type Cueloop } from "../support/cueloop.ts";
import { fillHome, PLAN } from "./history.ts";
import { aHundredPanes } from "./hundred-panes.ts";
import { over, report, timeCommands, timeScreen } from "./measure.ts";

test("a long history", async (context) => {
  const { cueloop: full } = await aHundredPanes();
  await full.text(["daemon", "stop"]);
  await fillHome(full);

  await full.text(["panes", "status"]);
  const { node, paint } = timeScreen({
    argv: full.argv,
    env: full.env,
    rounds: 20,
    keys: [],
  });
  report(context, {
    work: "Inbox painted, 10,000 Threads and 100 Panes",
    ...over(paint, node, "N"),
    target: 8,
    goal: 4,
  });
});

test("a first command after a long history", async (context) => {
  const [full, none] = [aCueloop(), aCueloop()];
  await fillHome(full);
  const cold = async ({ argv, env, text }: Cueloop) => {
    const id = await text(["plan", "-", "--no-tui"], { input: PLAN });
    const before = [...argv, "daemon", "stop"];
    return {
      read: { argv: [...argv, "session", "get", id], env, before },
      // The same text again would find its Thread, and store nothing.
      open: {
        argv: [...argv, "plan", "-", "--no-tui"],
        input: "# Plan {round}\n\nDo it anew.\n",
        env,
        before,
      },
    };
  };
  const [many, few] = [await cold(full), await cold(none)];
  for (const [name, verb] of [
    ["session get", "read"],
    ["plan", "open"],
  ] as const) {
    const [slow, quick] = await timeCommands([many[verb], few[verb]], 30);
    report(context, {
      work: `First \`${name}\` with 10,000 Threads, over none`,
      ...over(slow, quick, "x"),
      target: 1.3,
      goal: 1,
    });
  }
  expect((await none.json(["session", "list", "--view", "summary"])).length).toBeGreaterThan(30);
});

test("an idle daemon", async (context) => {
  const { text, daemonPid } = aCueloop();
  const idle = spawn(process.execPath, ["-e", "setInterval(() => {}, 1e6)"], { env: {} });
  onTestFinished(() => void idle.kill());
  for (let start = 0; start < 3; start++) await text(["daemon", "restart"]);
  await text(["plan", "-", "--no-tui"], { input: PLAN });
  await sleep(3000);
  const megabytes = (pid?: number) => Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024;
  const [ours, bare] = [megabytes(await daemonPid()), megabytes(idle.pid)];
  const detail = `${ours.toFixed(0)} MB against ${bare.toFixed(0)} MB`;
  report(context, {
    work: "Idle daemon's memory, over an idle Node",
    samples: [ours / bare],
    unit: "x",
    target: 1.75,
    goal: 1.3,
    detail,
  });
});
