import fs from "node:fs";
import { aTmuxServer, tempDir } from "@cueloop/testkit";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { callerSocketPath, defaultSocketPath, Tmux } from "./index.ts";

afterEach(() => vi.unstubAllEnvs());

const targetOf = (pane) => ({ id: pane.id, pid: Number(pane.format("#{pane_pid}")) });

/** A program that asks for bracketed paste and records every byte. */
async function aRecorder(server) {
  const file = `${tempDir()}/input`;
  fs.writeFileSync(file, "");
  const pane = server.open(["sh", "-c", `stty raw -echo; printf '\\033[?2004hready'; exec cat >${file}`]);
  await pane.shows("ready");
  await expect.poll(() => pane.format("#{pane_current_command}")).toBe("cat");
  return { pane, target: targetOf(pane), received: () => fs.readFileSync(file, "utf8") };
}

/** A person's terminal: a pane of another server, attached to this one. */
async function attach(server, pane) {
  const outer = aTmuxServer();
  const terminal = outer.open([
    "env",
    "-u",
    "TMUX",
    "tmux",
    "-u",
    "-S",
    server.socket,
    "attach",
    "-t",
    pane.id,
  ]);
  await expect.poll(() => server.run("list-clients", "-F", "#{pane_id}")).toContain(pane.id);
  return terminal;
}

function stop(server) {
  const pid = Number(server.run("display-message", "-p", "#{pid}"));
  const resume = () => void process.kill(pid, "SIGCONT");
  onTestFinished(resume);
  process.kill(pid, "SIGSTOP");
  return resume;
}

