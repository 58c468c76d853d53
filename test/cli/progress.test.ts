import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { PassThrough } from "node:stream";
import { aRepo, tempDir } from "@cueloop/testkit";
import { showReview } from "@cueloop/tui";
import { expect, onTestFinished, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

/** A `git` that does nothing until it is let go. */
function aHeldGit() {
  const dir = tempDir();
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const script = `#!/bin/sh\nuntil [ -e "${dir}/go" ] || [ ! -d "${dir}" ]; do sleep 0.05; done\nexec "${real}" "$@"\n`;
  fs.writeFileSync(path.join(dir, "git"), script, { mode: 0o755 });
  return { PATH: `${dir}:${process.env.PATH}`, letGo: () => fs.writeFileSync(path.join(dir, "go"), "") };
}

test("slow work shows what it is in a terminal, and leaves only its result", async () => {
  const repo = aRepo({ "a.txt": "one\n" });
  repo.write({ "a.txt": "two\n" });
  const { PATH, letGo } = aHeldGit();
  const cueloop = aCueloop({ env: { PATH } });
  const piped = cueloop.start(["diff", "--no-tui"], { cwd: repo.dir });
  const pane = cueloop.terminal(["diff", "--no-tui"], { cwd: repo.dir });
  await pane.shows(/Comparing · 1s/);
  letGo();
  await pane.shows("exit 0");
  expect(pane.screen()).toMatch(/^ses_\w+$/m);
  expect(pane.screen()).not.toContain("Comparing");
  expect(await piped.ended).toMatchObject({ code: 0, stderr: expect.not.stringContaining("Comparing") });
});

test("a screen that waits for the daemon says so, and then takes the keys that were typed meanwhile", async () => {
  const cueloop = aCueloop();
  const id = await cueloop.text(["plan", "-", "--no-tui"], { input: "Use Redis.\n" });
  const pane = cueloop.terminal([id]);
  await pane.shows("Use Redis.");
  const pid = await cueloop.daemonPid();
  process.kill(pid, "SIGSTOP");
  onTestFinished(() => void process.kill(pid, "SIGCONT"));
  pane.type("cWhy?\rcAnd how?\r");
  await pane.shows("Working…");
  process.kill(pid, "SIGCONT");
  await pane.shows("you: And how?");
  await expect.poll(() => pane.screen()).not.toContain("Working…");
  const { annotations } = await cueloop.json(["session", "get", id]);
  expect(annotations.map(({ body }) => body)).toEqual(["Why?", "And how?"]);
});

test("a long text is announced before it is laid out, and a short one is not", async () => {
  const cueloop = aCueloop();
  async function drawn(input) {
    const id = await cueloop.text(["plan", "-", "--no-tui"], { input });
    const [keyboard, display] = [
      new PassThrough(),
      Object.assign(new PassThrough(), { columns: 80, rows: 24 }),
    ];
    let output = "";
    display.setEncoding("utf8").on("data", (text) => (output += text));
    const shown = showReview(await cueloop.connect(), id, {
      device: { keyboard, display, env: cueloop.env },
    });
    await expect.poll(() => output).toContain("Redis");
    keyboard.write("q");
    await shown;
    return output;
  }
  expect(await drawn("Use Redis.\n\n".repeat(20_000))).toMatch(/Opening….*Redis/s);
  expect(await drawn("Use Redis.\n")).not.toContain("Opening");
});
