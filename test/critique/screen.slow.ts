import { expect, test } from "vitest";
import { aCritic, FINDING, reply } from "./critic.ts";

const FINDINGS = [
  FINDING,
  { ...FINDING, line: 3, severity: "medium", body: "Nothing tests this." },
  { ...FINDING, line: 90, severity: "low", body: "An odd name." },
  { path: "README.md", line: 4, severity: "low", body: "The manual is out of date." },
];

test("one key starts a critique, and one each accepts, edits or dismisses a finding", async () => {
  const critic = aCritic({ settings: `critique.focus = '''@work\n${reply(...FINDINGS)}'''` });
  const id = await critic.open();
  const statuses = async () => (await critic.findings(id)).map(({ status }) => status);
  const screen = critic.terminal([id]);
  await screen.shows("three");
  screen.press("O");
  await screen.shows("Claude Code is reading this round");
  critic.fake.release();
  await screen.shows("4 findings to decide");
  expect(screen.screen()).toMatch(/README.md:4[^]*a.ts:90[^]*two\W+high · Claude Code: The total is wrong/);

  screen.press("y");
  await screen.shows(/you\W+The total is wrong/);
  screen.press(")", "Y");
  await screen.shows("Accept the finding in your words");
  screen.paste(" Add a test.");
  screen.press("Enter");
  await screen.shows(/you\W+Nothing tests this. Add a test./);
  screen.press(")", "D");
  await screen.shows("Dismissed.");
  expect(await statuses()).toEqual(["accepted", "accepted", "proposed", "dismissed"]);
  screen.press("u");
  await screen.shows("2 findings to decide");

  screen.press("s");
  await screen.shows("2 findings that you have not accepted will not be sent");
  screen.press("Enter");
  const { stdout } = await critic.run(["wait", id]);
  expect(stdout).toMatch(/The total is wrong[^]*Add a test/);
  expect(stdout).not.toMatch(/odd name|manual/);
});

test("the review says why a critique failed, and goes on", async () => {
  const critic = aCritic({ env: { FAKE_AGENT_QUIRKS: "trust" } });
  const screen = critic.terminal([await critic.open()]);
  await screen.shows("three");
  screen.press("O");
  await screen.shows(/The critique failed[^]*trust this folder/);
  screen.press("s", "Tab", "Enter");
  await screen.shows("approved");
});
