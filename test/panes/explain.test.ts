import fs from "node:fs";
import { recordedScreen, recordedScreens } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aRadar } from "./radar.ts";

const evidence = ({ title, command, argv, screen, cols, rows }) => ({
  title,
  command,
  argv,
  screen,
  cols,
  rows,
});
const parseLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("reads every recorded screen right, with no tmux and no daemon", async () => {
  const cueloop = aCueloop({ env: { PATH: "" } });
  const screens = recordedScreens();
  const input = screens.map((screen) => JSON.stringify(evidence(screen))).join("\n");
  const verdicts = parseLines(await cueloop.text(["panes", "explain", "-", "--json"], { input }));
  expect(verdicts.map((verdict, at) => ({ name: screens[at]?.name, ...verdict }))).toMatchObject(
    screens.map(({ name, agent, state, reason }) => ({
      name,
      agent,
      state: state === "idle" ? "done" : state,
      ...(reason && { reason }),
      rule: expect.any(String),
    })),
  );
  expect(fs.existsSync(cueloop.paths.home)).toBe(false);
});

test("a bad line is named, and keeps its place in the output", async () => {
  const good = evidence(recordedScreen("codex-streaming-80"));
  const input = `\ufeff${JSON.stringify(good)}\r\n{"title":1}\n\nnot json\n${JSON.stringify(good, null, 2)}\n`;
  const { code, stdout, stderr } = await aCueloop().run(["panes", "explain", "-", "--json"], { input });
  expect(parseLines(stdout).map(({ state }) => state)).toEqual(["running", "unknown", "unknown", "running"]);
  expect(stderr).toMatch(/Line 2 .*screen is missing[^]*Line 4/);
  expect(code).toBe(1);
});

test("explains a live pane, and what it saves gives the same verdict", async () => {
  const { cueloop, agent } = aRadar();
  const pane = await agent();
  pane.prompt("@shell make");
  await pane.shows("proceed");
  const told = await cueloop.text(["panes", "explain", pane.id, "--save", "saved.json"]);
  const input = fs.readFileSync(`${cueloop.dir}/saved.json`);
  const verdict = await cueloop.json(["panes", "explain", "-", "--json"], { input });
  expect(verdict).toMatchObject({ agent: "claude-code", state: "needs-input", reason: "permission" });
  expect(told).toContain(verdict.rule);
  expect(told).toContain("known by its process");
});
