import fs from "node:fs";
import path from "node:path";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop, BUNDLE } from "../support/cueloop.ts";
import { aRawSocket } from "../support/raw-socket.ts";
import { aRunner } from "./runner.ts";

const REFUSALS = [
  [[], 2, /prompt is empty.*stdin/s],
  [["--agent", "codex", "x"], 1, /codex is not on the PATH.*--bin/s],
  [["--bin", "./notes.txt", "x"], 1, /no program that can be run/],
  [["--agent", "hal", "x"], 2, /no agent "hal".*claude, codex/s],
  [["--cwd", "/no/such", "x"], 1, /\/no\/such: it does not exist/],
  [["--cwd", "./notes.txt", "x"], 1, /it is no folder/],
  [["--resume", "nope", "x"], 1, /no conversation nope.*run list/s],
  [["--resume", "../../x", "x"], 2, /^cueloop: --resume: Expected a conversation id/],
  [["--session-id", "-", "x"], 2, /^cueloop: --session-id: Expected a conversation id/],
  [["--continue", "x"], 1, /no turn in this folder/],
  [["--fork-session", "x"], 2, /nothing to fork/],
  [["/clear"], 2, /--slash/],
  [["x", "--", "--output-format=json"], 2, /--output-format=json would keep cueloop from driving/],
  [["x", "--", "--settings", '{"disableAllHooks":true}'], 2, /disableAllHooks/],
  [["--allow-any-flag", "x"], 2, /only with --no-daemon/],
  [["--max-turns", "-1", "x"], 2, /--max-turns/],
  [["--timeout", "soon", "x"], 2, /not a duration/],
  [["--command", "sh -c 'x", "x"], 2, /nothing closes/],
  [["stop", "nope"], 1, /no conversation nope/],
  [["attach", "nope"], 1, /needs a terminal/],
];

test("what cannot be run is refused with its cause and remedy, and starts nothing", async () => {
  const { run, pids, dir } = aRunner();
  fs.writeFileSync(`${dir}/notes.txt`, "");
  for (const [args, code, message] of REFUSALS) {
    const ended = await run(["run", ...args]);
    expect
      .soft({ args, ...ended })
      .toEqual({ args, code, stdout: "", stderr: expect.stringMatching(message) });
  }
  expect(pids()).toEqual([]);
});

test.each([
  ["over 4 MiB in bytes", "語".repeat(1_500_000), /too large.*run\.max_request_bytes/s],
  ["not UTF-8", Buffer.from("caf\xe9", "latin1"), /not UTF-8/],
])("a prompt that is %s is refused", async (_, input, message) => {
  const ended = await aRunner().run(["run"], { input });
  expect(ended).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(message) });
});

test("a failed Turn prints no partial text, and the next one works", async () => {
  const { run } = aRunner();
  for (const [args, code, message, env] of [
    [["@tool ls\n@exit 9"], 1, /exited with code 9/],
    [["@tool ls\n@fail 529"], 1, /API Error: 529/],
    [["@tool ls\n@freeze"], 1, /stalled/, { CUELOOP_RUN_STALL_TIMEOUT: "2s" }],
    [["--timeout", "2s", "@tool ls\n@stall 60"], 124, /--timeout/],
    [["--max-turns", "1", "@tool ls"], 1, /--max-turns/],
    [[`@say ${"x".repeat(700)}`], 1, /run\.max_response_bytes/, { OCP_DAEMON_MAX_RESPONSE_BYTES: "600" }],
  ]) {
    expect(await run(["run", ...args], { env })).toEqual({
      code,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
    expect(await run(["run", "@count"])).toEqual({ code: 0, stdout: "1\n", stderr: "" });
  }
});

test("a limit that is no positive number is reported, and stays on", async () => {
  const { turn } = aRunner({ OCP_DAEMON_MAX_PENDING: "0", CUELOOP_RUN_IDLE: "-5" });
  const { code, stderr } = await turn(["x"]);
  expect([code, stderr]).toEqual([
    0,
    expect.stringMatching(
      /MAX_PENDING is "0", not a positive.*Using 16\..*IDLE is "-5", not a duration.*Using 10m\./s,
    ),
  ]);
});

test("a request that stops half way is dropped, but a long Turn is not", async () => {
  const { turn, paths } = aRunner({
    OCP_DAEMON_SOCKET_TIMEOUT_MS: "500",
    OCP_DAEMON_SOCKET_MAX_LIFETIME_MS: "1500",
  });
  expect(await turn(["@stall 2\n@say long"])).toMatchObject({ result: "long" });
  const raw = await aRawSocket(paths.socket);
  raw.socket.write('{"id":1,');
  expect((await raw.next()).error.message).toContain("run.socket_timeout");
  expect(await raw.next()).toBeUndefined();
});

test("without node-pty, run says so and the other commands work", async () => {
  const dist = tempDir();
  fs.cpSync(path.dirname(BUNDLE), dist, {
    recursive: true,
    filter: (file) => !file.endsWith("vendor/node-pty"),
  });
  const { run } = aCueloop({ argv: [process.execPath, `${dist}/cueloop.cjs`] });
  expect(await run(["run", "--command", "cat", "x"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/node-pty.*did not load.*Install cueloop again/s),
  });
  expect((await run(["run", "list"])).code).toBe(0);
});
