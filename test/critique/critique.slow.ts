import fs from "node:fs";
import path from "node:path";
import { aFakeAgent } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";
import { checkToml } from "../checks/checks.ts";
import { BUNDLE, isAlive } from "../support/cueloop.ts";
import { aMachine } from "../support/machine.ts";
import { aCritic, FINDING, reply } from "./critic.ts";

const CUELOOP = `${process.execPath} ${BUNDLE}`;

describe("a critique that does not end in a valid reply says so, and never reads as no findings", () => {
  test.for<[string, string[], number, RegExp, object]>([
    ["prose twice", ["@say Looks good.", "@then It does."], 1, /no valid reply in two tries/, {}],
    ["an error of the model", ["@fail 401"], 1, /401[^]*logged in/, {}],
    ["an exit", ["@exit 3"], 1, /before it had replied/, {}],
    ["a permission dialog", ["@shell rm a.ts"], 4, /asks for permission[^]*answers no dialog/, {}],
    ["a dialog at the start", ["Go"], 4, /cd \S+ && claude/, { env: { FAKE_AGENT_QUIRKS: "trust" } }],
    ["no reply in time", ["@work"], 124, /no reply within 2s/, { settings: 'critique.timeout = "2s"' }],
    ["no such program", ["Go"], 1, /codex is not on the PATH/, { settings: 'critique.agents = "codex"' }],
    ["a setting that names no agent", ["Go"], 1, /no agent "robo"/, { settings: 'critique.agents = "robo"' }],
  ])("%s", async ([, focus, code, words, options]) => {
    const critic = aCritic(options);
    const id = await critic.open();
    expect(await critic.critique(id, ...focus)).toEqual({
      code,
      stdout: "",
      stderr: expect.stringMatching(words),
    });
    expect(critic.pids().filter(isAlive)).toEqual([]);
    expect(critic.fake.recorded("approved")).toEqual([]);
    expect(await critic.text([])).toContain("critique failed");
    expect((await critic.run(["session", "findings", id])).stderr).toMatch(words);
    await critic.text(["session", "send-message", id, "--outcome", "approved"]);
  });
});

test("a reply that does not fit is asked for once more", async () => {
  const critic = aCritic();
  const id = await critic.open();
  await critic.critique(
    id,
    reply({ ...FINDING, severity: "grave" }),
    reply(FINDING).replace("@say", "@then"),
  );
  expect(await critic.findings(id)).toMatchObject([{ id: "f1", ...FINDING, status: "proposed" }]);
});

test.for([
  ["cline", /no sure way to keep it from writing/],
  ["robo", /no agent "robo"/],
])("%s is refused as a critic, and nothing is stored", async ([agent, words]) => {
  const critic = aCritic();
  const id = await critic.open();
  expect(await critic.run(["critique", id, "--agent", agent])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(words),
  });
  expect(await critic.latest(id)).toBeUndefined();
});

test("Ctrl-C leaves the critique running, unlisted, and the next command waits for the same one", async () => {
  const critic = aCritic();
  const id = await critic.open();
  const first = critic.start(["critique", id, "--focus", `@work\n${reply(FINDING)}`]);
  await expect.poll(() => critic.fake.recorded("prompt")).toHaveLength(1);
  first.child.kill("SIGINT");
  expect(await first.ended).toMatchObject({ code: 130, stderr: expect.stringContaining("goes on") });

  expect(await critic.text([])).toContain("critique running");
  expect([(await critic.json(["agents", "--json"])).agents, await critic.list()]).toEqual([[], []]);
  expect((await critic.critique(id, "Another thing")).stderr).toContain("--stop");
  const second = critic.start(["critique", id, "--json"]);
  await expect.poll(second.stderr).toContain("is reading");
  critic.fake.release();
  expect(JSON.parse((await second.ended).stdout)).toMatchObject({
    critique: { state: "done" },
    findings: [FINDING],
  });
  expect(critic.pids()).toHaveLength(1);
  expect(await critic.text([])).toContain("1 finding");
});

