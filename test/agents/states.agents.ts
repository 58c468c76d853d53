import fs from "node:fs";
import { builtInProfiles, parseSignal, readAgent, signalPath } from "@cueloop/agents";
import { aLab, askToCreate, aTmuxServer, REAL_KINDS } from "@cueloop/testkit";
import { expect, test } from "vitest";

function look(pane) {
  const [command, pid, title] = pane
    .format("#{pane_current_command}\n#{pane_pid}\n#{pane_title}")
    .split("\n");
  const argv = fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").filter(Boolean);
  const screen = pane.screen({ colour: true });
  return readAgent({ command, argv, title, screen });
}

const atPrompt = { state: "done", composer: { type: "empty" } };

test.for(REAL_KINDS)("%s is followed through running, a dialog and done", async (agent) => {
  const lab = await aLab();
  const pane = lab.start(aTmuxServer(), agent);
  const reading = () => look(pane);
  await expect
    .poll(reading)
    .toMatchObject({ agent, recognisedBy: "process", ...atPrompt, reason: "no-turn-yet" });

  await pane.prompt(`Go @work ${askToCreate("made")} @say It is made.`);
  await expect.poll(reading).toMatchObject({ state: "running" });

  lab.release();
  await expect
    .poll(reading)
    .toMatchObject({ state: "needs-input", reason: "permission", composer: { type: "absent" } });
  expect(fs.existsSync(`${lab.cwd}/made`)).toBe(false);

  // A dialog may ignore a key that comes as it opens.
  const approved = () => fs.existsSync(`${lab.cwd}/made`) || pane.press("Enter");
  await expect.poll(approved, { interval: 1000 }).toBe(true);
  await expect.poll(reading).toMatchObject({ ...atPrompt, reason: "turn-ended", excerpt: "It is made." });

  pane.paste("half a thought");
  await expect
    .poll(reading)
    .toMatchObject({ state: "done", composer: { type: "draft", text: "half a thought" } });
});

test("Claude Code's status file follows its turn", async () => {
  const lab = await aLab();
  const pane = lab.start(aTmuxServer(), "claude-code");
  const profile = builtInProfiles.find(({ kind }) => kind === "claude-code");
  const pid = Number(pane.format("#{pane_pid}"));
  const signal = () =>
    parseSignal(profile, fs.readFileSync(signalPath(profile, { pid, home: lab.home }), "utf8"), pid);

  await expect.poll(signal).toMatchObject({ state: "done" });
  await pane.prompt(`Go @work ${askToCreate("made")}`);
  await expect.poll(signal).toMatchObject({ state: "running" });
  expect(Math.abs(signal().at - Date.now())).toBeLessThan(3_600_000);
  lab.release();
  await expect.poll(signal).toMatchObject({ state: "needs-input", reason: "permission" });
});
