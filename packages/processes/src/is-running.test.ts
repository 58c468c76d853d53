import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { isRunning } from "./is-running.ts";

test("tells a process that runs from one that has ended, and from a group", () => {
  expect([process.pid, spawnSync("true").pid, 0, -1].map(isRunning)).toEqual([true, false, false, false]);
});

test.runIf(process.platform === "linux")("counts a process that nobody has reaped as ended", async () => {
  const parent = spawn("sh", ["-c", "sleep 0.2 & echo $!; exec sleep 60"]);
  onTestFinished(() => void parent.kill());
  const pid = Number(String(await once(parent.stdout, "data")));
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(process.kill(pid, 0)).toBe(true);
});
