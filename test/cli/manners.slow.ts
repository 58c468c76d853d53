import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { text as readAll } from "node:stream/consumers";
import { promisify } from "node:util";
import { aFakeAgent, aRepo } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { aRadar } from "../panes/radar.ts";
import { aCueloop } from "../support/cueloop.ts";

test.each([
  ["dif --wait", "Did you mean cueloop diff?"],
  ["status", "Did you mean cueloop panes status or cueloop daemon status?"],
  ["version", "Did you mean cueloop --version?"],
  ["inbox", "Did you mean cueloop, with no command?"],
  ["radar", "Did you mean cueloop panes?"],
  ["install claude", "Did you mean cueloop setup?"],
  ["help sesion", "Did you mean cueloop session?"],
  ["frobnicate", 'no command "frobnicate".\nSee: cueloop --help'],
  ["--verison", "Did you mean --version?"],
  ["session anotate", "Did you mean annotate?"],
  ["panes stauts", "Did you mean status?"],
  ["diff --wiat", "Did you mean --wait?"],
  ["diff --notui", "Did you mean --no-tui?"],
  ["session send-message x --outcome approve", "Did you mean approved?"],
  ["session list --status=pendng", "Did you mean pending?"],
  ["panes wait 1 --for done,needs_input", "Did you mean needs-input?"],
  ["run --output-format jsno hi", "Did you mean json?"],
  ["setup cluade", "Did you mean claude?"],
  ["completion zhs", "Did you mean zsh?"],
])("cueloop %s gets a suggestion, and starts no daemon", async (words, suggestion) => {
  const { run, daemonPid } = aCueloop();
  const stderr = expect.stringContaining(suggestion);
  expect(await run(words.split(" "))).toEqual({ code: 2, stdout: "", stderr });
  expect(await daemonPid()).toBeUndefined();
});

test("a review can be run from start to end in JSON", async () => {
  const { run, json, text, dir } = aCueloop();
  expect(await json(["--json"])).toEqual({ agents: [], conversations: [], panes: [], threads: [] });
  const plan = { input: "# Move\n\nPack.\n" };
  const { id, ...opened } = await json(["plan", "-", "--json"], plan);
  expect(opened).toMatchObject({ title: "Move", status: "pending", revision: 1 });
  expect((await json(["--json"])).threads).toMatchObject([{ id }]);
  expect(await json(["session", "content", id, "--json"])).toMatchObject({ content: plan.input });
  await text(["export", id, "-o", `${dir}/blob`]);
  expect(await json(["import", `${dir}/blob`, "--json"])).toEqual({ id, merged: true, added: 0, removed: 0 });

  const early = await run(["wait", id, "--timeout", "1ms", "--json"]);
  expect([early.code, JSON.parse(early.stdout)]).toEqual([124, { id, status: "pending" }]);
  await json(["session", "send-message", id, "--outcome", "changes_requested", "--summary", "No.", "--json"]);
  const verdict = await run(["plan", "-", "--wait", "--json"], plan);
  expect(verdict.code).toBe(3);
  expect(JSON.parse(verdict.stdout)).toMatchObject({
    id,
    outcome: "changes_requested",
    message: { summary: "No." },
    earlier: [],
  });
  expect(await json(["session", "get", id, "--view", "summary"])).toMatchObject({ delivered: true });

  const { pid } = await json(["daemon", "restart", "--json"]);
  expect(await json(["daemon", "stop", "--json"])).toEqual({ stopped: true, pid });
  expect(await json(["daemon", "stop", "--json"])).toEqual({ stopped: false, pid: null });
});

test("Panes, Turns and set-up answer in JSON", async () => {
  const { cueloop, agent } = aRadar();
  expect(await cueloop.json(["panes", "next", "--json"])).toBeNull();
  const { id } = await agent();
  expect(await cueloop.json(["panes", "wait", id, "--json"])).toEqual({ id, state: "done", timedOut: false });
  const late = await cueloop.run(["panes", "wait", id, "--for", "running", "--timeout", "1ms", "--json"]);
  expect([late.code, JSON.parse(late.stdout)]).toEqual([124, { id, state: "done", timedOut: true }]);

  expect(await cueloop.json(["run", "--json", "--command", "sh", "echo $((6 * 7))"])).toMatchObject({
    result: "42",
  });
  const fake = aFakeAgent();
  cueloop.start(["run", "--bin", fake.command, "@work"]);
  await expect.poll(() => fake.recorded("prompt")).toEqual(["@work"]);
  const listed = await cueloop.json(["run", "list", "--json"]);
  const working = listed.find(({ state }) => state === "active");
  expect(await cueloop.json(["run", "stop", "--all", "--json"])).toContainEqual({
    id: working.id,
    stopped: true,
  });
  expect(await cueloop.json(["setup", "tmux", "--dry-run", "--json"])).toMatchObject({
    dryRun: true,
    targets: [{ name: "tmux", files: [{ file: `${cueloop.dir}/.tmux.conf`, result: "changed" }] }],
  });
});

/** Runs it with stdout on a real pipe whose reader has gone. */
async function intoClosedPipe({ argv, env, dir }, words) {
  const script =
    'f=$(mktemp -u); mkfifo "$f"; exec 3<>"$f" 4>"$f" 3<&-; rm "$f"; "$@" >&4 </dev/null; echo $?';
  const { stdout, stderr } = await promisify(execFile)("sh", ["-c", script, "sh", ...argv, ...words], {
    env,
    cwd: dir,
  });
  return { code: Number(stdout), stderr };
}

