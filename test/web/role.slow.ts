/** What a paired browser may and may not do. */
import fs from "node:fs";
import { methods } from "@cueloop/protocol";
import { BROWSER_METHODS } from "@cueloop/protocol/internal";
import { aRepo, aTmuxServer } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aRemoteAgent } from "../machines/remote-agent.ts";
import { aRadar } from "../panes/radar.ts";
import { aCueloop } from "../support/cueloop.ts";
import { aMachine } from "../support/machine.ts";
import { aDevice } from "./wire.ts";

const REFUSED = { code: "forbidden", message: expect.stringContaining("A paired browser may not") };

/** These start a program, write or read a file, or give another role. */
const NEVER =
  /^(?:turn|repo|machines|harness|herdr|ghostty)\.|^daemon\.(?!ping)|^web\.(?!push|setPush|inboxSettings|reviewSettings)|^agent\.(?:undo|redo|focus)$|^session\.(?:create|open|reviseSource|submitRevision|apply|import|delete|workbench|projectFiles|fileContents|startPost|check|critique)$/;

test("every method and parameter outside the role is refused", async () => {
  const { call } = await aDevice(aCueloop());
  expect(Object.keys(BROWSER_METHODS).filter((method) => NEVER.test(method))).toEqual([]);
  for (const method of Object.keys(methods).filter((name) => !(name in BROWSER_METHODS)))
    await expect(call(method), method).rejects.toMatchObject(REFUSED);
  for (const method of Object.keys(BROWSER_METHODS)) {
    await expect(call(method, { env: { PATH: "/tmp" } }), method).rejects.toMatchObject(REFUSED);
    await expect(call(method, { from: { kind: "file" } }), method).rejects.toMatchObject(REFUSED);
    await expect(call(method, { id: "1", tmuxSocket: "/no/such/socket" }), method).rejects.toMatchObject(
      REFUSED,
    );
  }
});

test("no Source, path or socket of the browser's choosing is opened", async () => {
  const cueloop = aCueloop();
  const repo = aRepo({ "a.txt": "one\n", "secret.txt": "hunter2\n" });
  repo.write({ "a.txt": "two\n" });
  const id = await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });
  const { call } = await aDevice(cueloop);
  const tmux = aTmuxServer(cueloop.env);
  const pane = tmux.open(["cat"]);
  const agent = { kind: "agent", agent: "codex" };
  for (const params of [
    { source: { kind: "file", type: "plan", path: `${repo.dir}/secret.txt` } },
    { source: { kind: "git" } },
    { source: { kind: "pr", name: "1" } },
    { source: { kind: "stdin", type: "plan", content: "x" } },
    { source: { ...agent, tmuxSocket: tmux.socket } },
    { source: agent, cwd: repo.dir },
    { source: agent, meta: { planPath: `${repo.dir}/secret.txt` } },
    { source: agent, bindTo: { type: "pane", tmuxSocket: tmux.socket, paneId: pane.id } },
    { source: agent, bindTo: { type: "agent", agent: "codex", tmuxSocket: tmux.socket } },
  ])
    await expect(call("session.openSource", { cwd: "/", ...params })).rejects.toMatchObject(REFUSED);
  await expect(call("pane.markSeen", { tmuxSocket: tmux.socket, id: pane.id })).rejects.toMatchObject(
    REFUSED,
  );

  const readers = Object.keys(BROWSER_METHODS).filter((method) => BROWSER_METHODS[method].includes("path"));
  for (const method of readers) {
    for (const path of ["secret.txt", "../secret.txt", `${repo.dir}/secret.txt`]) {
      const side = BROWSER_METHODS[method].includes("side") ? "new" : undefined;
      const answer = JSON.stringify(await call(method, { id, path, side }).catch(String));
      expect(answer).not.toMatch(new RegExp(`hunter2|${btoa("hunter2").slice(0, 8)}`));
    }
  }
});

