import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import readline from "node:readline";
import { PROTOCOL } from "@cueloop/protocol";
import { needsProgram, tempDir } from "@cueloop/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { aCueloop, BUNDLE, isAlive } from "../support/cueloop.ts";

const PLAN = { input: "# Plan\n\nDo it.\n" };
const aPlan = ({ text }) => text(["plan", "-", "--no-tui"], PLAN);
const starts = ({ paths }) => fs.readFileSync(paths.log, "utf8").match(/started: /g).length;

function aScript(body) {
  const file = `${tempDir()}/script`;
  fs.writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return file;
}

describe("starting", () => {
  test("twenty clients that start at once after a crash find one daemon", async () => {
    const cueloop = aCueloop();
    await aPlan(cueloop);
    await cueloop.killDaemon();
    expect(fs.existsSync(cueloop.paths.socket)).toBe(true);

    const ids = await Promise.all(
      Array.from({ length: 20 }, (_, n) => cueloop.text(["plan", "-", "--no-tui"], { input: `# ${n}` })),
    );
    expect(starts(cueloop)).toBe(2);
    const listed = await cueloop.json(["session", "list", "--view", "summary"]);
    expect(listed.map(({ id }) => id)).toEqual(expect.arrayContaining(ids));
    expect(listed).toHaveLength(21);
  });

  test("the daemon has a session of its own, runs from the root, and outlives its starter's folder", async () => {
    needsProgram("ps");
    const cueloop = aCueloop();
    const cwd = tempDir();
    await cueloop.text(["session", "list"], { cwd });
    fs.rmdirSync(cwd);
    const pid = await cueloop.daemonPid();
    expect(Number(execFileSync("ps", ["-o", "pgid=", "-p", String(pid)]))).toBe(pid);
    await aPlan(cueloop);
    expect(await cueloop.daemonPid()).toBe(pid);
  });

  test("a pid file that names a stranger neither blocks a start nor gets the stranger signalled", async () => {
    const cueloop = aCueloop();
    const stranger = spawn("sleep", ["600"]);
    onTestFinished(() => void stranger.kill());
    fs.mkdirSync(cueloop.paths.home);
    for (const name of ["cueloop.pid", "cueloop.lock"]) {
      fs.writeFileSync(`${cueloop.paths.home}/${name}`, String(stranger.pid));
    }
    await cueloop.text(["daemon", "stop"]);
    await cueloop.text(["daemon", "restart"]);
    expect([await cueloop.daemonPid(), isAlive(stranger.pid)]).toEqual([expect.any(Number), true]);
  });

  test("a file where the socket belongs is named and kept", async () => {
    const { paths, run } = aCueloop();
    fs.mkdirSync(paths.home);
    fs.writeFileSync(paths.socket, "mine");
    expect(await run(["session", "list"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`${paths.socket} is in the way`),
    });
    expect(fs.readFileSync(paths.socket, "utf8")).toBe("mine");
  });

  test("two homes with long paths that differ only at the end have a daemon each", async () => {
    const long = `${tempDir()}/${"長".repeat(70)}`;
    const [one, two] = ["1", "2"].map((end) => aCueloop({ env: { CUELOOP_HOME: long + end } }));
    await aPlan(one);
    expect(await two.json(["session", "list"])).toEqual([]);
    expect(await one.json(["session", "list"])).toHaveLength(1);
  });

  test.each([
    ["exits", () => aScript("echo 'no such flag' >&2; exit 7"), /exited with 7.\nno such flag/],
    ["is killed", () => aScript("kill -9 $$"), /killed by SIGKILL/],
    ["is missing", () => "/no/such/cueloop", /ENOENT/],
  ])("a daemon that %s is reported without waiting for the time-out", async (_, executable, cause) => {
    const env = { CUELOOP_EXECUTABLE: executable(), CUELOOP_START_TIMEOUT_MS: "3600000" };
    const { run, paths } = aCueloop({ env });
    expect(await run(["session", "list"])).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
    expect(fs.readdirSync(paths.home)).toEqual([]);
  });

  test("a home that takes no writes is named as the cause, though the daemon could not log that", async () => {
    const limited = aScript(`ulimit -f 0; exec "${process.execPath}" "${BUNDLE}" "$@"`);
    const { run, paths } = aCueloop({ argv: [limited] });
    const { code, stderr } = await run(["session", "list"]);
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining(`nothing can be written in ${paths.home} (EFBIG`),
    ]);
    expect(stderr).not.toContain("CUELOOP_EXECUTABLE");
  });

  test("a daemon that never answers is given up on, and a time-out that is no number is named", async () => {
    const { run } = aCueloop({ env: { CUELOOP_EXECUTABLE: aScript("exit 0") } });
    const stderrWith = async (timeout) =>
      (await run(["session", "list"], { env: { CUELOOP_START_TIMEOUT_MS: timeout } })).stderr;
    expect(await stderrWith("200")).toContain("nothing answered within 200 ms");
    expect(await stderrWith("soon")).toContain("CUELOOP_START_TIMEOUT_MS");
  });
});

