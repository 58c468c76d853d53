/** What can happen around a daemon while it runs. */
import fs from "node:fs";
import path from "node:path";
import { startDaemon } from "@cueloop/daemon";
import { aRepo, tempDir } from "@cueloop/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { aRunner } from "../run/runner.ts";
import { aCueloop, BUNDLE, isAlive } from "../support/cueloop.ts";
import { aRawSocket } from "../support/raw-socket.ts";

const aPlan = ({ text }) => text(["plan", "-", "--no-tui"], { input: "# Plan\n\nDo it.\n" });
const logOf = ({ paths }) => fs.readFileSync(paths.log, "utf8");
const approve = ({ text }, id) => text(["session", "send-message", id, "--outcome", "approved"]);

async function aWait(cueloop, id) {
  const wait = cueloop.start(["wait", id]);
  const client = await cueloop.connect();
  await expect
    .poll(async () => (await client.call("session.get", { id, view: "summary" })).awaited)
    .toBe(true);
  client.close();
  return wait;
}

/** An environment in which Node runs this code first. */
function preloading(code) {
  const file = `${tempDir()}/preload.cjs`;
  fs.writeFileSync(file, code);
  return { NODE_OPTIONS: `--require ${file}` };
}

async function inForeground(cueloop, env) {
  const daemon = cueloop.start(["daemon"], { env });
  await expect.poll(daemon.stderr).toContain("listening");
  return daemon;
}

describe("files that are removed", () => {
  test.each([
    ["a short home", () => ({})],
    ["a home of 200 bytes", () => ({ CUELOOP_HOME: `${tempDir()}/`.padEnd(200, "h") })],
  ])("the socket and the token of %s are made again, and a wait carries on", async (_, env) => {
    const cueloop = aCueloop({ env: env() });
    const id = await aPlan(cueloop);
    const [pid, wait] = [await cueloop.daemonPid(), await aWait(cueloop, id)];
    for (const name of ["socket", "token", "pid"]) fs.rmSync(cueloop.paths[name]);
    await approve(cueloop, id);
    expect([(await wait.ended).code, await cueloop.daemonPid()]).toEqual([0, pid]);
  });

  test("a token that is gone is back for the next command", async () => {
    const cueloop = aCueloop();
    await aPlan(cueloop);
    fs.rmSync(cueloop.paths.token);
    expect(await cueloop.json(["session", "list"])).toHaveLength(1);
  });

  test.each(["home", "store"])(
    "a daemon whose %s is deleted leaves, and harms nothing of the next",
    async (folder) => {
      const cueloop = aCueloop();
      await aPlan(cueloop);
      const [old, client] = [await cueloop.daemonPid(), await cueloop.connect()];
      // Held still, so that its successor is there first if it can be.
      process.kill(old, "SIGSTOP");
      onTestFinished(() => {
        if (isAlive(old)) process.kill(old, "SIGKILL");
      });
      fs.rmSync(cueloop.paths[folder], { recursive: true });
      if (folder === "store") process.kill(old, "SIGCONT");
      const id = await aPlan(cueloop);
      const successor = await cueloop.daemonPid();
      if (folder === "home") process.kill(old, "SIGCONT");

      await client.call("session.setTitle", { id, title: "Kept" });
      await expect.poll(() => isAlive(old)).toBe(false);
      expect(await cueloop.daemonPid()).toBe(successor);
      expect(await cueloop.json(["session", "list", "--view", "summary"])).toMatchObject([
        { id, title: "Kept" },
      ]);
    },
  );
});