test.for([
  ["the daemon is killed", "interrupted"],
  ["it is stopped", "stopped"],
  ["the round is approved", "stopped"],
])("the critic ends when %s", async ([mishap, reason]) => {
  const critic = aCritic();
  const id = await critic.open();
  const waiting = critic.start(["critique", id, "--focus", "@work"]);
  await expect.poll(() => critic.fake.recorded("prompt")).toHaveLength(1);
  if (reason === "interrupted") await critic.killDaemon();
  else if (mishap === "it is stopped") await critic.text(["critique", id, "--stop"]);
  else await critic.text(["session", "send-message", id, "--outcome", "approved"]);
  expect(await waiting.ended).toMatchObject({ code: 1, stdout: "" });
  expect(await critic.latest(id)).toMatchObject({ state: "failed", failure: { reason } });
  await expect.poll(() => critic.pids().filter(isAlive)).toEqual([]);
  expect((await critic.critique(id, reply())).stdout).toContain("no findings");
});

test("with the setting each round is criticised once, and a dismissed finding stays away after a restart", async () => {
  const critic = aCritic({ settings: `[critique]\nauto = true\nfocus = '${reply(FINDING)}'` });
  const id = await critic.open();
  await expect.poll(() => critic.latest(id)).toMatchObject({ state: "done", proposed: 1 });
  await critic.text(["session", "dismiss", id, "f1"]);
  await critic.text(["session", "send-message", id, "--outcome", "changes_requested", "--summary", "More."]);
  await critic.killDaemon();
  critic.repo.write({ "a.ts": "zero\none\ntwo\nthree\n" });
  await critic.open();
  await expect
    .poll(() => critic.latest(id))
    .toMatchObject({ state: "done", revision: 2, proposed: 0, repeated: 1 });
  expect(await critic.findings(id)).toMatchObject([{ line: 3, status: "dismissed" }]);
  expect(critic.fake.recorded("prompt")).toEqual([
    expect.any(String),
    expect.stringMatching(/dismissed these[^]*a.ts:3 The total/),
  ]);
});

test("a round that a check sends back is criticised only once it is the person's", async () => {
  const check = checkToml("tests", "grep -q mended a.ts", 'on_failure = "return"');
  const critic = aCritic({ settings: `[critique]\nauto = true\nfocus = '${reply(FINDING)}'\n${check}` });
  const asAuthor = { env: { CLAUDECODE: "1" } };
  const id = await critic.open(asAuthor);
  expect((await critic.run(["wait", id], asAuthor)).stdout).toContain("Automatic check");
  expect(await critic.latest(id)).toBeUndefined();

  critic.repo.write({ "a.ts": "one\nmended\n" });
  critic.start(["wait", id], asAuthor);
  await expect.poll(() => critic.latest(id)).toMatchObject({ state: "done", isOutdated: false });
  expect(critic.fake.recorded("prompt")).toEqual([expect.stringContaining("+mended")]);
});

test("a critic's conversation is not the one that --continue takes", async () => {
  const critic = aCritic();
  const here = { cwd: critic.repo.dir };
  const { session_id: own } = await critic.turn(["--no-daemon", "@say Mine."], here);
  await critic.critique(await critic.open(), reply());
  // Another home has no log of that turn, so it asks the agent's own history.
  const env = { CUELOOP_HOME: path.join(critic.dir, "other") };
  expect(await critic.turn(["--no-daemon", "--continue", "@count"], { ...here, env })).toMatchObject({
    session_id: own,
  });
});

test("a repository's settings cannot start a critic", async () => {
  const critic = aCritic();
  critic.repo.write({ ".cueloop/config.toml": "critique.auto = true" });
  const id = await critic.open();
  expect((await critic.run(["config"], { cwd: critic.repo.dir })).stderr).toContain("critique.auto");
  expect(await critic.latest(id)).toBeUndefined();
});