test("counts as the person for a prompt, a dialog and a verdict, and a retry acts once", async () => {
  const { cueloop, agent, reaches, tmux } = aRadar();
  const repo = aRepo({ "a.txt": "one\n" });
  const claude = await agent({ cwd: repo.dir, signal: true });
  const [{ id: name }] = (await cueloop.json(["agents", "--json"])).agents;
  const { call } = await aDevice(cueloop);

  const prompt = { agent: name, text: "@shell echo two > a.txt" };
  expect(await call("agent.send", prompt, "key")).toMatchObject({ type: "sent" });
  await call("agent.send", prompt, "key");
  await reaches(claude, "needs-input");
  await call("pane.markSeen", { tmuxSocket: tmux.socket, id: claude.id });
  const { dialog } = await call("agent.dialog", { agent: name });
  repo.write({ "a.txt": "two\n" });
  expect(await call("agent.answer", { agent: name, dialog: dialog.id, options: ["Yes"] })).toMatchObject({
    type: "answered",
  });
  expect(fs.readFileSync(cueloop.paths.log, "utf8")).toMatch(/Dialog .*, device \w+: answered/);
  await reaches(claude, "done");
  expect(claude.recorded("prompt")).toHaveLength(1);

  const source = { kind: "agent", agent: name };
  const open = () => call("session.openSource", { source, cwd: "/", bindTo: { type: "agent", agent: name } });
  await expect.poll(open).toHaveProperty("thread");
  const { thread } = await open();
  expect(
    await call("session.sendMessage", { id: thread.id, outcome: "approved", via: "screen" }),
  ).toMatchObject({ status: "resolved" });
});

test("cannot have a shell run its text", async () => {
  const { cueloop, agent } = aRadar();
  const claude = await agent();
  await cueloop.text(["run", "--command", "sh", "echo ready"]);
  const { agents } = await cueloop.json(["agents", "--json"]);
  const idOf = (kind: string) => agents.find((listed) => listed.kind === kind).id;
  const { call } = await aDevice(cueloop);
  await expect(call("agent.send", { agent: idOf("command"), text: "echo ran" })).rejects.toMatchObject(
    REFUSED,
  );
  const source = { kind: "agent", agent: idOf("command") };
  await expect(call("session.openSource", { source, cwd: "/" })).rejects.toMatchObject(REFUSED);
  for (const text of ["!echo ran", "\n !echo ran", "\x07!echo ran"])
    await expect(call("agent.send", { agent: idOf("claude-code"), text }), text).rejects.toMatchObject(
      REFUSED,
    );
  expect(claude.recorded("input")).toEqual([]);
});

test("cannot give a verdict that would be typed into a shell", async () => {
  const cueloop = aCueloop();
  const { dir: cwd } = aRepo({ "a.txt": "one\n" });
  await cueloop.text(["run", "--command", "sh", "echo two > a.txt"], { cwd });
  const [shell] = (await cueloop.json(["agents", "--json"])).agents;
  const owner = await cueloop.connect();
  const bindTo = { type: "agent", agent: shell.id } as const;
  const { thread } = await owner.call("session.openSource", { source: { kind: "git" }, cwd, bindTo });
  const { call } = await aDevice(cueloop);
  const verdict = { id: thread.id, outcome: "changes_requested", summary: "echo ran" };
  await expect(call("session.sendMessage", verdict)).rejects.toMatchObject(REFUSED);
  await expect(call("delivery.resend", { threadId: thread.id })).rejects.toMatchObject(REFUSED);
});

test("has the same role on another machine", async () => {
  const here = aCueloop();
  const box = aMachine("box");
  await aRemoteAgent(box, { "a.txt": "one\n" });
  const id = `box/${await box.cueloop.text(["plan", "-", "--no-tui"], { input: "Use Redis." })}`;
  await box.addTo(here);
  const { call, events } = await aDevice(here);
  await call("events.subscribe");
  const findPane = async () =>
    (await call("inbox.list", { all: true, machines: true })).items.find(({ type }) => type === "pane");
  await expect.poll(findPane).toBeDefined();
  const { pane, agentId } = await findPane();

  expect((await call("agent.screen", { agent: agentId })).text).toContain("for shortcuts");
  await call("pane.markSeen", { tmuxSocket: pane.tmuxSocket, id: pane.id });
  const unwatched = `box/${box.cueloop.dir}/unwatched`;
  for (const [method, params] of [
    ["pane.markSeen", { tmuxSocket: unwatched, id: pane.id }],
    ["session.fileContents", { id, path: "a.txt" }],
    ["session.reviseSource", { id }],
    ["agent.undo", { agent: agentId }],
    ["agent.changes", { agent: agentId, env: {} }],
  ] as const)
    await expect(call(method, params), method).rejects.toMatchObject(REFUSED);

  await call("session.sendMessage", { id, outcome: "approved" });
  await expect
    .poll(() => events)
    .toContainEqual(expect.objectContaining({ event: "message.sent", sessionId: id }));
});