describe("the daemon command", () => {
  test("status and stop start nothing, and stop succeeds with none running", async () => {
    const { run, daemonPid } = aCueloop();
    expect((await run(["daemon", "stop"])).code).toBe(0);
    const { code, stdout } = await run(["daemon", "status", "--json"]);
    expect([code, JSON.parse(stdout).running, await daemonPid()]).toEqual([1, false, undefined]);
  });

  test("runs in the foreground, refuses a second, and leaves nothing behind on stop", async () => {
    const { start, run, json, text, paths } = aCueloop();
    const daemon = start(["daemon"]);
    await expect.poll(() => daemon.stderr()).toContain("listening");
    expect(await json(["daemon", "status", "--json"])).toMatchObject({
      pid: daemon.child.pid,
      socket: paths.socket,
    });
    expect(await run(["daemon"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("already running"),
    });
    await text(["daemon", "stop"]);
    expect((await daemon.ended).code).toBe(0);
    expect(fs.readdirSync(paths.home).sort()).toEqual(["daemon.log", "hooks", "store"]);
    expect(await text(["daemon", "logs"])).toMatch(/started: .*\n.*stopping: /);
  });

  test("restart gives a new daemon that keeps its socket", async () => {
    const cueloop = aCueloop();
    const id = await aPlan(cueloop);
    const before = await cueloop.daemonPid();
    await cueloop.text(["daemon", "restart"]);
    await expect.poll(() => isAlive(before)).toBe(false);
    expect(await cueloop.daemonPid()).toEqual(expect.any(Number));
    expect((await cueloop.json(["session", "get", id])).id).toBe(id);
  });

  test("idles out only once nothing is connected or waiting, though a Thread is pending", async () => {
    const env = { CUELOOP_IDLE_EXIT_MS: "300" };
    const [pending, connected, idle] = [aCueloop({ env }), aCueloop({ env }), aCueloop({ env })];
    const id = await aPlan(pending);
    const waiting = pending.start(["plan", "--wait"]);
    await expect.poll(() => waiting.stderr()).toContain("Waiting for a verdict");
    const client = await connected.connect();
    const pids = [await pending.daemonPid(), await connected.daemonPid()];
    // A daemon with the same limit, started later, shows that the limit has passed.
    await idle.text(["session", "list"]);
    await expect.poll(() => fs.readFileSync(idle.paths.log, "utf8")).toContain("stopping: idle");
    expect(pids.map(isAlive)).toEqual([true, true]);

    client.close();
    waiting.child.kill();
    await expect.poll(() => pids.map(isAlive)).toEqual([false, false]);
    expect((await pending.json(["session", "get", id])).status).toBe("pending");
  });
});

describe("versions", () => {
  /** Answers as a daemon with this ping would, and with `results` by method. */
  async function aStandIn({ paths }, ping, results = {}) {
    fs.mkdirSync(paths.home, { recursive: true });
    fs.writeFileSync(paths.token, "token");
    const server = net.createServer((socket) => {
      socket.on("error", () => {});
      readline.createInterface({ input: socket }).on("line", (line) => {
        const { id, method } = JSON.parse(line);
        const result = method === "daemon.ping" ? { pid: process.pid, ...ping } : (results[method] ?? {});
        socket.write(`${JSON.stringify({ id, result })}\n`);
        if (method !== "daemon.shutdown") return;
        server.close();
        socket.end();
      });
    });
    onTestFinished(() => void server.close());
    await once(server.listen(paths.socket), "listening");
    return server;
  }

  test("a daemon too old to serve this client is replaced", async () => {
    const cueloop = aCueloop();
    const old = await aStandIn(cueloop, { version: "0.1.0-alpha.81" });
    expect(await cueloop.json(["session", "list"])).toEqual([]);
    expect(old.listening).toBe(false);
  });

  test("the reply of a daemon that drops --json-schema does not pass for checked", async () => {
    const cueloop = aCueloop();
    const usage = { inputTokens: 1, outputTokens: 1, cacheReadTokens: 0, cacheWriteTokens: 0 };
    const totals = { durationMs: 1, cost: null, usage, replies: 1, events: [], diagnostics: null };
    const result = { text: "prose", sessionId: null, isError: false, completionReason: "signal", ...totals };
    await aStandIn(
      cueloop,
      { version: "0.1.0", protocol: PROTOCOL },
      { "turn.start": { turnId: "t", warnings: [] }, "turn.read": { events: [], result } },
    );
    expect(await cueloop.run(["run", "--json-schema", "{}", "Go."])).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/too old.*daemon restart/s),
    });
  });

  test("a newer daemon is left alone, and the client is told to upgrade", async () => {
    const cueloop = aCueloop();
    const newer = await aStandIn(cueloop, { version: "9.0.0", protocol: { min: 9, max: 9 } });
    expect((await cueloop.run(["session", "list"])).stderr).toMatch(
      /9\.0\.0.*too new.*\nUpgrade this client/,
    );
    expect(newer.listening).toBe(true);
  });

  test("a daemon of another version that speaks the protocol is used as it is", async () => {
    const cueloop = aCueloop();
    await cueloop.text(["session", "list"], { env: { CUELOOP_REPORT_VERSION: "0.0.1" } });
    await aPlan(cueloop);
    expect((await cueloop.json(["daemon", "status", "--json"])).version).toBe("0.0.1");
    expect(starts(cueloop)).toBe(1);
  });
});
