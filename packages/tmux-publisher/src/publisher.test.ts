import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { PaneDetailSchema, PaneListSchema } from "@cueloop/schema";
import { aFakeAgent, aRepo, aTmuxServer, recordedScreen, tempDir } from "@cueloop/testkit";
import { Tmux } from "@cueloop/tmux";
import * as v from "valibot";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { Publisher } from "./index.ts";

afterEach(() => vi.unstubAllEnvs());

const NEVER_MS = 3_600_000;

function aPublisher(server, options = {}) {
  const publisher = new Publisher({ tmux: server.socket, env: {}, refreshMs: 50, ...options });
  onTestFinished(() => publisher.close());
  const changes = [];
  publisher.subscribe((change) => changes.push(change));
  const seen = (pane) => () => publisher.state.pane(pane.id);
  return { publisher, changes, seen };
}

async function anAgentAtRest({ signal = false, inShell = false, cwd, ...options } = {}) {
  const home = tempDir();
  const fake = aFakeAgent(signal ? { home } : {});
  const server = aTmuxServer({ PATH: process.env.PATH, HOME: home });
  const pane = server.open(inShell ? ["bash", "--norc"] : [fake.command], { cwd });
  // tmux would rename the window by itself, at a moment of its own choosing.
  server.run("rename-window", "-t", pane.id, "work");
  if (inShell) pane.type(`${fake.command}\n`);
  await pane.shows("for shortcuts");
  const watching = aPublisher(server, options);
  await watching.publisher.ready;
  const prompt = (text) => pane.type(`${text}\r`);
  return { ...watching, fake, server, pane, prompt, pid: Number(fake.recorded("started")[0]) };
}

/** A pane that shows a recorded screen, drawn by a program that is no agent. */
async function aStillScreen(server, name) {
  const { screen, cols, rows, title } = recordedScreen(name);
  const file = `${tempDir()}/screen`;
  fs.writeFileSync(file, `\x1b]2;${title}\x07${screen.trimEnd()}`);
  const pane = server.open(
    [process.execPath, "-e", `process.stdout.write(fs.readFileSync("${file}")); process.stdin.resume()`],
    { cols, rows },
  );
  await pane.shows("❯");
  return pane;
}