test("a plan is criticised at its lines, and an accepted finding can be reworded", async () => {
  const critic = aCritic();
  const id = await critic.text(["plan", "-", "--no-tui"], { input: "# Plan\n\nDrop the table.\n" });
  await critic.critique(id, reply({ ...FINDING, path: "the plan", line: 3 }));
  expect(critic.fake.recorded("prompt")[0]).toContain("3 Drop the table.");
  const { annotations } = await critic.json(["session", "accept", id, "f1", "--body", "Back it up first."]);
  expect(annotations).toMatchObject([{ body: "Back it up first.", anchor: { quote: "Drop the table." } }]);
});

test("a large diff is read in parts, and what no part holds is named", async () => {
  const critic = aCritic();
  const text = `${"x".repeat(99)}\n`.repeat(800);
  critic.repo.write(
    Object.fromEntries(["b.ts", "c.ts", "a-lock.json", "d.ts", "e.ts"].map((name) => [name, text])),
  );
  const id = await critic.open();
  const { stdout } = await critic.critique(id, reply());
  expect(stdout).toBe("Claude Code read part of this round: no findings.\nIt was not shown: a-lock.json.\n");
  expect(critic.fake.recorded("prompt").map((prompt) => /part \d of 4/.exec(prompt)?.[0])).toHaveLength(4);
  expect(await critic.text([])).toContain("critique partial");
});

test("a critic that did get a shell could not reach the daemon", async () => {
  const critic = aCritic();
  const id = await critic.open();
  const said = path.join(critic.dir, "said");
  const tries = [`send-message ${id} --outcome approved`, `annotate ${id} --whole-review --body Fine`];
  await critic.critique(id, ...tries.map((verb) => `@run ${CUELOOP} session ${verb} 2>>${said}`), reply());
  expect(fs.readFileSync(said, "utf8").match(/runs under a critic/g)).toHaveLength(2);
  expect(await critic.json(["session", "get", id])).toMatchObject({ status: "pending", annotations: [] });
});

test("the author can neither see findings, decide on them nor comment as the person", async () => {
  const critic = aCritic();
  const asAuthor = { env: { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: "one" } };
  const id = await critic.open(asAuthor);
  await critic.critique(id, reply(FINDING));
  for (const args of [
    ["critique", id],
    ["session", "findings", id],
    ["session", "accept", id, "f1"],
    ["session", "dismiss", id, "f1"],
  ])
    expect((await critic.run(args, asAuthor)).stderr).toContain("runs under the agent whose work");
  const get = ["session", "get", id, "--view", "discussion"];
  expect(await critic.text(get)).toContain(FINDING.body);
  expect(await critic.text(get, asAuthor)).not.toContain(FINDING.body);
  expect(await critic.text([...get, "--role", "collaborator"])).not.toContain(FINDING.body);

  const [accepted] = (await critic.json(["session", "accept", id, "f1"])).annotations;
  const comment = ["session", "annotate", id, "--whole-review", "--body", "Fine."];
  for (const args of [
    ["session", "remove", id, accepted.id],
    [...comment, "--annotation-id", accepted.id],
  ])
    expect((await critic.run(args, asAuthor)).stderr).toContain("Only its author");
  expect((await critic.json(comment, asAuthor)).annotations).toMatchObject([accepted, { author: "agent" }]);
});

test("a Thread on another machine is criticised there", async () => {
  const [here, fake] = [aCritic(), aFakeAgent()];
  const box = aMachine("box");
  const PATH = `${path.dirname(fake.command)}:${box.cueloop.env.PATH}`;
  const id = `box/${await box.cueloop.text(["diff", "--no-tui"], { cwd: here.repo.dir, env: { PATH } })}`;
  await here.text(box.addArgs(), { env: { PATH: process.env.PATH } });
  expect((await here.critique(id, reply(FINDING))).stdout).toContain(FINDING.body);
  expect([here.pids().length, fake.recorded("started").length]).toEqual([0, 1]);
  await here.text(["session", "accept", id, "f1"]);
  expect(await here.findings(id)).toMatchObject([{ id: "f1", status: "accepted" }]);
});
