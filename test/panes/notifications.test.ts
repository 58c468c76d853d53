import fs from "node:fs";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aRadar } from "./radar.ts";

function aLog() {
  const file = `${tempDir()}/log`;
  fs.writeFileSync(file, "");
  const command = `command = 'echo "$CUELOOP_PANE_ID $CUELOOP_PANE_STATE" >> ${file}'`;
  return { file, command, lines: () => fs.readFileSync(file, "utf8").split("\n").slice(0, -1) };
}

test("tells once of each change, with no inbox open, and never of the Pane in view", async () => {
  const log = aLog();
  const { cueloop, agent, attach, reaches } = aRadar({ config: `[notifications]\n${log.command}` });
  const [watched, away] = [await agent(), await agent()];
  const terminal = await attach(watched);
  watched.prompt("@work @shell make");
  await reaches(watched, "running");
  watched.release();
  await reaches(watched, "needs-input");

  away.prompt("@shell make");
  await terminal.shows(`work · Claude Code in / (${away.id}): needs permission`);
  await expect.poll(() => terminal.format("#{window_bell_flag}")).toBe("1");
  await expect.poll(log.lines).toEqual([`${away.id} needs-input`]);

  await cueloop.killDaemon();
  await reaches(away, "needs-input");
  away.press("Enter");
  await expect.poll(log.lines).toEqual([`${away.id} needs-input`, `${away.id} done`]);
});

test.each([{ signal: false }, { signal: true }])(
  "tells once of a turn between two looks: %j",
  async (options) => {
    const log = aLog();
    const command = `command = 'echo "$CUELOOP_NOTIFY_BODY" >> ${log.file}'`;
    const { cueloop, agent, reaches } = aRadar({ config: `[notifications]\n${command}` });
    const pane = await agent(options);
    await reaches(pane, "done");
    const replies = ["One.", "Two.", "Three."];
    for (const [at, reply] of replies.entries()) {
      pane.prompt(`@say ${reply}`);
      await expect.poll(log.lines).toEqual(replies.slice(0, at + 1));
      // Explaining takes a look, which finds the screen at rest.
      await expect
        .poll(() => cueloop.json(["panes", "explain", pane.id, "--json"]))
        .toMatchObject({ rule: "status:closing-line" });
    }
  },
);

test.runIf(process.platform === "linux")("calls the desktop for the chosen states only", async () => {
  const [bin, log] = [tempDir(), aLog()];
  fs.writeFileSync(`${bin}/notify-send`, `#!/bin/sh\nprintf '%s\\n' "$@" >> ${log.file}`, { mode: 0o755 });
  const config = '[notifications]\nvia = "desktop"\non = ["done"]';
  const { cueloop, agent, reaches } = aRadar({ config, env: { PATH: `${bin}:${process.env.PATH}` } });
  const pane = await agent();
  pane.prompt("@shell make @say <b>Built</b>");
  await reaches(pane, "needs-input");
  await cueloop.text(["agents", "rename", pane.id, "billing"]);
  pane.press("Enter");
  await expect
    .poll(log.lines)
    .toEqual([
      "--app-name=cueloop",
      "--",
      "billing · Claude Code in / (%0): done",
      expect.stringContaining("&#60;b&#62;Built"),
    ]);
});

test("a command that fails is reported", async () => {
  const { cueloop, agent, reaches } = aRadar({ config: '[notifications]\ncommand = ["no-such-program"]' });
  const pane = await agent();
  await reaches(pane, "done");
  pane.prompt("@shell make");
  await expect.poll(async () => (await cueloop.run(["panes"])).stderr).toContain("no-such-program is not on");
});