describe("watching", () => {
  test.each([{ signal: false }, { signal: true }])("follows an agent through a turn: %j", async (options) => {
    const { publisher, changes, seen, fake, server, pane, prompt, pid } = await anAgentAtRest(options);
    server.open(["bash", "--norc"]);
    expect(publisher.state.panes).toMatchObject([{ state: "done", composer: "empty", agentPid: pid }]);
    prompt("@work @shell make @say All built.");
    await expect.poll(seen(pane)).toMatchObject({ state: "running" });
    fake.release();
    await expect.poll(seen(pane)).toMatchObject({ state: "needs-input", reason: "permission" });
    pane.press("Enter");
    await expect
      .poll(seen(pane))
      .toMatchObject({ state: "done", reason: "turn-ended", excerpt: "All built." });
    expect(publisher.hasAgents).toBe(true);
    server.run("kill-pane", "-t", pane.id);
    await expect.poll(seen(pane)).toMatchObject({ state: "gone", panePid: null });

    const states = changes.flatMap(({ transitions }) => transitions.map(({ from, to }) => `${from}>${to}`));
    expect(states.join(" ")).toMatch(
      /^undefined>done done>running running>needs-input needs-input>(running running>)?done done>gone$/,
    );
    expect(publisher.hasAgents).toBe(false);
    expect(publisher.state.panes).toHaveLength(1);
  });

  test.runIf(process.platform === "linux")(
    "the status file in the agent's own home is heard between looks",
    async () => {
      const { seen, fake, pane, prompt } = await anAgentAtRest({ signal: true, refreshMs: NEVER_MS });
      prompt("@work @say Heard.");
      await expect.poll(seen(pane)).toMatchObject({ state: "running" });
      fake.release();
      await expect.poll(seen(pane)).toMatchObject({ state: "done", excerpt: "Heard." });
    },
  );

  test("a hundred looks at a still screen notify nobody", async () => {
    const { publisher, changes } = await anAgentAtRest({ signal: true, refreshMs: NEVER_MS });
    const { revision } = publisher.state;
    changes.length = 0;
    for (let look = 0; look < 100; look++) await publisher.look();
    expect(changes).toEqual([]);
    expect(publisher.state.revision).toBe(revision);
  });

  test("publishes the contract's list and detail, whose commands reach the right server", async () => {
    const repo = aRepo({ "api/a": "" });
    repo.sh("git worktree add -q -b topic linked");
    const { publisher, seen, pane } = await anAgentAtRest({ cwd: `${repo.dir}/linked/api` });
    await expect.poll(seen(pane)).toMatchObject({ branch: "topic", workspaceLabel: "api", inView: false });
    const [item] = v.parse(PaneListSchema, publisher.state.list()).items;
    expect(item).toMatchObject({
      resource: "cueloop://0/0/0",
      agent: "claude-code",
      cwd: `${repo.dir}/linked/api`,
    });
    expect(execFileSync(item.next.argv[0], item.next.argv.slice(1), { encoding: "utf8" })).toContain(
      "Claude Code",
    );
    const detail = v.parse(PaneDetailSchema, publisher.state.read(item.resource)).item;
    expect(detail).toMatchObject({ status: "finished", process: { subtask_count: 0 } });
    expect(detail.process.agent_memory_kib).toBeGreaterThan(10_000);
  });

  test("an agent that exits to its shell is done, then forgotten, and the next one is new", async () => {
    const { publisher, seen, fake, pane, prompt } = await anAgentAtRest({
      inShell: true,
      exitedMs: 2_000,
    });
    const { instance, stateChangedAt } = publisher.state.pane(pane.id);
    const history = [];
    publisher.subscribe(() => history.push(...publisher.state.panes));
    prompt("@exit 0");
    await expect.poll(() => publisher.state.panes).toEqual([]);
    expect(history.at(-1)).toMatchObject({ state: "done", reason: "exited", instance, agentPid: undefined });
    expect(Date.parse(history.at(-1).stateChangedAt)).toBeGreaterThan(Date.parse(stateChangedAt));
    pane.type(`${fake.command}\n`);
    await expect.poll(seen(pane)).toMatchObject({ composer: "empty" });
    expect(publisher.state.pane(pane.id).instance).not.toBe(instance);
  });

  test("a killed agent has exited, though its screen and its wrapper remain", async () => {
    const [fake, server] = [aFakeAgent(), aTmuxServer()];
    const pane = server.open(["sh", "-c", `exec 2>/dev/null; ${fake.command}; read line`]);
    const { publisher, seen } = aPublisher(server);
    await expect.poll(seen(pane)).toMatchObject({ composer: "empty" });
    process.kill(Number(fake.recorded("started")[0]), "SIGKILL");
    await expect.poll(seen(pane)).toMatchObject({ reason: "exited" });
    expect((await publisher.look()).pane(pane.id)).toMatchObject({ reason: "exited", composer: "absent" });
    expect(await publisher.send(pane.id, "hello")).toMatchObject({ reason: "gone" });
  });

  test("a suspended agent is unknown, and takes no text", async () => {
    const { publisher, seen, pane, pid } = await anAgentAtRest({ inShell: true });
    onTestFinished(() => void process.kill(pid, "SIGKILL"));
    process.kill(pid, "SIGSTOP");
    await expect.poll(seen(pane)).toMatchObject({ state: "unknown", agentPid: pid });
    expect(await publisher.send(pane.id, "hello")).toMatchObject({ reason: "unreadable" });
  });

  test("an agent known only by its screen is listed, explained, and takes no text", async () => {
    const server = aTmuxServer();
    const pane = await aStillScreen(server, "claude-code-after-clear-40");
    const { publisher, seen } = aPublisher(server);
    await expect
      .poll(seen(pane))
      .toMatchObject({ state: "done", agent: { kind: "claude-code" }, agentPid: undefined });
    expect(await publisher.explain("0")).toMatchObject({
      rule: "composer:at-rest",
      recognisedBy: "title",
      recording: { agent: "claude-code", cols: 40, rows: 24, title: "✳ Claude Code", screen: pane.screen() },
    });
    expect(publisher.screen(pane.id)).toBe(pane.screen());
    expect(await publisher.send(pane.id, "hello")).toMatchObject({ reason: "hidden-process" });
  });

  test("a moved pane changes its URI and nothing else, and a linked one is listed once", async () => {
    const { publisher, changes, server, pane } = await anAgentAtRest({ refreshMs: NEVER_MS });
    const other = server.open(["cat"]);
    server.run("new-session", "-d", "-t", "$1", ";", "join-pane", "-h", "-d", "-s", pane.id, "-t", other.id);
    await pane.shows("for shortcuts");
    expect((await publisher.look()).list().items).toMatchObject([{ resource: "cueloop://1/1/0" }]);
    expect(changes[1]).toMatchObject({
      changedUris: ["cueloop://list", "cueloop://0/0/0", "cueloop://1/1/0"],
      uriSetChanged: true,
      transitions: [],
    });
  });

  test("a Pane is in view while a client shows it", async () => {
    const { seen, server, pane } = await anAgentAtRest();
    aTmuxServer().open(["env", "-u", "TMUX", "tmux", "-S", server.socket, "attach"]);
    await expect.poll(seen(pane)).toMatchObject({ inView: true });
    server.run("new-window", "cat");
    await expect.poll(seen(pane)).toMatchObject({ inView: false });
  });

  test("excerpts are masked, or left out", async () => {
    const { seen, server, pane, prompt } = await anAgentAtRest();
    prompt("@say Set API_KEY=hunter2hunter2 first.");
    await expect
      .poll(seen(pane))
      .toMatchObject({ excerpt: "Set API_KEY=[redacted] first.", excerptRedacted: true });
    const { publisher } = aPublisher(server, { excerpts: false });
    expect(JSON.stringify((await publisher.look()).detail(pane.id).item.context)).toBe(
      '{"excerpt_redacted":false}',
    );
  });
});