describe("an upgrade", () => {
  function anInstall() {
    const folder = `${tempDir()}/dist`;
    fs.cpSync(path.dirname(BUNDLE), folder, { recursive: true });
    return { folder, bundle: `${folder}/cueloop.cjs` };
  }

  test("that removes the old version leaves its daemon, wait and screen working", async () => {
    const { folder, bundle } = anInstall();
    const bin = tempDir();
    fs.symlinkSync(BUNDLE, `${bin}/cueloop`);
    const old = aCueloop({ argv: [process.execPath, bundle], env: { PATH: `${bin}:${process.env.PATH}` } });
    const next = aCueloop({ env: old.env });
    const id = await aPlan(old);
    const wait = await aWait(old, id);
    const screen = old.terminal([id]);
    await screen.shows("Do it.");
    const pid = await old.daemonPid();
    fs.rmSync(folder, { recursive: true });

    // Each of these needs code that the old daemon has not loaded yet.
    const client = await next.connect({ autostart: false });
    expect(await client.call("repo.files", { cwd: aRepo({ a: "a" }).dir })).toEqual(["a"]);
    expect(await client.call("turn.list", { inactive: 1 })).toEqual([]);
    client.close();

    // Only the old wait and the old screen are there to start the next daemon.
    await next.killDaemon();
    await expect.poll(next.daemonPid).toSatisfy((found) => found !== undefined && found !== pid);
    const content = "# Plan\n\n```ts\nconst again = 1;\n```\n";
    await (await next.connect()).call("session.submitRevision", { id, content });
    await screen.shows("const again = 1;");
    await approve(next, id);
    await screen.shows("approved");
    expect((await wait.ended).code).toBe(0);
  });

  test("that removes code which an open inbox then needs is named on its screen", async () => {
    const { folder, bundle } = anInstall();
    const old = aCueloop({ argv: [process.execPath, bundle] });
    await old.text(["plan", "-", "--no-tui"], { input: "# Move the store\n" });
    const screen = old.terminal([]);
    await screen.shows("Move the store");
    fs.rmSync(folder, { recursive: true });
    screen.press("Enter");
    await screen.shows("cueloop was upgraded or removed while it ran");
  });

  test("that comes before a command has loaded says so", async () => {
    const { folder, bundle } = anInstall();
    fs.rmSync(`${folder}/daemon.cjs`);
    const { run } = aCueloop({ argv: [process.execPath, bundle] });
    expect((await run(["session", "list"])).stderr).toContain("cueloop was upgraded or removed while it ran");
  });

  test("two installed copies that take turns share one daemon", async () => {
    const one = aCueloop({
      argv: [process.execPath, anInstall().bundle],
      env: { CUELOOP_REPORT_VERSION: "0.0.1" },
    });
    const two = aCueloop({ env: { ...one.env, CUELOOP_REPORT_VERSION: "9.0.0" } });
    for (let turn = 0; turn < 20; turn++) await [one, two][turn % 2].text(["session", "list"]);
    expect(logOf(one).match(/started: /g)).toHaveLength(1);
  });
});

test("a clock that jumps by hours, either way, ends no wait and no Turn", async () => {
  const runner = aRunner();
  const clock = preloading(`const Real = Date, jumps = [8, -16];
    let offset = 0;
    globalThis.Date = class extends Real {
      constructor(...given) { super(...(given.length ? given : [Real.now() + offset])); }
      static now() { return Real.now() + offset; }
    };
    process.on("SIGUSR2", () => console.error("jumped", (offset += jumps.shift() * 3600e3) / 3600e3));`);
  const daemon = await inForeground(runner, clock);
  const id = await aPlan(runner);
  const wait = await aWait(runner, id);
  const turn = await runner.begin(["@work"]);
  for (const hours of [8, -8]) {
    daemon.child.kill("SIGUSR2");
    await expect.poll(daemon.stderr).toContain(`jumped ${hours}`);
    await runner.text(["session", "set-title", id, `At ${hours}`]);
    expect([await runner.states(), wait.child.exitCode]).toEqual([["active"], null]);
  }
  runner.fake.release();
  await approve(runner, id);
  expect([(await turn.ended).code, (await wait.ended).code]).toEqual([0, 0]);
});

test("a frozen daemon is reported and not replaced, and a wait outlasts it", async () => {
  const cueloop = aCueloop();
  const id = await aPlan(cueloop);
  const [pid, wait] = [await cueloop.daemonPid(), await aWait(cueloop, id)];
  process.kill(pid, "SIGSTOP");
  const refused = await cueloop.run(["session", "list"]);
  process.kill(pid, "SIGCONT");
  expect(refused).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/did not answer.*\n.*daemon restart/),
  });
  await approve(cueloop, id);
  expect([(await wait.ended).code, await cueloop.daemonPid()]).toEqual([0, pid]);
});