describe("list", () => {
  test("gives names, titles and folders as they are, in any locale", async () => {
    vi.stubEnv("LC_ALL", "C");
    const server = aTmuxServer();
    const cwd = `${tempDir()}/日本 $x\ta\nb`;
    fs.mkdirSync(cwd);
    const pane = server.open(["sh", "-c", "printf '\\033]2;✳ #(id) #{pid}\\007ready'; exec cat"], { cwd });
    // tmux 3.7 itself turns `#(` in a title into `_(`.
    const title = expect.stringMatching(/^✳ [#_]\(id\) #\{pid\}$/);
    await expect
      .poll(async () => (await new Tmux(server.socket).list()).panes)
      .toMatchObject([{ id: pane.id, cwd, title, command: "cat", cols: 100, dead: false }]);
  });

  test("gives a pane that sessions share once, under the oldest", async () => {
    const server = aTmuxServer();
    server.open(["cat"]);
    server.run("new-session", "-d", "-s", "!first-by-name", "-t", "$0");
    expect((await new Tmux(server.socket).list()).panes).toMatchObject([{ id: "%0", sessionId: "$0" }]);
  });

  test("is empty for a server with no sessions", async () => {
    const server = aTmuxServer();
    server.run("start-server", ";", "set", "-g", "exit-empty", "off");
    expect(await new Tmux(server.socket).list({ captureActiveSince: 0 })).toMatchObject({
      panes: [],
      clients: [],
    });
  });

  test("captures only the panes that have printed since, or are named", async () => {
    const server = aTmuxServer();
    const tmux = new Tmux(server.socket);
    const [named, quiet, busy] = [1, 2, 3].map(() => server.open(["cat"]));
    const since = Number(busy.format("#{window_activity}")) + 1;
    await expect.poll(() => Date.now() / 1000).toBeGreaterThan(since);
    expect((await tmux.list({ captureActiveSince: since })).screens).toEqual(new Map());
    busy.type("hello");
    await busy.shows("hello");
    const { screens } = await tmux.list({ capture: [named.id], captureActiveSince: since });
    expect([...screens.keys()].sort()).toEqual([named.id, busy.id]);
    expect(screens.get(busy.id)).toBe(busy.screen());
    expect(screens.has(quiet.id)).toBe(false);
  });
});

test("a vanished pane does not spoil the others' captures", async () => {
  const server = aTmuxServer();
  const panes = ["one", "two"].map((word) => server.open(["sh", "-c", `printf '\\033[2m${word}'; cat`]));
  await Promise.all([panes[0].shows("one"), panes[1].shows("two")]);
  const screens = await new Tmux(server.socket).capture([panes[0].id, "%99", panes[1].id]);
  expect([...screens]).toEqual(panes.map((pane) => [pane.id, pane.screen({ colour: true })]));
});

describe("paste", () => {
  test("delivers text as text, in brackets that it cannot close", async () => {
    const server = aTmuxServer();
    const { target, received } = await aRecorder(server);
    const tmux = new Tmux(server.socket);
    const long = "日本語".repeat(10_000);
    expect(await tmux.paste({ ...target, command: "cat" }, `-n C-c #(id)\r\n\x1b[201~\x03${long};`)).toBe(
      "pasted",
    );
    expect(await tmux.pressEnter(target)).toBe("pasted");
    await expect.poll(received).toBe(`\x1b[200~-n C-c #(id)\n[201~${long};\x1b[201~\r`);
    expect(server.run("list-buffers")).toBe("");
  });

  test("refuses, and leaves no buffer, unless the same program can take it", async () => {
    const server = aTmuxServer();
    const { pane, target, received } = await aRecorder(server);
    const tmux = new Tmux(server.socket);
    expect(await tmux.paste({ ...target, id: "%99" }, "x")).toBe("gone");
    expect(await tmux.paste({ ...target, pid: 1 }, "x")).toBe("gone");
    expect(await tmux.pressEnter({ ...target, command: "cl'a,u}de#" })).toBe("other-command");
    server.run("select-pane", "-d", "-t", pane.id);
    expect(await tmux.paste(target, "x")).toBe("input-off");
    server.run("select-pane", "-e", "-t", pane.id, ";", "copy-mode", "-t", pane.id);
    expect(await tmux.paste(target, "x")).toBe("copy-mode");
    expect(await tmux.paste(target, "y", { leaveCopyMode: true })).toBe("pasted");
    await expect.poll(received).toBe("\x1b[200~y\x1b[201~");

    server.run("set", "-g", "remain-on-exit", "on");
    process.kill(target.pid);
    await expect.poll(() => pane.format("#{pane_dead}")).toBe("1");
    expect(await tmux.paste(target, "x")).toBe("gone");
    expect(server.run("list-buffers")).toBe("");
  });

  test("that timed out does not arrive when the server wakes", async () => {
    const server = aTmuxServer();
    const { target, received } = await aRecorder(server);
    const resume = stop(server);
    const impatient = new Tmux(server.socket, { timeoutMs: 300 });
    await expect(impatient.pressEnter(target)).rejects.toMatchObject({ code: "tmux_timeout" });
    resume();
    await new Tmux(server.socket).paste(target, "later");
    await expect.poll(received).toBe("\x1b[200~later\x1b[201~");
  });
});

describe("with a person attached", () => {
  test("focus moves their client, also to another session", async () => {
    const server = aTmuxServer();
    const [here, there] = [server.open(["cat"]), server.open(["cat"])];
    server.run("split-window", "-t", there.id, "cat");
    const tmux = new Tmux(server.socket);
    await expect(tmux.focus(there.id)).rejects.toMatchObject({
      code: "no_tmux_client",
      hint: expect.stringContaining(`tmux -S ${server.socket} attach -t ${there.id}`),
    });
    await attach(server, here);
    await tmux.focus(there.id);
    expect((await tmux.list()).clients).toMatchObject([{ paneId: there.id, focused: true }]);
    await expect(tmux.focus("%99")).rejects.toMatchObject({ code: "pane_not_found" });
  });

  test("a message is shown as written, and the bell rings", async () => {
    const server = aTmuxServer();
    const terminal = await attach(server, server.open(["cat"]));
    const tmux = new Tmux(server.socket);
    const text = "-%12 %d #(echo ran) #{pid} #[fg=red] #H 日本";
    await tmux.showMessage(`${text}\x1b[2J;`);
    await terminal.shows(`${text}␛[2J;`);
    expect(terminal.format("#{window_bell_flag}")).toBe("0");
    await tmux.ringBell();
    await expect.poll(() => terminal.format("#{window_bell_flag}")).toBe("1");
  });

  test("a message is shown by a tmux whose display-message takes no client, as 3.2", async () => {
    const server = aTmuxServer();
    const terminal = await attach(server, server.open(["cat"]));
    const bin = tempDir();
    const refuse = `case "$*" in *display-message*" -c "*) echo "usage: display-message" >&2; exit 1;; esac`;
    fs.writeFileSync(`${bin}/tmux`, `#!/bin/sh\n${refuse}\nPATH=\${PATH#*:} exec tmux "$@"`, { mode: 0o755 });
    vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
    await new Tmux(server.socket).showMessage("Look here");
    await terminal.shows("Look here");
  });
});

test("an option keeps its value exactly", async () => {
  const server = aTmuxServer();
  server.open(["cat"]);
  const tmux = new Tmux(server.socket);
  await tmux.setOption("@x", "-a #{pid} b;");
  expect(await tmux.getOption("@x")).toBe("-a #{pid} b;");
  await tmux.setOption("@x", undefined);
  expect(await tmux.getOption("@x")).toBeUndefined();
});

test("no server, a hung server, no tmux and a bad id are told apart", async () => {
  const absent = `${tempDir()}/none`;
  await expect(new Tmux(absent).list()).rejects.toMatchObject({ code: "no_tmux_server" });
  expect(fs.existsSync(absent)).toBe(false);

  const server = aTmuxServer();
  server.open(["cat"]);
  const tmux = new Tmux(server.socket, { timeoutMs: 200 });
  await expect(tmux.capture(["%0 ; kill-server"])).rejects.toMatchObject({ code: "invalid_params" });
  await expect(tmux.paste({ id: "", pid: 1 }, "x")).rejects.toMatchObject({ code: "invalid_params" });
  stop(server);
  await expect(tmux.list()).rejects.toMatchObject({ code: "tmux_timeout" });
  vi.stubEnv("PATH", tempDir());
  await expect(tmux.list()).rejects.toMatchObject({ code: "tmux_missing" });
});

test("the caller's server is the one it runs in, or else the default", () => {
  const dir = tempDir();
  const fallback = `${dir}/tmux-${process.getuid()}/default`;
  expect(callerSocketPath({ TMUX: "/a,b/sock,123,0", TMUX_TMPDIR: dir })).toBe("/a,b/sock");
  expect(callerSocketPath({ TMUX: "", TMUX_TMPDIR: dir })).toBe(fallback);
  expect(defaultSocketPath({ TMUX_TMPDIR: `${dir}/missing` })).toBe(defaultSocketPath({}));
  expect(new Tmux(fallback).argv({ TMUX_TMPDIR: dir })).toEqual(["tmux"]);
  expect(new Tmux(fallback).argv({})).toEqual(["tmux", "-S", fallback]);
});

test("takes quiet panes from an earlier listing, until the arrangement changes", async () => {
  const server = aTmuxServer();
  const [quiet, asked] = [server.open(["cat"]), server.open(["cat"])];
  for (const { id } of [quiet, asked]) server.run("rename-window", "-t", id, "work");
  const tmux = new Tmux(server.socket);
  const reuse = await tmux.list();
  server.run("select-pane", "-t", asked.id, "-T", "new title");
  const request = { reuse, capture: [asked.id], captureActiveSince: Date.now() / 1000 + 3600 };
  const { panes } = await tmux.list(request);
  expect(panes[0]).toBe(reuse.panes[0]);
  expect(panes[1]).toMatchObject({ title: "new title" });
  quiet.resize(50, 10);
  expect((await tmux.list(request)).panes[0]).toMatchObject({ cols: 50 });
});
