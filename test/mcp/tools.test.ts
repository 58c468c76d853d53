import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { aRepo } from "@cueloop/testkit";
import { Client as ModernClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as ModernTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { aRadar } from "../panes/radar.ts";
import { aCueloop, BUNDLE } from "../support/cueloop.ts";

const ME = { name: "test", version: "1" };
const PLAN = { type: "plan", content: "# Greet\n\nSay hello.\n" };

async function aHost({ cueloop = aCueloop(), cwd = cueloop.dir, modern = false } = {}) {
  const [command, ...args] = [...cueloop.argv, "mcp"];
  const launch = { command, args, env: cueloop.env, cwd };
  const person = await cueloop.connect();
  const mcp = modern
    ? new ModernClient(ME, { versionNegotiation: { mode: { pin: "2026-07-28" } } })
    : new Client(ME);
  await mcp.connect(modern ? new ModernTransport(launch) : new StdioClientTransport(launch));
  onTestFinished(() => mcp.close());
  async function text(name, input = {}) {
    const { content, isError } = await mcp.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  }
  const json = async (name, input) => JSON.parse(await text(name, input));
  const becomes = (id, expected) =>
    expect.poll(() => person.call("session.get", { id, view: "summary" })).toMatchObject(expected);
  return { cueloop, person, mcp, text, json, becomes };
}

test.for([false, true])(
  "an agent goes round the loop with the tools alone (new protocol: %s)",
  async (modern) => {
    const repo = aRepo({ "a.ts": "one\n" });
    repo.write({ "a.ts": "two\n" });
    const { cueloop, person, text, json, becomes } = await aHost({ cwd: repo.dir, modern });
    const { id, shown } = await json("open_review");
    expect(shown).toContain(`cueloop ${id}`);
    expect(await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir })).toBe(id);
    expect(await text("wait_for_verdict", { id, timeout_seconds: 0 })).toContain("No verdict");

    const location = { path: "a.ts", side: "new", line: 1 };
    await person.call("session.comment", { id, annotation: { id: "a_1", location, body: "Why two?" } });
    await person.call("session.sendMessage", { id, outcome: "changes_requested" });
    const comment = {
      id: "a_1",
      place: "a.ts:1",
      side: "new",
      quote: "two",
      author: "reviewer",
      body: "Why two?",
    };
    expect(await json("read_comments", { id })).toMatchObject({
      outcome: "changes_requested",
      comments: [comment],
    });
    await becomes(id, { delivered: false });
    expect(await text("wait_for_verdict", { id })).toMatch(/changes requested[^]*a\.ts:1[^]*Why two\?/);
    await becomes(id, { delivered: true });

    const answer = { id, comment: "a_1", body: "A slip." };
    await text("answer_comment", answer);
    await becomes(id, { revision: 1, agentReplied: true });
    // It has answered that verdict, so it is not handed it again.
    expect(await text("wait_for_verdict", { id, timeout_seconds: 0 })).toContain("No verdict");
    repo.write({ "a.ts": "three\n" });
    expect(await json("submit_revision", { id, addressed: ["a_1"] })).toMatchObject({ revision: 2 });
    await text("answer_comment", { ...answer, body: "Mended." });
    expect((await person.call("session.content", { id })).content).toContain("+three");
    expect((await json("read_comments", { id })).comments).toEqual([]);
    expect((await json("read_comments", { id, all: true })).comments).toMatchObject([
      { open: false, replies: ["A slip.", "Mended."].map((body) => ({ author: "agent", body })) },
    ]);

    const waiting = text("wait_for_verdict", { id });
    await becomes(id, { awaited: true });
    await cueloop.killDaemon();
    await person.call("session.sendMessage", { id, outcome: "approved" });
    expect(await waiting).toContain("# Review: Approved");
    await becomes(id, { delivered: true });
  },
);

test("no tool gives a verdict, and list_panes is the published list", async () => {
  const radar = aRadar();
  await radar.agent();
  const { mcp, json } = await aHost(radar);
  const { tools } = await mcp.listTools();
  expect(tools.map(({ name }) => name).toSorted()).toEqual([
    "answer_comment",
    "list_panes",
    "open_review",
    "read_comments",
    "submit_revision",
    "wait_for_verdict",
  ]);
  expect((await json("list_panes")).items).toMatchObject([{ id: "%0", state: "done" }]);
});

test("a document is read again from its file, and text has to be given again", async () => {
  const { cueloop, person, text, json } = await aHost();
  fs.writeFileSync(`${cueloop.dir}/plan.md`, "# One\n");
  const { id, title } = await json("open_review", { type: "plan", file: "plan.md" });
  fs.writeFileSync(`${cueloop.dir}/plan.md`, "# Two\n");
  await text("submit_revision", { id });
  expect([title, (await person.call("session.content", { id })).content]).toEqual(["One", "# Two\n"]);

  const inline = await json("open_review", PLAN);
  await expect(text("submit_revision", { id: inline.id })).rejects.toThrow("file or content");
  expect(await json("submit_revision", { id: inline.id, content: "# B" })).toMatchObject({ revision: 2 });
});

