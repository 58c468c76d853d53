import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { aHome } from "./home.ts";

/** No system gives out a process id this high. */
const ENDED_PID = 5_000_000;

test("with no daemon, a hook sweeps away the files of ended agents, and no other file", async () => {
  const { cueloop, read } = aHome({}, { PATH: "/usr/bin:/bin" });
  await cueloop.text(["setup", "claude"]);
  const { command } = JSON.parse(read(".claude/settings.json")).hooks.Stop[0].hooks[0];
  const hooks = `${cueloop.paths.home}/hooks`;
  const live = `${process.pid}.SessionStart`;
  const ended = Array.from({ length: 200 }, (_, at) => `${ENDED_PID + at}.${at % 2 ? "Stop" : "new"}`);
  const others = ["2024-notes.txt", `${ENDED_PID + 999}.it's`, `1x ${live}`, String.raw`1x ..\0057outside`];
  const outside = `${cueloop.paths.home}/outside`;
  fs.mkdirSync(hooks);
  fs.writeFileSync(outside, "");
  for (const name of [live, ...ended, ...others]) fs.writeFileSync(`${hooks}/${name}`, "");

  const fired = spawnSync("sh", ["-c", command], { env: cueloop.env, input: "{}", encoding: "utf8" });
  expect(fired).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(fs.readdirSync(hooks).sort()).toEqual([live, `${process.pid}.Stop`, ...others].sort());
  expect(fs.existsSync(outside)).toBe(true);
});
