/** What a wrap does at its edges: signals, shells, bad input, and a daemon or a person that gets in the way. */
import fs from "node:fs";
import net from "node:net";
import { constants } from "node:os";
import path from "node:path";
import { shellWord } from "@cueloop/schema/internal";
import { aFakeAgent, aTmuxServer, needsProgram, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { aCueloop, BUNDLE, type Cueloop, isAlive } from "../support/cueloop.ts";
import { aTerminal, aWrap } from "./terminal.ts";
import { aWrappedAgent } from "./wrapped-agent.ts";

const lineOf = (cueloop: Cueloop, ...argv: string[]) =>
  [...cueloop.argv, "wrap", "--", ...argv].map(shellWord).join(" ");
const aBash = (cueloop: Cueloop) => aTerminal(["bash", "--norc", "-i"], { ...cueloop.env, PS1: "ready> " });
const pidIn = (output: string) => Number(/pid (\d+)/.exec(output)?.[1]);

test.for(["SIGHUP", "SIGINT", "SIGTERM", "SIGUSR1", "SIGUSR2"] as const)(
  "%s reaches the command, and the wrap dies of it too",
  async (signal) => {
    const terminal = aWrap(aCueloop(), ["sh", "-c", "echo pid $$; exec sleep 60"]);
    await terminal.shows(/pid \d+\r/);
    terminal.pty.kill(signal);
    expect(await terminal.ended).toMatchObject({ signal: constants.signals[signal] });
    expect(terminal.output()).toMatch(/^pid \d+\r\n$/);
    expect(isAlive(pidIn(terminal.output()))).toBe(false);
  },
);

test("a command that handles a signal decides its own end, and one that is killed takes the wrap with it", async () => {
  const handler = aWrap(aCueloop(), ["sh", "-c", "trap 'echo bye; exit 143' TERM; echo up; read _"]);
  await handler.shows("up");
  handler.pty.kill("SIGTERM");
  expect(await handler.ended).toEqual({ exitCode: 143, signal: 0 });
  expect(handler.output()).toContain("bye");
  expect(await aWrap(aCueloop(), ["sh", "-c", "kill -KILL $$"]).ended).toMatchObject({ signal: 9 });
});

test("the daemon that a wrap starts does not keep the command's terminal open", async () => {
  const cueloop = aCueloop();
  const wrap = aWrap(cueloop, ["sh", "-c", "echo pid $$; exec sleep 600"]);
  await wrap.shows(/pid \d+\r/);
  await expect.poll(cueloop.daemonPid).toBeDefined();
  wrap.pty.kill("SIGKILL");
  await expect.poll(() => isAlive(pidIn(wrap.output()))).toBe(false);
});

test("when the terminal closes or the wrap is killed, the command gets a hang-up and no socket is left", async () => {
  const cueloop = aCueloop();
  const command = ["sh", "-c", "echo pid $$; exec sleep 60"];
  const tmux = aTmuxServer(cueloop.env);
  const pane = tmux.open([...cueloop.argv, "wrap", "--", ...command]);
  const killed = aWrap(cueloop, command);
  await Promise.all([pane.shows(/pid \d+/), killed.shows(/pid \d+\r/)]);
  const pids = [pidIn(pane.screen()), pidIn(killed.output()), Number(pane.format("#{pane_pid}"))];
  await expect.poll(cueloop.daemonPid).toBeDefined();
  tmux.run("kill-server");
  killed.pty.kill("SIGKILL");
  await expect.poll(() => pids.filter(isAlive)).toEqual([]);
  await cueloop.text(["agents"]);
  expect(fs.readdirSync(`${cueloop.paths.home}/wraps`)).toEqual([]);
});

test("a suspended agent is not typed into, is found again after fg, and can be killed as a job", async () => {
  const cueloop = aCueloop();
  const [fake, shell] = [aFakeAgent(), aBash(cueloop)];
  const agents = async () => (await cueloop.json(["agents", "--json"])).agents;
  shell.type(`${lineOf(cueloop, fake.command)}\r`);
  await expect.poll(agents).toMatchObject([{ host: "wrap", state: "done" }]);
  const [{ id, pid }] = await agents();
  process.kill(pid, "SIGTSTP");
  await shell.shows("Stopped");
  expect(await agents()).toMatchObject([{ id, state: "unknown" }]);
  expect(await cueloop.run(["agents", "send", id, "hello"])).toMatchObject({
    stderr: expect.stringContaining("suspended"),
  });
  await cueloop.killDaemon();
  expect(await agents()).toEqual([]);
  shell.type("bg; sleep 1; fg\r");
  await expect.poll(agents).toMatchObject([{ id, state: "done" }]);
  await cueloop.text(["agents", "send", id, "hello"]);
  expect(fake.recorded("prompt")).toEqual(["hello"]);

  shell.forget();
  process.kill(pid, "SIGTSTP");
  await shell.shows("Stopped");
  shell.type("kill %1\r");
  await expect.poll(() => isAlive(pid)).toBe(false);
  await expect.poll(agents).toMatchObject([{ id, reason: "exited" }]);
});

test("the command has the person's variables, folder and terminal modes", async () => {
  const cueloop = aCueloop({ env: { TMUX_PANE: "%1", "odd.name": "kept", COLORTERM: "truecolor" } });
  fs.symlinkSync(tempDir(), `${cueloop.dir}/link`);
  const shell = aBash(cueloop);
  const report = (name: string) =>
    `require("fs").writeFileSync("${name}", JSON.stringify({ ...process.env, _: 0, SHLVL: 0, modes: String(require("child_process").execSync("stty -g </dev/tty")) }))`;
  const bare = [process.execPath, "-e", report("bare")].map(shellWord).join(" ");
  shell.type(
    `cd link; stty erase ^H; ${bare}; ${lineOf(cueloop, process.execPath, "-e", report("wrapped"))}; exit\r`,
  );
  await shell.ended;
  const read = (name: string) => JSON.parse(fs.readFileSync(`${cueloop.dir}/link/${name}`, "utf8"));
  expect(read("wrapped")).toEqual(read("bare"));
});

test("with no terminal it is the bare command, and a missing one gives 127", async () => {
  const cueloop = aCueloop();
  const piped = await cueloop.run(["wrap", "--", "sh", "-c", "cat; echo oops >&2; exit 3"], {
    input: "a\nb",
  });
  expect(piped).toEqual({ code: 3, stdout: "a\nb", stderr: "oops\n" });
  const waiting = cueloop.start(["wrap", "--", "sh", "-c", "echo up; exec sleep 60"]);
  await expect.poll(waiting.stdout).toBe("up\n");
  waiting.child.kill("SIGTERM");
  await waiting.ended;
  expect(waiting.child.signalCode).toBe("SIGTERM");
  const missing = await cueloop.run(["wrap", "--", "no-such-agent"]);
  expect(missing).toMatchObject({
    code: 127,
    stderr: expect.stringContaining("no-such-agent: command not found"),
  });
  expect(await cueloop.run(["wrap", "--", cueloop.dir])).toMatchObject({ code: 126 });
  expect(await cueloop.run(["wrap"])).toMatchObject({ code: 2 });
  expect(fs.existsSync(cueloop.paths.home)).toBe(false);
});

test("redirected errors, a shell's <(…), & and a home that cannot be written do not stop the command", async () => {
  const cueloop = aCueloop();
  const shell = aBash(cueloop);
  shell.type(
    `${lineOf(cueloop, "sh", "-c", "echo oops >&2")} 2>errors; ${lineOf(cueloop, "cat")} <(echo sub$((1+1)))\r`,
  );
  await shell.shows("sub2");
  expect(fs.readFileSync(`${cueloop.dir}/errors`, "utf8")).toBe("oops\n");
  shell.type(`${lineOf(cueloop, "sh", "-c", "echo behind$((1+1))")} &\r`);
  await shell.shows("behind2");
  shell.type(`CUELOOP_HOME=$PWD/errors/home ${lineOf(cueloop, "sh", "-c", "echo ran$((1+1))")}\r`);
  await shell.shows(/sh runs unwrapped[^]*ran2/);
});

test("a wrap in a wrap in a tmux pane is one agent, and is still a Pane", async () => {
  const cueloop = aCueloop();
  const tmux = aTmuxServer(cueloop.env);
  const wrap = [...cueloop.argv, "wrap", "--"];
  const fake = aFakeAgent();
  const pane = tmux.open([...wrap, ...wrap, fake.command]);
  const options = { env: { TMUX: `${tmux.socket},1,0` } };
  await pane.shows("for shortcuts");
  await expect.poll(cueloop.daemonPid).toBeDefined();
  const pid = Number(fake.recorded("started")[0]);
  expect((await cueloop.json(["agents", "--json"], options)).agents).toMatchObject([{ pid, state: "done" }]);
  expect(await cueloop.text(["panes"], options)).toContain(pane.id);
  expect(fs.readdirSync(`${cueloop.paths.home}/wraps`).filter((name) => name.endsWith(".sock"))).toHaveLength(
    1,
  );

  for (const group of ["agents", "panes"]) {
    const sending = cueloop.text([group, "send", pane.id, `from ${group}`], options);
    await expect.poll(() => fake.recorded("input").join(""), { interval: 5 }).toContain(`from ${group}`);
    pane.type("mine\r");
    await sending;
    await expect.poll(() => fake.recorded("prompt").slice(-2)).toEqual([`from ${group}`, "mine"]);
    await cueloop.text(["panes", "wait", pane.id], options);
  }
  // tmux would type now, since these keys leave no draft.
  const inputs = fake.recorded("input").length;
  const arrows = setInterval(() => pane.press("Left"), 100);
  onTestFinished(() => clearInterval(arrows));
  await expect.poll(() => fake.recorded("input").length).toBeGreaterThan(inputs);
  const whileTyping = await cueloop.run(["panes", "send", pane.id, "no"], options);
  clearInterval(arrows);
  expect(whileTyping).toMatchObject({ code: 1, stderr: expect.stringContaining("Someone is typing") });
  pane.type("exit\r");
  await expect.poll(() => isAlive(pid)).toBe(false);
  expect((await cueloop.json(["agents", "--json"], options)).agents).not.toContainEqual(
    expect.objectContaining({ host: "wrap" }),
  );
});

test("nothing is typed into a draft, or while the person presses keys that leave none", async () => {
  const { fake, terminal, send } = await aWrappedAgent();
  terminal.type("half a thought");
  await terminal.shows("half a thought");
  expect(await send("one")).toMatchObject({ type: "refused", reason: "draft" });
  terminal.type("\x15");
  const arrows = setInterval(() => terminal.type("\x1b[D"), 50);
  onTestFinished(() => clearInterval(arrows));
  await expect.poll(() => fake.recorded("input").join("")).toContain("[D");
  const whileTyping = await send("two").finally(() => clearInterval(arrows));
  expect(whileTyping).toMatchObject({ type: "refused", message: expect.stringContaining("typing") });
  const focus = setInterval(() => terminal.type("\x1b[I"), 50);
  expect(await send("three").finally(() => clearInterval(focus))).toEqual({ type: "sent" });
  expect(fake.recorded("prompt")).toEqual(["three"]);
});

test.for(["goes on", "hangs"])(
  "keys pressed during a send come after it, when the daemon %s",
  async (fate) => {
    const { cueloop, fake, terminal, send } = await aWrappedAgent();
    const daemon = Number(await cueloop.daemonPid());
    const sending = send("from cueloop");
    await expect.poll(() => fake.recorded("input").join(""), { interval: 5 }).toContain("from cueloop");
    if (fate === "hangs") process.kill(daemon, "SIGSTOP");
    for (const key of "from the person\r") terminal.type(key);
    await expect.poll(() => fake.recorded("prompt")).toEqual(["from cueloop", "from the person"]);
    process.kill(daemon, "SIGCONT");
    await sending;
    expect(fake.recorded("prompt")).toHaveLength(2);
  },
);

test("a prompt that the agent does not take is erased before the person's keys follow it", async () => {
  const { fake, terminal, send, id, client } = await aWrappedAgent({ FAKE_AGENT_QUIRKS: "deaf" });
  const sending = send("from cueloop");
  await expect.poll(() => fake.recorded("input").join(""), { interval: 5 }).toContain("from cueloop");
  terminal.type("mine");
  expect(await sending).toMatchObject({ type: "unconfirmed" });
  const screen = async () => (await client().call("agent.screen", { agent: id })).text;
  await expect.poll(screen).toMatch(/^❯\smine$/m);
});

test("after a flood the wrap's memory is bounded, and the agent's screen is read", async () => {
  const cueloop = aCueloop();
  const flood = `yes '${"x".repeat(90)}' | head -c 400000000; exec "$0"`;
  const pane = aTerminal(
    ["sh", "-c", `exec ${lineOf(cueloop, "sh", "-c", flood, aFakeAgent().command)}`],
    cueloop.env,
  );
  pane.pty.onData(pane.forget);
  const agents = async () => (await cueloop.json(["agents", "--json"])).agents;
  await expect.poll(agents, { interval: 2000, timeout: 100_000 }).toMatchObject([{ state: "done" }]);
  if (process.platform !== "linux") return;
  const peakKib = /VmHWM:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pane.pty.pid}/status`, "utf8"))?.[1];
  expect(Number(peakKib)).toBeLessThan(200_000);
}, 120_000);

test("the person is notified of a turn's end only while the terminal does not have the focus", async () => {
  const { cueloop, terminal, send, reaches, fake } = await aWrappedAgent();
  const notices = `${cueloop.dir}/notices`;
  fs.mkdirSync(`${cueloop.dir}/.config/cueloop`, { recursive: true });
  const settings = `[notifications]\non = ["done"]\nvia = []\ncommand = 'echo "$CUELOOP_NOTIFY_BODY" >>${notices}'\n`;
  fs.writeFileSync(`${cueloop.dir}/.config/cueloop/config.toml`, settings);
  for (const [report, word] of [
    ["\x1b[I", "watched"],
    ["\x1b[O", "away"],
  ]) {
    terminal.type(report);
    await send(`@run printf '\\033[?1004h' >/dev/tty @work @say ${word}`);
    await reaches({ state: "running" });
    fake.release();
    await reaches({ state: "done" });
  }
  await expect.poll(() => fs.readFileSync(notices, "utf8")).toContain("away");
  expect(fs.readFileSync(notices, "utf8").trim().split("\n")).toHaveLength(1);
});

test("the inbox shows a wrapped agent's screen, and answers its dialog", async () => {
  const { cueloop, fake, send } = await aWrappedAgent();
  const inbox = cueloop.terminal([]);
  await inbox.shows("for shortcuts");
  await send("@shell make");
  await inbox.shows(/Do you want to proceed[^]*A answer/);
  inbox.press("A");
  await inbox.shows(/asks for permission[^]*· Yes/);
  inbox.press("Down", "Enter");
  await inbox.shows('You answered "Yes"');
  expect(fake.recorded("approved")).toEqual(["make"]);
});

test("an agent that a wrapped shell starts later is listed once, in its own folder", async () => {
  const [cueloop, folder] = [aCueloop(), tempDir()];
  const shell = aWrap(cueloop, ["sh", "-i"]);
  const agents = async () => (await cueloop.json(["agents", "--json"])).agents;
  await expect.poll(cueloop.daemonPid).toBeDefined();
  expect(await agents()).toEqual([]);
  shell.type(`cd ${folder}; ${aFakeAgent({ home: cueloop.dir }).command}\r`);
  await expect.poll(agents).toMatchObject([{ host: "wrap", state: "done", cwd: folder }]);
  shell.type("exit\r");
  await expect.poll(agents).toMatchObject([{ host: "wrap", reason: "exited" }]);
});

test("an agent that answers one prompt runs bare", async () => {
  const cueloop = aCueloop();
  fs.writeFileSync(`${cueloop.dir}/claude`, "#!/bin/sh\necho parent $PPID\n", { mode: 0o755 });
  const terminal = aWrap(cueloop, ["./claude", "-p", "hello"]);
  await terminal.shows(`parent ${terminal.pty.pid}\r`);
});

test("a wrap of another version is named in a warning", async () => {
  const cueloop = aCueloop();
  fs.mkdirSync(`${cueloop.paths.home}/wraps`, { recursive: true });
  const server = net.createServer((socket) =>
    socket.on("error", () => {}).write('{"type":"hello","protocol":2}\n'),
  );
  server.listen(`${cueloop.paths.home}/wraps/${process.pid}.sock`);
  onTestFinished(() => void server.close());
  expect(await cueloop.run(["agents"])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("another version"),
  });
});

test.for([
  ["bash", ".bashrc", "alias codex='echo mine'\n"],
  ["zsh", ".zshrc", "alias codex='echo mine'\n"],
  ["fish", ".config/fish/config.fish", "alias codex 'echo mine'\n"],
])("setup %s wraps an agent, keeps the person's alias, and can be removed", async ([shell, file, own]) => {
  needsProgram(shell);
  const bin = tempDir();
  const cueloop = aCueloop({ env: { PATH: `${bin}:/usr/bin:/bin`, SHELL: `/bin/${shell}`, TERM: "dumb" } });
  fs.symlinkSync(BUNDLE, `${bin}/cueloop`);
  fs.symlinkSync(process.execPath, `${bin}/node`);
  for (const name of ["claude", "codex"])
    fs.writeFileSync(`${bin}/${name}`, '#!/bin/sh\necho "$1 in" ~/.cueloop/wraps/*.job\n', { mode: 0o755 });
  const path = `${cueloop.dir}/${file}`;
  fs.mkdirSync(`${cueloop.dir}/.config/fish`, { recursive: true });
  fs.writeFileSync(path, own);
  expect((await cueloop.run(["setup", "--dry-run"])).stderr).toContain(`cueloop setup ${shell}`);
  await cueloop.text(["setup", shell]);
  expect(await cueloop.text(["setup", shell])).toContain("already set up");
  const terminal = aTerminal([shell, "-i", "-c", "claude 'two words'; codex; sleep 1"], cueloop.env);
  await terminal.shows(/two words in \S+\d\.job\s+mine/);
  await cueloop.text(["setup", "--remove"]);
  expect(fs.readFileSync(path, "utf8")).toBe(own);
});

test("an agent that exits at a prompt is said to have exited, and messages name it in the person's words", async () => {
  const { cueloop, repo } = await aWrappedAgent();
  const refusal = async (...argv: string[]) => (await cueloop.run(argv)).stderr;
  const name = `Claude Code in ${path.basename(repo.dir)}`;
  expect(await refusal("diff", "--by", "claude", "--no-tui")).toContain(`${name} has changed nothing`);
  expect(await refusal("undo", "claude", "--turn", "3", "--dry-run")).toContain(`${name} has had no turn`);
  // The send may see the turn start before the agent exits, and then it has nothing to say.
  expect(await refusal("agents", "send", "claude", "@exit 0")).toMatch(/^$|has exited/);
});
