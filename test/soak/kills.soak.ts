/** The model test with real processes: clients work on while the daemon is killed, again and again. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DaemonClient } from "@cueloop/client";
import { seeded, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { aCueloop, BUNDLE } from "../support/cueloop.ts";
import { Model, settle } from "../support/model.ts";

const KILLS = Number(process.env.SOAK_KILLS ?? 1000);
const SEED = Number(process.env.SOAK_SEED ?? 1);
/** A kill loses nothing that the kernel has, so waiting for a real disk would only make the soak longer. */
const HOME_PARENT = process.env.SOAK_DIR ?? (fs.existsSync("/dev/shm") ? "/dev/shm" : "/tmp");
/** A machine too slow for all the kills in this time gets its figures all the same, and a failure. */
const MINUTES = Number(process.env.SOAK_MINUTES ?? 20);
const CLIENTS = 32;
const CHECK_EVERY = 25;
/** The last daemon is measured after each of these rounds of work. The first only warms it up. */
const ROUNDS = 3;
const ROUND_OPERATIONS = 2000;
const MAX_MEMORY_GROWTH = 1.2;
const LOST = ["not_running", "disconnected"];

function footprint(pid: number) {
  const lines = (file: string, ...args: string[]) =>
    execFileSync(file, args, { encoding: "utf8" })
      .trim()
      .split(/\s*\n\s*/);
  const descriptors =
    process.platform === "linux" ? fs.readdirSync(`/proc/${pid}/fd`) : lines("lsof", "-p", String(pid));
  return {
    megabytes: Math.round(Number(lines("ps", "-o", "rss=", "-p", String(pid))[0]) / 1024),
    descriptors: descriptors.length,
    children: lines("ps", "-A", "-o", "ppid=").filter((parent) => Number(parent) === pid).length,
  };
}

test(`nothing is lost or doubled in ${KILLS} kills under ${CLIENTS} clients`, async () => {
  const began = performance.now();
  // A copy, so that a build in the meantime changes nothing.
  const install = tempDir();
  fs.cpSync(path.dirname(BUNDLE), install, { recursive: true });
  const home = fs.mkdtempSync(`${HOME_PARENT}/cueloop-soak-`);
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  const bundle = `${install}/cueloop.cjs`;
  const { env, paths, text } = aCueloop({ argv: [process.execPath, bundle], env: { CUELOOP_HOME: home } });
  // Two runs that end well fill the code cache.
  for (const verb of ["restart", "restart", "stop"]) await text(["daemon", verb]);
  const random = seeded(SEED);
  const tally = { kills: 0, operations: 0, cutOff: 0, checks: 0, killsAtStart: 0 };
  let onOperation = () => {};
  let announce = () => {};
  let listening: Promise<void>;
  const expectAnother = () => (listening = new Promise((resolve) => (announce = resolve)));
  void expectAnother();
  let isOver = false;
  let running;
  onTestFinished(() => void running?.kill("SIGKILL"));

  async function work(index: number): Promise<void> {
    const model = new Model(`client${index}`, seeded(SEED * 1000 + index));
    let client: DaemonClient | undefined;
    async function call(method, params, requestKey?: string) {
      for (;;) {
        await listening;
        try {
          client ??= await DaemonClient.connect({ home: paths.home });
          return await client.call(method, params, { requestKey });
        } catch (error) {
          if (!LOST.includes(error.code)) throw error;
          if (client && requestKey) tally.cutOff++;
          client?.close();
          client = undefined;
        }
      }
    }
    for (let count = 1; !isOver; count++) {
      const operation = model.next();
      await settle(operation, call(operation.method, operation.params, operation.requestKey));
      tally.operations++;
      onOperation();
      if (count % CHECK_EVERY !== 0) continue;
      await model.check(call);
      tally.checks++;
      // Connections come and go too, so that any that the daemon kept would show.
      client?.close();
      client = undefined;
    }
    await model.check(call);
    client?.close();
  }

  function operations(count: number): Promise<void> {
    const goal = tally.operations + count;
    return new Promise((resolve) => (onOperation = () => tally.operations >= goal && resolve()));
  }

  /** A daemon that ends by itself, as one that cannot start would, fails the soak. */
  function launch() {
    const child = spawn(process.execPath, [bundle, "daemon", "--autostart"], { env, detached: true });
    running = child;
    let stderr = "";
    const died = once(child, "close").then(([code]) => {
      if (code) throw new Error(`The daemon exited with ${code}: ${stderr}`);
    });
    const ready = new Promise((resolve) =>
      child.stderr.on("data", (said) => (stderr += said).includes("listening") && resolve(undefined)),
    );
    return { child, died, ready: Promise.race([ready, died]) };
  }

  async function supervise() {
    let startMs = 0;
    while (tally.kills < KILLS && performance.now() - began < MINUTES * 60_000) {
      const launchedAt = performance.now();
      const { child, died, ready } = launch();
      if (startMs > 0 && random(10) === 0) {
        await Promise.race([ready, sleep(startMs / 2 + random(Math.ceil(startMs / 2)))]);
        tally.killsAtStart++;
      } else {
        await ready;
        startMs = performance.now() - launchedAt;
        announce();
        await Promise.race([died, operations(1 + random(CLIENTS))]);
        await sleep(random(4));
        void expectAnother();
      }
      child.kill("SIGKILL");
      await died;
      if (++tally.kills % 100 === 0) console.log(`${tally.kills} kills, ${tally.operations} operations`);
    }

    const { child, died, ready } = launch();
    await ready;
    announce();
    const samples = [];
    for (let round = 0; round < ROUNDS; round++) {
      await Promise.race([died, operations(ROUND_OPERATIONS)]);
      samples.push(footprint(child.pid));
    }
    isOver = true;
    return { pid: child.pid, samples };
  }

  const clients = Array.from({ length: CLIENTS }, (_, index) => work(index));
  const [{ pid, samples }] = await Promise.all([supervise(), ...clients]);
  const series = (name) => samples.map((sample) => sample[name]).join(", ");
  console.log(`Seed ${SEED}, ${Math.round((performance.now() - began) / 1000)} s
${tally.kills} kills, ${tally.killsAtStart} of them during a start, under ${CLIENTS} clients
${tally.operations} operations, ${tally.cutOff} attempts cut off and sent again
${tally.checks + CLIENTS} comparisons with the model, all equal
The last daemon, every ${ROUND_OPERATIONS} operations: ${series("megabytes")} MB; ${series("descriptors")} descriptors; ${series("children")} children`);

  const [, warm, last] = samples;
  expect(tally.cutOff).toBeGreaterThan(tally.kills);
  expect(last.megabytes).toBeLessThan(warm.megabytes * MAX_MEMORY_GROWTH);
  expect(last.children).toBe(0);
  // Some of the clients were between two connections when each sample was taken.
  await expect.poll(() => footprint(pid).descriptors).toBeLessThanOrEqual(warm.descriptors - CLIENTS / 2);
  expect(fs.readdirSync(paths.store)).not.toContain("damaged");
  expect(fs.readFileSync(paths.log, "utf8").replace(/^.* (started: .*|stopping: asked .*)\n/gm, "")).toBe("");
  expect(tally.kills, `kills in ${MINUTES} minutes`).toBe(KILLS);
});
