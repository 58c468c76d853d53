/** What reviews cost while nobody looks at them, and what one slow or busy review costs the others. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { DaemonClient } from "@cueloop/client";
import { aRepo, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aLargeChange } from "./large-diff.ts";
import { cpuMs, report, timeCalls } from "./measure.ts";

type Repo = ReturnType<typeof aRepo>;

const IDLE_MS = 5000;
/** A save shows after the watch's pause of 300 ms and one capture. */
const SAVE_SHOWS = { unit: "ms", target: 1000, goal: 400 };

async function aDaemon() {
  const cueloop = aCueloop();
  const client = await cueloop.connect();
  const env = JSON.parse(JSON.stringify(cueloop.env));
  async function open({ dir }: Repo, revision?: string): Promise<string> {
    const source = { kind: "git", revision } as const;
    const opened = await client.call("session.openSource", {
      source,
      cwd: dir,
      env,
      thread: "new",
      view: "summary",
    });
    return opened.thread.id;
  }
  async function show(repo: Repo): Promise<string> {
    const id = await open(repo);
    await client.call("session.watch", { id });
    return id;
  }
  return { cueloop, client, open, show };
}

function anEditedRepo(folders = 0): Repo {
  const repo = aRepo({
    a: "one\n",
    ...Object.fromEntries(Array.from({ length: folders }, (_, n) => [`f${n}/b`, ""])),
  });
  repo.write({ a: "two\n" });
  return repo;
}

/** Returns the milliseconds from each save until it is in the diff. The first save only waits for the watch to start. */
async function timeSaves(client: DaemonClient, id: string, repo: Repo, beforeSave = (_round: number) => {}) {
  const times = await timeCalls(9, async (round) => {
    beforeSave(round);
    repo.write({ a: `save ${round}\n` });
    const content = async () => (await client.call("session.content", { id })).content;
    await expect.poll(content, { interval: 5 }).toContain(`+save ${round}`);
  });
  return times.slice(1);
}

function countWatches(pid: number | undefined): number {
  const folder = `/proc/${pid}/fdinfo`;
  const lines = fs
    .readdirSync(folder)
    .flatMap((fd) => fs.readFileSync(`${folder}/${fd}`, "utf8").split("\n"));
  return lines.filter((line) => line.startsWith("inotify wd:")).length;
}

test.runIf(process.platform === "linux")("thirty forgotten reviews", async (context) => {
  const { cueloop, open } = await aDaemon();
  const pid = await cueloop.daemonPid();
  const watchesBefore = countWatches(pid);
  const repos = Array.from({ length: 30 }, () => anEditedRepo(100));
  for (const repo of repos) await open(repo);
  await sleep(2000);
  const cpuBefore = cpuMs(pid);
  for (const repo of repos) repo.write({ a: "three\n" });
  await sleep(IDLE_MS);
  const work = "30 forgotten reviews whose files change";
  const share = ((cpuMs(pid) - cpuBefore) / IDLE_MS) * 100;
  report(context, { work: `CPU for ${work}`, samples: [share], unit: "%", target: 1, goal: 0.2 });
  const watches = countWatches(pid) - watchesBefore;
  report(context, { work: `Watches for ${work}`, samples: [watches], unit: "watches", target: 0 });
});

test("a save beside seventy fixed ranges", async (context) => {
  const { client, open, show } = await aDaemon();
  const repo = anEditedRepo();
  const tip = repo.sh("commit; echo three >a; git rev-parse HEAD").trim();
  for (let n = 0; n < 70; n++)
    await client.call("session.watch", { id: await open(repo, `${tip}~1..${tip}`) });
  const samples = await timeSaves(client, await show(repo), repo);
  report(context, { work: "A save shows, beside 70 reviews of fixed ranges", samples, ...SAVE_SHOWS });
});

test("a save beside a slow repository", async (context) => {
  const { client, show } = await aDaemon();
  const [slow, quick] = [anEditedRepo(), anEditedRepo()];
  const started = `${tempDir()}/started`;
  await show(slow);
  slow.sh(
    `git config filter.slow.clean 'touch ${started}; sleep 20; cat'; echo 'a filter=slow' >.gitattributes`,
  );
  await expect.poll(() => fs.existsSync(started)).toBe(true);
  const samples = await timeSaves(client, await show(quick), quick, (round) =>
    slow.write({ a: `${round}\n` }),
  );
  report(context, {
    work: "A save shows, beside a repository whose filter takes 20 s",
    samples,
    ...SAVE_SHOWS,
  });
});

test("the home after many saves", async (context) => {
  const { cueloop, client, open } = await aDaemon();
  const repo = aLargeChange(100);
  const id = await open(repo);
  for (let save = 0; save < 60; save++) {
    repo.write({ saved: `${save}\n` });
    await client.call("session.refreshDiff", { id });
  }
  await client.call("session.sendMessage", { id, outcome: "approved", view: "summary" });
  await sleep(3000);
  const megabytes =
    Number.parseInt(execFileSync("du", ["-sk", cueloop.paths.home], { encoding: "utf8" })) / 1024;
  const work = "The home, 3 s after the verdict on a 2 MB diff that was saved 60 times";
  report(context, { work, samples: [megabytes], unit: "MB", target: 12, goal: 5 });
});
