/** Random work by several clients, with lost answers, failing calls, kills and power cuts, against the model. */
import fs from "node:fs";
import { DaemonCore } from "@cueloop/daemon";
import { faultyDisk, seeded, tempDir, VolatileDisk } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { Model, settle } from "../support/model.ts";

const SEEDS = Array.from({ length: Number(process.env.MODEL_SEEDS ?? 3) }, (_, index) => index + 1);
const OPERATIONS = 300;
const COUNTED_EVENTS = ["session.created", "message.sent", "session.revised"];

test.each(SEEDS)("Threads, Deliveries and events are as the model says, with seed %i", async (seed) => {
  const random = seeded(seed);
  const home = tempDir();
  // Only the lock is a real file.
  fs.mkdirSync(`${home}/store`);
  let disk = new VolatileDisk();
  let faulty, core;
  function open() {
    faulty = faultyDisk(disk);
    core = new DaemonCore({ home, disk: faulty.disk });
  }
  function restart() {
    const how = ["stop", "kill", "power cut"][random(3)];
    if (how !== "stop") faulty.fail("EIO");
    core.close();
    if (how === "power cut") disk = disk.afterPowerCut(random);
    open();
  }
  open();
  onTestFinished(() => core.close());
  const call = (...args) => core.call(...args);
  const { cursor } = await call("events.subscribe", { since: "now" });

  const models = ["one", "two", "three"].map((name) => new Model(name, random));
  const owedEvents = [];
  for (let count = 0; count < OPERATIONS; count++) {
    const model = models[random(models.length)];
    const operation = model.next();
    const attempt = () => call(operation.method, operation.params, { requestKey: operation.requestKey });
    // The answers to these attempts never arrive.
    while (random(3) === 0) {
      const step = random(20);
      const faults = [() => false, (_, index) => index === step, (_, index) => index >= step];
      faulty.fail(random(2) === 0 ? "ENOSPC" : "EIO", faults[random(faults.length)]);
      await attempt().catch(() => {});
      if (random(2) === 0) restart();
      faulty.fail();
    }
    await settle(operation, attempt());
    if (operation.event && !operation.refusal) owedEvents.push(operation.event);
    if (random(10) === 0) restart();
    if (random(5) === 0) await model.check(call);
  }

  restart();
  for (const model of models) await model.check(call);
  const events = [];
  core.onEvent(({ event }) => COUNTED_EVENTS.includes(event) && events.push(event));
  await call("events.subscribe", { since: cursor });
  expect(events).toEqual(owedEvents);
  expect(disk.list(`${home}/store`)).not.toContain("damaged");
});