test("a wait that is cancelled stops listening and acknowledges nothing", async () => {
  const { person, mcp, text, json, becomes } = await aHost();
  const { id } = await json("open_review", PLAN);
  const cancel = new AbortController();
  const waiting = mcp.callTool({ name: "wait_for_verdict", arguments: { id } }, undefined, cancel);
  await becomes(id, { awaited: true });
  cancel.abort();
  await expect(waiting).rejects.toThrow(/abort/i);
  await becomes(id, { awaited: false });
  await person.call("session.sendMessage", { id, outcome: "approved" });
  await text("read_comments", { id });
  await becomes(id, { delivered: false });
});

test("feedback that cannot be written is not acknowledged", async () => {
  const { cueloop, person, json, becomes } = await aHost();
  const { id } = await json("open_review", PLAN);
  const server = spawn(cueloop.argv[0], [...cueloop.argv.slice(1), "mcp"], { env: cueloop.env });
  onTestFinished(() => void server.kill());
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  send({
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: ME },
  });
  await once(server.stdout, "data");
  send({ id: 2, method: "tools/call", params: { name: "wait_for_verdict", arguments: { id } } });
  await becomes(id, { awaited: true });
  server.stdout.destroy();
  const exited = once(server, "exit");
  await person.call("session.sendMessage", { id, outcome: "approved" });
  await exited;
  expect(await person.call("session.get", { id, view: "summary" })).toMatchObject({ delivered: false });
});

test("bad input is an error that names its remedy, and opens nothing", async () => {
  const { person, text, json, becomes } = await aHost();
  const { id } = await json("open_review", PLAN);
  for (const [name, input, said] of [
    ["open_review", {}, /git/],
    ["open_review", { cwd: "/no/such" }, "no folder at /no/such"],
    ["open_review", { type: "plan" }, "needs file or content"],
    ["open_review", { type: "plan", file: "-" }, "no file at"],
    ["open_review", { type: "plan", file: "/dev/stdin" }, "no file at"],
    ["open_review", { ...PLAN, file: "a.md" }, "Both"],
    ["open_review", { ...PLAN, staged: true }, "for a diff from git"],
    ["open_review", { ...PLAN, content: " " }, "empty"],
    ["open_review", { content: "no patch" }, /patch|diff/],
    ["open_review", { ...PLAN, outcome: "approved" }, "outcome"],
    ["wait_for_verdict", { id: "ses_none" }, "no review ses_none"],
    ["wait_for_verdict", { id, timeout_seconds: -1 }, "timeout_seconds"],
    ["answer_comment", { id, comment: "a_9", body: "Hm" }, "no comment a_9"],
    ["submit_revision", { id, content: "# B", addressed: ["a_9"] }, "read_comments"],
  ]) {
    await expect(text(name, input)).rejects.toThrow(said);
  }
  expect(await person.call("session.list", { view: "summary" })).toMatchObject([{ id, revision: 1 }]);

  const waiting = text("wait_for_verdict", { id }).catch(String);
  await becomes(id, { awaited: true });
  await person.call("session.delete", { id });
  expect(await waiting).toContain("was deleted");
});

test("a Thread that a tool opens is bound to the agent that runs the server, and shown beside it", async () => {
  const radar = aRadar();
  const { cueloop } = radar;
  const person = await cueloop.connect();
  // Some agents hide tmux from their servers, so the Pane is found on a server that is already watched.
  await radar.agent();
  await radar.list();
  const requests = [
    {
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: ME },
    },
    { id: 2, method: "tools/call", params: { name: "open_review", arguments: PLAN } },
  ];
  const lines = requests.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const agent = `#!${process.execPath}
const env = { ...process.env, TMUX: undefined, TMUX_PANE: undefined };
const server = require("node:child_process").spawn(process.execPath, ${JSON.stringify([BUNDLE, "mcp"])}, { env });
server.stdin.write(${JSON.stringify(lines.join(""))});
server.stdout.pipe(process.stdout);`;
  fs.writeFileSync(`${cueloop.dir}/claude`, agent, { mode: 0o755 });
  const pane = radar.tmux.open([`${cueloop.dir}/claude`], { cwd: cueloop.dir, cols: 400 });
  await pane.shows("now open in tmux");
  expect(await person.call("session.list", { view: "summary" })).toMatchObject([
    { agent: { kind: "claude-code", pane: { id: pane.id } } },
  ]);
});