test("a wait keeps its time limit, whether the daemon froze before it began or during it", async () => {
  const cueloop = aCueloop();
  const id = await aPlan(cueloop);
  const pid = await cueloop.daemonPid();
  const during = cueloop.start(["wait", id, "--timeout", "3s"]);
  const client = await cueloop.connect();
  await expect
    .poll(() => client.call("session.get", { id, view: "summary" }))
    .toMatchObject({ awaited: true });
  process.kill(pid, "SIGSTOP");
  onTestFinished(() => void process.kill(pid, "SIGCONT"));
  const startedAt = performance.now();
  const [before, opener, asJson, ...forAgents] = await Promise.all([
    cueloop.run(["wait", id, "--timeout", "2s"]),
    cueloop.run(["plan", "-", "--wait", "--timeout", "2s"], { input: "# Another" }),
    cueloop.json(["session", "wait", id, "--timeout-ms", "2000"]),
    ...["agents", "panes"].map((noun) => cueloop.run([noun, "wait", "%1", "--timeout", "2s", "--json"])),
  ]);
  for (const { code, stdout } of forAgents)
    expect([code, stdout && JSON.parse(stdout)]).toEqual([124, { id: "%1", state: null, timedOut: true }]);
  expect(before).toMatchObject({ code: 124, stderr: expect.stringContaining("did not answer") });
  expect([asJson, opener.code, (await during.ended).code]).toEqual([{ status: "pending" }, 124, 124]);
  // A daemon that does not answer is otherwise given 10 s.
  expect(performance.now() - startedAt).toBeLessThan(9000);
});

describe("daemon stop", () => {
  const endAfterTest = (pid) =>
    onTestFinished(() => {
      if (isAlive(pid)) process.kill(pid, "SIGKILL");
    });

  test("ends a suspended daemon in good order, and nothing is lost", async () => {
    const cueloop = aCueloop();
    const id = await aPlan(cueloop);
    const pid = await cueloop.daemonPid();
    endAfterTest(pid);
    process.kill(pid, "SIGSTOP");
    expect(await cueloop.run(["daemon", "stop"])).toMatchObject({
      code: 0,
      stderr: `Stopped the daemon (pid ${pid}).\n`,
    });
    expect([isAlive(pid), fs.existsSync(cueloop.paths.pid)]).toEqual([false, false]);
    expect(await cueloop.json(["session", "list", "--view", "summary"])).toMatchObject([{ id }]);
  });

  test("kills a daemon that is stuck in its own code, and whose socket takes no connection", async () => {
    const cueloop = aCueloop();
    const hang = `process.on("SIGUSR2", () => {
      require("node:fs").rmSync(${JSON.stringify(cueloop.paths.socket)});
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    });`;
    cueloop.start(["daemon"], { env: preloading(hang) });
    await expect.poll(cueloop.daemonPid, { timeout: 20_000 }).toBeDefined();
    const pid = await cueloop.daemonPid();
    endAfterTest(pid);
    process.kill(pid, "SIGUSR2");
    await expect.poll(() => fs.existsSync(cueloop.paths.socket)).toBe(false);
    expect(await cueloop.run(["daemon", "stop"])).toMatchObject({
      code: 0,
      stderr: `Stopped the daemon (pid ${pid}).\n`,
    });
    await expect.poll(() => isAlive(pid)).toBe(false);
  });

  test("leaves alone a process that only has the pid of a dead daemon", async () => {
    const [cueloop, other] = [aCueloop(), aCueloop()];
    await Promise.all([aPlan(cueloop), aPlan(other)]);
    await cueloop.run(["daemon", "stop"]);
    const pid = await other.daemonPid();
    fs.writeFileSync(cueloop.paths.pid, String(pid));
    expect(await cueloop.run(["daemon", "stop"])).toMatchObject({
      code: 0,
      stderr: "No daemon was running.\n",
    });
    expect(await other.daemonPid()).toBe(pid);
  });
});

