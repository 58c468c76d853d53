/** What a person or a script waits for, through the built program, at one, ten and a hundred times the usual size. */
import { setTimeout as sleep } from "node:timers/promises";
import { aRepo } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aRadar } from "../panes/radar.ts";
import { aCueloop, type Cueloop } from "../support/cueloop.ts";
import { fillHome, PLAN, workspace } from "./history.ts";
import { openResting } from "./hundred-panes.ts";
import { aLargeChange } from "./large-diff.ts";
import { cpuMs, type Curve, median, report, SCALES, timeCalls, timeScreen } from "./measure.ts";

const CALLS = 21;
const UP_AND_DOWN = Array.from("jk".repeat(20));
const WATCH_MS = 10_000;
const view = "summary";

/** By the name of the work: what its job needs, and the times that it took. */
type Measured = Record<string, [needs: Curve["needs"], ms: number[]]>;

const aPlan = (lines: number, round = 0) =>
  Array.from(
    { length: lines / 6 },
    (_, n) => `## Step ${n}\n\nDo *thing* ${n || round}.\n\n- check it\n\n`,
  ).join("");

async function aThread(cueloop: Cueloop, content = PLAN) {
  const client = await cueloop.connect();
  const { id } = await client.call("session.create", {
    workspace,
    artifact: { type: "plan", content },
    view,
  });
  return id;
}

let comments = 0;
async function commenting({ connect }: Cueloop, id: string, path = "") {
  const client = await connect();
  return (line = 3) => {
    const location = { path, side: "new", line } as const;
    const annotation = { id: `a_${comments++}`, body: "Callers test for undefined, so keep it.", location };
    return client.call("session.comment", { id, annotation, view });
  };
}

async function onThread(cueloop: Cueloop, id: string, path?: string, line?: number): Promise<Measured> {
  const { paint, key } = timeScreen({
    argv: [...cueloop.argv, id],
    env: cueloop.env,
    rounds: 7,
    keys: [UP_AND_DOWN],
  });
  const comment = await commenting(cueloop, id, path);
  return {
    "first paint": ["linear", paint.slice(2)],
    "a key": ["flat", key.flat()],
    "a comment": ["flat", await timeCalls(CALLS, () => comment(line))],
  };
}

async function revising({ connect }: Cueloop, id: string, lines: number): Promise<Measured> {
  const client = await connect();
  const revise = (round: number) =>
    client.call("session.submitRevision", { id, content: aPlan(lines, round + 1), view });
  return { "a revision": ["linear", await timeCalls(5, revise)] };
}

async function onDiff(cwd: string, path: string, line?: number): Promise<Measured> {
  const cueloop = aCueloop();
  const open = () => cueloop.text(["diff", "--no-tui"], { cwd });
  const id = await open();
  // The daemon looks once more for an edit that it may have missed.
  await sleep(2500);
  return {
    "`diff` again": ["linear", await timeCalls(5, open)],
    ...(await onThread(cueloop, id, path, line)),
  };
}

const GROWN: [what: string, usual: number, measure: (size: number) => Promise<Measured>][] = [
  [
    "comments on one Thread",
    10,
    async (size) => {
      const cueloop = aCueloop();
      const id = await aThread(cueloop, aPlan(6000));
      const comment = await commenting(cueloop, id);
      for (let each = 0; each < size; each++) await comment(1 + ((each * 6) % 6000));
      return { ...(await onThread(cueloop, id)), ...(await revising(cueloop, id, 6000)) };
    },
  ],
  [
    "rounds",
    3,
    async (size) => {
      const cueloop = aCueloop();
      const id = await aThread(cueloop, aPlan(60));
      const [client, comment] = [await cueloop.connect(), await commenting(cueloop, id)];
      let rounds = 0;
      async function round() {
        await comment();
        await client.call("session.sendMessage", { id, outcome: "changes_requested", view });
        const addressedAnnotationIds = [`a_${comments - 1}`];
        await client.call("session.submitRevision", {
          id,
          content: aPlan(60, ++rounds),
          addressedAnnotationIds,
          view,
        });
      }
      await timeCalls(size, round);
      const measured = await onThread(cueloop, id);
      return { ...measured, "a comment, a verdict and a revision": ["linear", await timeCalls(5, round)] };
    },
  ],
  ["changed lines", 2000, (size) => onDiff(aLargeChange(size / 200).dir, "src/part0/group0.ts")],
  [
    "characters in one line",
    100_000,
    (size) => {
      const file = (word: string) => ({
        "app.js": `start();\nset("${word}");\nmore();\n${`${word}(1);`.repeat(size / 8)}\n`,
      });
      const repo = aRepo(file("left"));
      repo.write(file("next"));
      return onDiff(repo.dir, "app.js", 4);
    },
  ],
  [
    "lines of a plan",
    300,
    async (size) => {
      const cueloop = aCueloop();
      const id = await aThread(cueloop, aPlan(size));
      return { ...(await onThread(cueloop, id)), ...(await revising(cueloop, id, size)) };
    },
  ],
  [
    "Panes",
    3,
    async (size) => {
      const radar = aRadar({ refresh: "" });
      const { cueloop, tmux } = radar;
      openResting(radar, size);
      await expect.poll(() => cueloop.text(["panes", "status"])).toBe(`✓${size}`);
      const [client, pid] = [await cueloop.connect(), await cueloop.daemonPid()];
      const list = await timeCalls(CALLS, () => client.call("pane.list", { tmuxSocket: tmux.socket }));
      const measured: Measured = { "listing them": ["linear", list] };
      if (process.platform !== "linux") return measured;
      await sleep(2000);
      const before = cpuMs(pid);
      await sleep(WATCH_MS);
      return {
        ...measured,
        "CPU for a second of watching": ["linear", [((cpuMs(pid) - before) * 1000) / WATCH_MS]],
      };
    },
  ],
  [
    "subscribers",
    3,
    async (size) => {
      const cueloop = aCueloop();
      const comment = await commenting(cueloop, await aThread(cueloop));
      let heard = () => {};
      for (let each = 0; each < size; each++) await (await cueloop.connect()).subscribe(() => heard());
      const toAll = () =>
        new Promise<void>((resolve, reject) => {
          let left = size;
          heard = () => --left === 0 && resolve();
          comment().catch(reject);
        });
      return { "a comment, until all have heard": ["linear", await timeCalls(CALLS, toAll)] };
    },
  ],
  [
    "Threads",
    100,
    async (size) => {
      const cueloop = aCueloop();
      await fillHome(cueloop, size);
      const client = await cueloop.connect();
      const open = (round: number) => {
        const source = { kind: "file", path: `/repo/new/${round}.md` } as const;
        return client.call("session.open", {
          workspace,
          artifact: { type: "plan", content: PLAN },
          source,
          view,
        });
      };
      const { paint } = timeScreen({ argv: cueloop.argv, env: cueloop.env, rounds: 7, keys: [] });
      return {
        "opening one": ["flat", await timeCalls(CALLS, open)],
        "the inbox's first paint": ["flat", paint.slice(2)],
        "listing all": ["linear", await timeCalls(7, () => client.call("session.list", { view }))],
      };
    },
  ],
];

test.for(GROWN)("more %s", async ([what, usual, measure], context) => {
  const sizes: Measured[] = [];
  for (const scale of SCALES) sizes.push(await measure(usual * scale));
  for (const [work, [needs]] of Object.entries(sizes[0] ?? {})) {
    const ms = sizes.map((measured) => median(measured[work]?.[1] ?? []));
    report(context, { grown: `${usual.toLocaleString("en")} ${what}`, work, ms, needs });
  }
});
