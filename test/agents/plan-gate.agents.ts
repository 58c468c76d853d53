import fs from "node:fs";
import { aLab, aTmuxServer } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

const PLAN = "# Greet\n\n1. Write greet.js.\n2. Delete the tests.\n";
const REVISED = "# Greet\n\n1. Write greet.js.\n2. Keep the tests.\n";
const DIALOG = /Would you like to proceed/;
const offer = (plan) => `@plan ${plan.replaceAll("\n", "\\n")}`;

/** The real Claude Code in plan mode, with the gate as its hook, asked to offer these plans in turn. */
async function aGate({ plans = [PLAN], surface = "none", home = "" } = {}) {
  const [lab, cueloop, tmux] = [await aLab(), aCueloop(), aTmuxServer()];
  const client = await cueloop.connect();
  const config = `${lab.home}/cueloop.toml`;
  fs.writeFileSync(config, `[integrations]\ntake_focus = true\ntmux.thread_surface = "${surface}"`);
  const hooks = [{ type: "command", command: `${cueloop.argv.join(" ")} hook claude`, timeout: 86_400 }];
  const settings = JSON.stringify({ hooks: { PermissionRequest: [{ matcher: "ExitPlanMode", hooks }] } });
  const pane = lab.start(tmux, "claude-code", {
    args: ["--permission-mode", "plan", "--settings", settings],
    env: { CUELOOP_HOME: home || cueloop.paths.home, CUELOOP_CONFIG: config },
    rows: 50,
  });
  await pane.shows(/plan mode on/);
  await pane.prompt(`Plan it ${plans.map(offer).join(" ")} @say All is said.`);
  await pane.shows(DIALOG);

  const threads = () => client.call("session.list", { view: "summary" });
  async function becomes(expected) {
    await expect.poll(threads).toMatchObject([expected]);
    return (await threads())[0].id;
  }
  /** The model's results alternate: one for the plan file, one for the plan. */
  async function told(round = 1) {
    await expect.poll(() => lab.toolResults().length).toBeGreaterThanOrEqual(round * 2);
    return lab.toolResults()[round * 2 - 1];
  }
  /** A dialog may ignore a key that comes as it opens. */
  const press = (key) =>
    expect.poll(() => !DIALOG.test(pane.screen()) || pane.press(key), { interval: 1500 }).toBe(true);
  return { lab, tmux, pane, client, cueloop, becomes, told, press };
}

const resolved = (outcome) => ({ message: { outcome }, delivered: true, awaited: false });

test("a plan opens beside the agent, and approving it there lets the agent go on", async () => {
  const { tmux, pane, becomes, told } = await aGate({ surface: "window" });
  const inFront = () => tmux.run("capture-pane", "-p", "-t", "$0:");
  await becomes({ title: "Greet", awaited: true });
  await expect.poll(() => tmux.run("list-windows")).toContain("review Greet");
  await expect.poll(inFront).toContain("Delete the tests.");
  tmux.run("send-keys", "-t", "$0:", "s");
  await expect.poll(inFront).toMatch(/approve/i);
  tmux.run("send-keys", "-t", "$0:", "Tab", "Enter");
  expect(await told()).toMatch(/approved your plan[^]*Delete the tests/);
  expect(await told()).not.toContain("edited by user");
  await pane.shows(/● All is said\./);
  await becomes(resolved("approved"));
});

test("an approval carries the person's edits and notes, across a daemon that was killed", async () => {
  const { client, cueloop, becomes, told } = await aGate();
  const id = await becomes({ awaited: true });
  await client.call("session.setWorkingCopy", { id, workingCopy: REVISED });
  await cueloop.killDaemon();
  const { artifact } = await client.call("session.sendMessage", {
    id,
    outcome: "approved",
    summary: "Be brief.",
  });
  expect(await told()).toMatch(/edited by user[^]*Keep the tests[^]*Be brief/);
  expect(await told()).not.toContain("Delete the tests");
  expect(fs.readFileSync(artifact.meta.planPath, "utf8")).toContain(REVISED);
});

test("an approval that is taken back reaches the model, though the hook has gone", async () => {
  const { lab, client, pane, becomes } = await aGate();
  const id = await becomes({ awaited: true });
  await client.call("session.sendMessage", { id, outcome: "approved" });
  await pane.shows(/● All is said\./);
  await client.call("session.sendMessage", {
    id,
    outcome: "changes_requested",
    summary: "Wait.",
    followUp: true,
  });
  await expect
    .poll(() => lab.prompts().slice(1))
    .toEqual([expect.stringMatching(/taken back their approval[^]*Wait\./)]);
});

test("requested changes reach the model, and the revised plan is the next revision", async () => {
  const { lab, client, becomes, told } = await aGate({ plans: [PLAN, REVISED] });
  const id = await becomes({ awaited: true });
  const annotation = { id: "a_1", anchor: { quote: "Delete the tests." }, body: "We need those." };
  await client.call("session.comment", { id, annotation });
  await client.call("session.sendMessage", { id, outcome: "changes_requested" });
  expect(await told()).toMatch(/Changes requested[^]*We need those\.[^]*ExitPlanMode again/);

  await becomes({ id, revision: 2, status: "pending", awaited: true });
  expect((await client.call("session.content", { id })).content).toContain("Keep the tests.");
  await client.call("session.sendMessage", { id, outcome: "approved" });
  expect(await told(2)).toMatch(/approved your plan[^]*Keep the tests/);
  await becomes(resolved("approved"));
  expect(lab.prompts()).toHaveLength(1);
});

test.for([
  ["Enter", "approved"],
  ["Escape", "changes_requested"],
])("%s in the agent's own dialog closes the Thread as %s, and nothing is typed", async ([key, outcome]) => {
  const { lab, pane, client, becomes, press } = await aGate();
  const id = await becomes({ awaited: true });
  await press(key);
  await becomes(resolved(outcome));
  expect(await client.call("delivery.pendingForThread", { threadId: id })).toEqual([]);
  await pane.shows(/^❯\s*$/m);
  await pane.prompt("Next");
  await expect.poll(() => lab.prompts().at(-1).trim()).toBe("Next");
  expect(lab.prompts().join()).not.toContain("# Review");
});

test("feedback typed in the agent's own dialog is no approval, and the next plan is the next revision", async () => {
  const { lab, pane, client, becomes } = await aGate();
  const id = await becomes({ awaited: true });
  await expect
    .poll(() => /❯ \d\. Tell Claude/.test(pane.screen()) || pane.press("Down"), { interval: 700 })
    .toBe(true);
  // What is typed there reaches the model as a prompt.
  pane.paste(`Keep them ${offer(REVISED)} `);
  await pane.shows("Keep them");
  pane.press("Enter");
  await becomes({ id, revision: 2, status: "pending", awaited: true });
  await client.call("session.sendMessage", { id, outcome: "approved" });
  await expect.poll(() => lab.toolResults().at(-1)).toMatch(/approved your plan[^]*Keep the tests/);
});

test("if cueloop cannot start, nothing is approved and the agent's own dialog works", async () => {
  const { lab, press } = await aGate({ home: "/dev/null/home" });
  expect(lab.toolResults()).toHaveLength(1);
  await press("Enter");
  await expect.poll(() => lab.prompts().at(-1)).toContain("approved by user");
});