describe("when tmux fails", () => {
  test("a hung server leaves the last state, marked stale, until it answers again", async () => {
    const { server, pane } = await anAgentAtRest({ refreshMs: NEVER_MS });
    const { publisher, seen } = aPublisher(server, {
      tmux: new Tmux(server.socket, { timeoutMs: 1_000 }),
    });
    await expect.poll(seen(pane)).toMatchObject({ state: "done" });
    const pid = Number(pane.format("#{pid}"));
    onTestFinished(() => void process.kill(pid, "SIGCONT"));
    process.kill(pid, "SIGSTOP");
    const state = await publisher.look();
    const stale = {
      stale: true,
      warnings: [expect.stringContaining("did not answer"), expect.stringContaining("stale")],
    };
    expect(state.list()).toMatchObject({ ...stale, items: [{ state: "done" }] });
    expect(state.detail(pane.id)).toMatchObject(stale);
    expect(await publisher.send(pane.id, "hello")).toMatchObject({ reason: "tmux-unavailable" });
    process.kill(pid, "SIGCONT");
    await expect.poll(() => publisher.state.list()).toMatchObject({ stale: false, warnings: [] });
  });

  test("after a restart, the same id is another Pane and the socket is announced again", async () => {
    const env = { CUELOOP_PANES_SOCKET_PATH: `${tempDir()}/panes.sock` };
    const { publisher, seen, fake, server, pane } = await anAgentAtRest({ env, goneMs: NEVER_MS });
    const announced = () => server.run("show-options", "-gqv", "@cueloop_socket_path").trim();
    expect(await publisher.listen()).toBe(announced());
    const { instance } = publisher.state.pane(pane.id);
    server.run("kill-server");
    await expect.poll(seen(pane)).toMatchObject({ state: "gone" });
    await expect.poll(() => publisher.serverGone).toBe(true);

    expect(server.open([fake.command]).id).toBe(pane.id);
    await expect.poll(seen(pane)).toMatchObject({ state: "done" });
    expect(await publisher.send(pane.id, "hello", { instance })).toMatchObject({ reason: "other-agent" });
    expect(announced()).toBe(env.CUELOOP_PANES_SOCKET_PATH);
    await publisher.close();
    expect(announced()).toBe("");
  });

  test.each([
    ["no server", () => {}, "No tmux server"],
    ["no tmux", () => vi.stubEnv("PATH", tempDir()), "not installed"],
  ])("%s is a warning on an empty list", async (_, arrange, warning) => {
    arrange();
    const { publisher } = aPublisher({ socket: `${tempDir()}/none` }, { warnings: ["A Profile is broken."] });
    expect(publisher.state.list()).toMatchObject({ revision: 0, items: [] });
    await publisher.ready;
    expect(publisher.state.warnings).toEqual([expect.stringContaining(warning), "A Profile is broken."]);
    expect(publisher.serverGone).toBe(true);
  });

  test.each([0, 1])(
    "a pane that cannot be captured after %i s of quiet keeps its state, with a warning, and takes no text",
    async (quiet) => {
      const { server, pane } = await anAgentAtRest({ refreshMs: NEVER_MS });
      const { publisher, seen } = aPublisher(server);
      await expect.poll(seen(pane)).toMatchObject({ state: "done" });
      const printedAt = Number(pane.format("#{window_activity}"));
      await expect.poll(() => Date.now() / 1000 - printedAt).toBeGreaterThanOrEqual(quiet);
      await publisher.look();
      server.run("set", "-s", "command-alias[99]", "capture-pane=has-session -t none ; capturep");
      expect(await publisher.send(pane.id, "hello")).toMatchObject({ reason: "unreadable" });
      expect(publisher.state.list()).toMatchObject({
        items: [{ state: "done" }],
        warnings: ["Pane %0 could not be captured."],
      });
    },
  );
});

