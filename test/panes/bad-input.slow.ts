import { execSync } from "node:child_process";
import fs from "node:fs";
import { tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { aRadar } from "./radar.ts";

const opensAReview = (cueloop) => cueloop.text(["plan", "-", "--no-tui"], { input: "# Plan\n" });

test("with no tmux it says so, and reviews work", async () => {
  const { cueloop } = aRadar();
  cueloop.env.PATH = tempDir();
  fs.symlinkSync(execSync("command -v git", { encoding: "utf8" }).trim(), `${cueloop.env.PATH}/git`);
  expect(await cueloop.run(["panes"])).toMatchObject({
    stdout: "",
    stderr: expect.stringContaining("tmux is not installed"),
  });
  expect(await cueloop.run(["panes", "focus", "1"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Install tmux"),
  });
  expect((await cueloop.run(["panes", "send", "1", "hello"])).stderr).toContain("Install tmux");
  expect(await opensAReview(cueloop)).toMatch(/^ses_/);
});

test("with no server it warns and starts none, and finds one that starts or restarts", async () => {
  const { tmux, agent, list, socketPath } = aRadar();
  expect(await list()).toMatchObject({ items: [], warnings: [expect.stringContaining("No tmux server")] });
  expect(fs.existsSync(tmux.socket)).toBe(false);
  await agent({ cwd: "/usr" });
  expect(await list()).toMatchObject({ items: [{ id: "%0", cwd: "/usr" }], warnings: [] });
  tmux.run("kill-server");
  await expect.poll(list).toMatchObject({ items: [{ state: "gone" }] });
  await agent({ cwd: "/etc" });
  await expect.poll(list).toMatchObject({ items: [{ id: "%0", cwd: "/etc", state: "done" }] });
  await expect.poll(() => socketPath()).toMatch(/panes\.sock$/);
});

test("a server that hangs is marked stale, holds up no review, and recovers", async () => {
  const { cueloop, agent, list } = aRadar();
  const pane = await agent();
  await list();
  const pid = Number(pane.format("#{pid}"));
  process.kill(pid, "SIGSTOP");
  const resume = () => void process.kill(pid, "SIGCONT");
  onTestFinished(resume);
  await expect.poll(async () => (await list()).warnings.join()).toContain("did not answer");
  expect(await list()).toMatchObject({ stale: true, items: [{ id: pane.id }] });
  expect(await cueloop.json(["panes", "detail", pane.id])).toMatchObject({ stale: true });
  expect(await cueloop.text(["panes", "status"])).toBe("(stale)");
  expect(await cueloop.json(["panes", "status", "--json"])).toMatchObject({ done: 1, stale: true });
  expect(await cueloop.run(["panes", "explain", pane.id])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("did not answer"),
  });
  expect(await opensAReview(cueloop)).toMatch(/^ses_/);
  resume();
  await expect.poll(list).toMatchObject({ stale: false, warnings: [] });
});

test("panes that vanish while they are captured disturb no other", async () => {
  const { cueloop, tmux, agent, list } = aRadar({ refresh: "50ms" });
  const pane = await agent();
  await list();
  const pid = await cueloop.daemonPid();
  for (let round = 0; round < 8; round++) {
    for (let each = 0; each < 4; each++) tmux.open(["sh", "-c", `echo hello; sleep 0.0${each * 3}`]);
    expect((await list()).items).toMatchObject([{ id: pane.id, state: "done" }]);
  }
  await expect.poll(list).toMatchObject({ warnings: [] });
  expect(await cueloop.daemonPid()).toBe(pid);
});

test("a broken Profile and a bad value are named with their file and key, and the rest works", async () => {
  const config = 'excerpts = "no"\n[agents.claude-code]\nidentity.titles = ["("]';
  const { cueloop, agent, list, configFile } = aRadar({ config });
  await agent();
  const warnings = [
    `${configFile}: panes.excerpts:`,
    `${configFile}: agents.claude-code.identity.titles.0:`,
  ].map((start) => expect.stringContaining(start));
  expect(await list()).toMatchObject({ items: [{ agent: "claude-code", state: "done" }], warnings });
  const shown = await cueloop.run(["config", "--json"]);
  expect({ code: shown.code, ...JSON.parse(shown.stdout) }).toMatchObject({ code: 1, warnings });
  expect(await opensAReview(cueloop)).toMatch(/^ses_/);
});

test("a title and a folder full of control codes and #(…) stay text everywhere", async () => {
  const { cueloop, tmux, agent, attach, reaches } = aRadar();
  const mark = `${tempDir()}/ran`;
  const folder = `${tempDir()}/\x1b[31m#(touch $MARK)$(touch $MARK)`;
  fs.mkdirSync(folder);
  const terminal = await attach(tmux.open(["cat"]));
  tmux.run("set-environment", "-g", "MARK", mark);
  const pane = await agent({ cwd: folder.replace("#", "##") });
  fs.writeFileSync(pane.format("#{pane_tty}"), `\x1b]2;#(touch ${mark})\u202e\x07`);
  await reaches(pane, "done");
  pane.prompt("@shell make");
  await terminal.shows("#(touch $MARK)");
  const said = await Promise.all(
    [[], ["--json"], ["detail", pane.id], ["explain", pane.id]].map((args) =>
      cueloop.text(["panes", ...args]),
    ),
  );
  // tmux 3.7 itself turns `#(` in a title into `_(`.
  expect(said.filter((text) => !/[#_]\(touch/.test(text) || /[\x1b\u202e]/.test(text))).toEqual([]);
  expect(fs.existsSync(mark)).toBe(false);
});

test.each([
  [["detail"], 2, "needs PANE"],
  [["detail", "abc"], 2, "is no pane id"],
  [["send", "", "hello"], 2, "is no pane id"],
  [["wait", "1", "--for", "finished"], 2, "Use one of: needs-input"],
  [["-S", ""], 2, "is empty"],
  [["detail", "99"], 1, "No agent is known in pane %99"],
])("panes %j is refused", async (args, code, message) => {
  expect(await aRadar().cueloop.run(["panes", ...args])).toMatchObject({
    code,
    stderr: expect.stringContaining(message),
  });
});
