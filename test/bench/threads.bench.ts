/** That cost follows the change, and not the size of a diff or the length of the history. */
import { execFileSync, spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { DaemonCore } from "@cueloop/daemon";
import { captureDiff } from "@cueloop/git";
import { realDisk } from "@cueloop/store";
import { onTestFinished, test } from "vitest";
import { aCueloop, type Cueloop } from "../support/cueloop.ts";
import { aHundredPanes } from "./hundred-panes.ts";
import { aLargeChange } from "./large-diff.ts";
import { BARE_NODE, over, report, timeCalls, timeCommands, timeScreen } from "./measure.ts";

const THREADS = 10_000;
const PLAN = "# Plan\n\nDo it.\n";
const workspace = { repoRoot: "/repo", branch: "main" };

/** Every tenth is left pending. Nothing is synced, which only shortens the set-up. */
async function fillHome({ paths }: Cueloop): Promise<void> {
  const core = new DaemonCore({ home: paths.home, disk: { ...realDisk, sync() {} } });
  for (let each = 0; each < THREADS; each++) {
    const artifact = { type: "plan", content: `# Plan ${each}\n\nDo it.\n` } as const;
    const source = { kind: "file", path: `/repo/plans/${each}.md` } as const;
    const { id } = await core.call("session.open", { workspace, artifact, source, view: "summary" });
    if (each % 10 > 0) await core.call("session.sendMessage", { id, outcome: "approved", view: "summary" });
  }
  core.close();
}

test("a long history", async (context) => {
  const { cueloop: full } = await aHundredPanes();
  await full.text(["daemon", "stop"]);
  await fillHome(full);

  await full.text(["panes", "status"]);
  const env = { ...full.env, TERM: "xterm-256color" };
  const { node, paint } = timeScreen({
    argv: full.argv,
    env,
    size: { cols: 160, rows: 50 },
    rounds: 20,
    keys: [],
  });
  report(context, {
    work: "Inbox painted, 10,000 Threads and 100 Panes",
    ...over(paint, node, "N"),
    target: 8,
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
      open: { argv: [...argv, "plan", "-", "--no-tui"], input: PLAN, env, before },
    };
  };
  const [many, few] = [await cold(full), await cold(none)];
  for (const [name, verb] of [
    ["session get", "read"],
    ["plan", "open"],
  ] as const) {
    const [slow, quick] = await timeCommands([many[verb], few[verb]], 20);
    report(context, {
      work: `First \`${name}\` with 10,000 Threads, over none`,
      ...over(slow, quick, "x"),
      target: 1.3,
    });
  }
});

test("a large diff", async (context) => {
  const { dir } = aLargeChange();
  const { argv, env, text, connect } = aCueloop();
  const plan = await text(["plan", "-", "--no-tui"], { input: PLAN });
  const [git, ours] = await timeCommands(
    [
      { argv: ["git", "diff", "HEAD"], env, cwd: dir },
      { argv: [...argv, "diff", "--no-tui"], env, cwd: dir },
    ],
    15,
  );

  const capture = await timeCalls(15, () => captureDiff(dir, { staged: false, base: false, paths: [] }));
  report(context, {
    work: "Capturing that diff, over `git diff HEAD`",
    ...over(capture, git, "x"),
    target: 4,
  });
  report(context, { work: "All of `cueloop diff --no-tui` on it, over the same", ...over(ours, git, "x") });

  const diff = await text(["diff", "--no-tui"], { cwd: dir });
  const client = await connect();
  const comment = (id: string, path: string) => (round: number) => {
    const annotation = { id: `a_${round}`, body: "Why?", location: { path, side: "new", line: 3 } } as const;
    return client.call("session.comment", { id, annotation, view: "summary" });
  };
  const [onDiff, onPlan]: [number[], number[]] = [[], []];
  for (let round = 0; round < 60; round++) {
    onDiff.push(
      ...(await timeCalls(1, () => comment(diff, `src/part${round % 10}/group${round}.ts`)(round))),
    );
    onPlan.push(...(await timeCalls(1, () => comment(plan, "")(round))));
  }
  report(context, {
    work: "A comment on it, over one on a short plan",
    ...over(onDiff, onPlan, "x"),
    target: 2,
  });
});

test("a verdict", async (context) => {
  const { connect } = aCueloop();
  const [reviewer, agent] = [await connect(), await connect()];
  const times = [];
  for (let round = 0; round < 60; round++) {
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
  const [node] = await timeCommands([BARE_NODE]);
  report(context, { work: "Verdict to a waiting client, synced", ...over(times, node, "N"), target: 0.15 });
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
    target: 1.6,
    detail,
  });
});