describe("send", () => {
  test.each([{ signal: false }, { signal: true }])(
    "types once, whole, one at a time: %j",
    async (options) => {
      const { publisher, fake, pane } = await anAgentAtRest(options);
      const text = `Enter C-c; #(id)\n${"日本語 line\n".repeat(2_000)}end`;
      const outcomes = await Promise.all([publisher.send(pane.id, text), publisher.send("0", "second")]);
      expect(outcomes).toMatchObject([{ type: "sent" }, { type: "refused", reason: "sending" }]);
      expect(fake.recorded("prompt")).toEqual([text]);
    },
  );

  test("keeps commands and control codes as text", async () => {
    const { publisher, fake, pane } = await anAgentAtRest();
    for (const text of ["!rm -r x", "/clear", "exit", "a\x1b[201~\r!b", "see @file"]) {
      expect(await publisher.send(pane.id, text)).toEqual({ type: "sent" });
    }
    expect(fake.recorded("prompt")).toEqual([" !rm -r x", "> /clear ", "> exit", "a[201~\n!b", "see @file "]);
  });

  test("a prompt that leads straight to a dialog approves nothing", async () => {
    const { publisher, seen, fake, pane } = await anAgentAtRest();
    expect(await publisher.send(pane.id, "@shell make")).toEqual({ type: "sent" });
    await expect.poll(seen(pane)).toMatchObject({ state: "needs-input" });
    expect(fake.recorded("approved")).toEqual([]);
  });

  test.each([
    ["@work\r", "esc to interrupt", "running"],
    ["@shell make\r", "proceed?", "dialog"],
    ["half typed", "half typed", "draft"],
  ])("after %j, types nothing, whatever the last look said", async (typed, shown, reason) => {
    const { publisher, fake, pane } = await anAgentAtRest({ refreshMs: NEVER_MS });
    pane.type(typed);
    await pane.shows(shown);
    expect(await publisher.send(pane.id, "hello")).toMatchObject({ type: "refused", reason });
    pane.type("~");
    await expect.poll(() => fake.recorded("input").join("")).toBe(`${typed}~`);
  });

  test("says why not for no text, no Pane and no agent", async () => {
    const { publisher, server, pane } = await anAgentAtRest();
    expect(await publisher.send(pane.id, " \x03\n")).toMatchObject({ reason: "empty-text" });
    expect(await publisher.send("%99", "hello")).toMatchObject({ reason: "not-found" });
    expect(await publisher.send(server.open(["bash", "--norc"]).id, "hello")).toMatchObject({
      reason: "not-found",
    });
  });

  test("leaves copy mode, unless a person is looking", async () => {
    const { publisher, seen, fake, server, pane } = await anAgentAtRest();
    server.run("copy-mode", "-t", pane.id);
    expect(await publisher.send(pane.id, "one\ntwo")).toEqual({ type: "sent" });
    aTmuxServer().open(["env", "-u", "TMUX", "tmux", "-S", server.socket, "attach"]);
    await expect.poll(seen(pane)).toMatchObject({ inView: true, composer: "empty" });
    server.run("copy-mode", "-t", pane.id);
    expect(await publisher.send(pane.id, "three")).toMatchObject({ reason: "copy-mode" });
    expect(fake.recorded("prompt")).toEqual(["one\ntwo"]);
  });

  test.each([
    ["a dialog opens", "@shell make\r", "proceed?", "A dialog opened"],
    ["the person starts to type", "mine", "mine", "Other text"],
  ])("holds back Enter when %s between the look and the paste", async (_, typed, shown, message) => {
    const { publisher, fake, pane } = await anAgentAtRest();
    const paste = publisher.tmux.paste.bind(publisher.tmux);
    vi.spyOn(publisher.tmux, "paste").mockImplementation(async (...args) => {
      pane.type(typed);
      await pane.shows(shown);
      return paste(...args);
    });
    expect(await publisher.send(pane.id, "hello")).toEqual({
      type: "unconfirmed",
      pressedEnter: false,
      message: expect.stringContaining(message),
    });
    expect(fake.recorded("input").join("")).toBe(`${typed}\x1b[200~hello\x1b[201~`);
  });

  test("presses Enter again when the agent took the first for a line break", async () => {
    const { publisher, fake, pane } = await anAgentAtRest();
    vi.spyOn(publisher.tmux, "pressEnter").mockImplementationOnce(async () => (pane.type("\n"), "pasted"));
    expect(await publisher.send(pane.id, "hello")).toEqual({ type: "sent" });
    expect(fake.recorded("prompt")).toEqual(["hello\n"]);
  });

  test("presses Enter once only while the agent shows no sign of having read it", async () => {
    const { publisher, pane } = await anAgentAtRest();
    const now = performance.now.bind(performance);
    const clock = vi.spyOn(performance, "now");
    onTestFinished(() => clock.mockRestore());
    // From the Enter on, the clock runs ten times as fast, to shorten the wait for a turn.
    const pressEnter = vi.spyOn(publisher.tmux, "pressEnter").mockImplementation(async () => {
      const from = now();
      clock.mockImplementation(() => from + (now() - from) * 10);
      return "pasted";
    });
    expect(await publisher.send(pane.id, "hello")).toMatchObject({ type: "unconfirmed", pressedEnter: true });
    expect(pressEnter).toHaveBeenCalledOnce();
  });
});

test("finds the Pane above a process by ancestry", async () => {
  const { publisher, server, pane, pid } = await anAgentAtRest({ inShell: true });
  const other = server.open(["sh", "-c", "cat; exit"]);
  expect(await publisher.paneAbove(pid)).toMatchObject({ id: pane.id });
  for (const above of [pane, other]) {
    expect(await publisher.paneAbove(Number(above.format("#{pane_pid}")))).toBeUndefined();
  }
});