describe("a sandbox", () => {
  /** The system call fails with EPERM, as under seccomp or Seatbelt. */
  const forbidding = (call) => preloading(`process.binding("pipe_wrap").Pipe.prototype.${call} = () => -1;`);

  test("that forbids the connection is named, and no second daemon is started", async () => {
    const cueloop = aCueloop();
    await aPlan(cueloop);
    const { code, stderr } = await cueloop.run(["session", "list"], { env: forbidding("connect") });
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining(`sandbox, allow the socket ${cueloop.paths.socket}`),
    ]);
    expect(stderr).toMatch(/A sandbox keeps .*EPERM.*\n.*MCP tools.*approval to leave the sandbox/);
    expect(logOf(cueloop).match(/started: /g)).toHaveLength(1);
  });

  test("that forbids listening is named, and leaves the home free for a daemon outside it", async () => {
    const cueloop = aCueloop();
    const { code, stderr } = await cueloop.run(["daemon"], { env: forbidding("bind") });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/EPERM.*\n.*sandbox/)]);
    await aPlan(cueloop);
  });
});

test.each([
  ["exception", "throw new Error('out of the blue')"],
  ["rejection", "void Promise.reject(new Error('out of the blue'))"],
])("an uncaught %s is logged and exits 1, and the next command starts afresh", async (_, fault) => {
  const cueloop = aCueloop();
  const daemon = await inForeground(cueloop, preloading(`process.on("SIGUSR2", () => { ${fault} });`));
  const id = await aPlan(cueloop);
  daemon.child.kill("SIGUSR2");
  expect((await daemon.ended).code).toBe(1);
  expect(logOf(cueloop)).toMatch(/crashed: Error: out of the blue\n +at /);
  expect(await cueloop.json(["session", "list"])).toMatchObject([{ id }]);
});

test("a pane, ssh and cron all find one daemon", async () => {
  const cueloop = aCueloop({ env: { CUELOOP_HOME: `${tempDir()}/`.padEnd(200, "h") } });
  const id = await aPlan(cueloop);
  for (const env of [
    { TMUX: `${cueloop.dir}/none,1,0`, USER: "one", TMPDIR: tempDir(), XDG_RUNTIME_DIR: tempDir() },
    { USER: undefined, XDG_RUNTIME_DIR: undefined, TMUX_TMPDIR: undefined, LANG: undefined },
  ])
    expect(await cueloop.json(["session", "list"], { env })).toMatchObject([{ id }]);
  expect(logOf(cueloop).match(/started: /g)).toHaveLength(1);
});

test("the daemon does not idle out under a Turn, however long", async () => {
  const { turn, paths } = aRunner({ CUELOOP_IDLE_EXIT_MS: "200" });
  expect(await turn(["@stall 1\n@say done"])).toMatchObject({ code: 0, result: "done" });
  expect(logOf({ paths })).not.toContain("stopping");
});

describe("in this process", () => {
  async function aDaemon(home = tempDir()) {
    const daemon = await startDaemon({ home, version: "0" });
    onTestFinished(() => daemon.stop("the test is over"));
    return { ...daemon, home, paths: { log: `${home}/daemon.log` } };
  }

  test("an idle hour logs nothing", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date"] });
    onTestFinished(() => void vi.useRealTimers());
    const daemon = await aDaemon();
    const before = logOf(daemon);
    await vi.advanceTimersByTimeAsync(3_600_000);
    expect(logOf(daemon)).toBe(before);
  });

  test("a flood of errors leaves at most 2 MiB of log, with the last of them", async () => {
    const daemon = await aDaemon();
    for (let count = 1; count <= 1000; count++) daemon.log(`${count}: ${"長".repeat(5000)}`);
    const logs = fs.readdirSync(daemon.home).filter((name) => name.includes(".log"));
    expect(
      logs.reduce((sum, name) => sum + fs.statSync(`${daemon.home}/${name}`).size, 0),
    ).toBeLessThanOrEqual(2 * 2 ** 20);
    expect(logOf(daemon)).toContain("1000: ");
  });

  test("a daemon that is slow to leave does not take its successor's socket with it", async () => {
    const old = await aDaemon();
    const lingering = await aRawSocket(old.socket);
    await lingering.ask("daemon.ping");
    const stopped = old.stop("making way");
    const next = await aDaemon(old.home);
    await stopped;
    expect((await (await aRawSocket(next.socket)).ask("daemon.ping")).result.pid).toBe(process.pid);
  });
});