test("no command complains when its reader has gone, and no feedback is lost to it", async () => {
  const { cueloop, agent } = aRadar();
  const pane = await agent();
  fs.writeFileSync(`${cueloop.dir}/plan.md`, "# Open\n");
  const id = await cueloop.text(["plan", "-", "--no-tui"], { input: "# Judged\n" });
  await cueloop.text(["session", "send-message", id, "--outcome", "approved"]);
  await cueloop.text(["export", id, "-o", "blob"]);
  for (const words of [
    ["plan plan.md --no-tui", "", "--json", "--help", "--version", "import blob --json", `export ${id}`],
    [
      `wait ${id}`,
      `wait ${id} --json`,
      "session list",
      `session content ${id}`,
      `session events ${id} --ready`,
    ],
    ["panes", "panes --watch", "panes --json --watch", "panes status", `panes explain ${pane.id}`],
    [`panes wait ${pane.id}`, "run --command sh pwd", "run --command sh --output-format stream-json pwd"],
    ["run --no-daemon --command sh --output-format stream-json pwd", "run list --json", "setup claude"],
    ["actions", "config", "doctor", "update", "completion fish", "daemon status", "daemon logs"],
  ].flat()) {
    expect({ words, ...(await intoClosedPipe(cueloop, words.split(" ").filter(Boolean))) }).toEqual({
      words,
      code: 1,
      stderr: "",
    });
  }
  expect(await cueloop.json(["session", "get", id, "--view", "summary"])).toMatchObject({ delivered: false });
  expect(await cueloop.text(["setup", "claude"])).toContain("already set up");
});

test("a stream ends quietly at its first line after the reader has gone", async () => {
  const { start, text } = aCueloop();
  const id = await text(["plan", "-", "--no-tui"], { input: "# Move\n" });
  const events = start(["session", "events", id, "--ready"]);
  await expect.poll(() => events.stdout()).toContain("ready");
  events.child.stdout.destroy();
  await text(["session", "set-title", id, "Stay"]);
  expect(await events.ended).toMatchObject({ code: 1, stderr: "" });
});

test("the MCP server ends quietly when its host has stopped reading", async () => {
  const { argv, env } = aCueloop();
  const server = spawn(argv[0], [...argv.slice(1), "mcp"], { env });
  onTestFinished(() => void server.kill());
  const ended = Promise.all([once(server, "exit"), readAll(server.stderr)]);
  const ping = (id) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method: "ping" })}\n`);
  ping(1);
  const [answer] = await once(server.stdout, "data");
  expect(JSON.parse(answer)).toEqual({ jsonrpc: "2.0", id: 1, result: {} });

  server.stdout.destroy();
  ping(2);
  const [[code], stderr] = await ended;
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
});

test("one long setting does not push the others' sources off the screen", async () => {
  const { text, dir } = aCueloop();
  const focus = "x".repeat(200);
  fs.writeFileSync(`${dir}/own.toml`, `[critique]\nfocus = "${focus}"\n`);
  const lines = (await text(["config"], { env: { CUELOOP_CONFIG: `${dir}/own.toml` } })).split("\n");
  expect(lines.filter((line) => line.length > 80)).toEqual([
    `critique.focus = "${focus}"  # ${dir}/own.toml`,
  ]);
});

test("agents warns of a tmux server that was named and is not there", async () => {
  const { run } = aCueloop();
  expect((await run(["agents", "-L", "wrok"])).stderr).toMatch(/No tmux server is running at \S+\/wrok\./);
  expect((await run(["agents"])).stderr).toBe("No agents are running.\n");
});

test("config names the source of each setting: a default, either file, a variable, or none", async () => {
  const { text, dir } = aCueloop();
  fs.writeFileSync(`${dir}/own.toml`, '[ui]\nwrap = false\nmouse = false\n[keys]\ncomment = "i"\n');
  const repo = aRepo({ ".cueloop/config.toml": "[ui]\nmouse = true\n" });
  const env = { CUELOOP_CONFIG: `${dir}/own.toml`, CUELOOP_RUN_MAX_AGENTS: "3", CUELOOP_RUN_IDLE: "1.5m" };
  const lines = (await text(["config"], { cwd: repo.dir, env })).replace(/ +/g, " ").split("\n");
  expect(lines).toEqual(
    expect.arrayContaining([
      "ui.sidebar = true # default",
      `ui.wrap = false # ${dir}/own.toml`,
      `keys.comment = ["i"] # ${dir}/own.toml`,
      `ui.mouse = true # ${repo.dir}/.cueloop/config.toml`,
      "run.max_agents = 3 # $CUELOOP_RUN_MAX_AGENTS",
      'run.log_keep = "30d" # default',
      'run.idle = "90s" # $CUELOOP_RUN_IDLE',
      "ui.editor # not set",
      "theme.* # not set",
    ]),
  );
});

test("update says how this copy is upgraded, and starts no daemon", async () => {
  const { text, json, daemonPid } = aCueloop();
  const { steps } = await json(["update", "--json"]);
  expect(steps).toContain("git pull");
  expect(await text(["update"])).toContain(steps.join("\n  "));
  expect(await daemonPid()).toBeUndefined();
});

test("an empty inbox says what to do next, with a terminal and without", async () => {
  const { run, terminal } = aCueloop();
  const next = /cueloop diff[^]*cueloop setup/;
  expect(await run([])).toEqual({ code: 0, stdout: "", stderr: expect.stringMatching(next) });
  await terminal([]).shows(next);
});
