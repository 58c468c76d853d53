import fs from "node:fs";
import { expect, test } from "vitest";
import { isAlive } from "../support/cueloop.ts";
import { aRunner } from "./runner.ts";

test("prints the exact reply to the argument and stdin, and takes the flags of claude -p", async () => {
  const { run } = aRunner();
  const ended = await run(["run", "-p", "--verbose", "@echo"], { input: "日本語\t\x1b[1m\r\nend" });
  expect(ended).toEqual({ code: 0, stdout: "@echo\n日本語\t\x1b[1m\r\nend\n", stderr: "" });
});

test("streams a Turn while it runs, and logs it under the home", async () => {
  const { begin, fake, paths } = aRunner();
  const { id, stdout, ended } = await begin(["@tool ls\n@work\n@say done"]);
  await expect.poll(stdout).toContain("tool_result");
  fake.release();
  expect((await ended).code).toBe(0);
  const lines = stdout().trim().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { type: "system", subtype: "init", session_id: id },
    {
      type: "assistant",
      message: { content: [{ type: "text" }, { type: "tool_use", input: { command: "ls" } }] },
    },
    { type: "user", message: { content: [{ type: "tool_result", content: "ok" }] } },
    { type: "assistant", message: { content: [{ type: "text", text: "done" }] }, session_id: id },
    {
      type: "result",
      subtype: "success",
      is_error: false,
      result: "done",
      num_turns: 2,
      completion_reason: "signal",
    },
  ]);
  const logged = fs.readFileSync(`${paths.turns}/${id}.jsonl`, "utf8").trim().split("\n");
  expect(logged.map((line) => JSON.parse(line))).toMatchObject([
    { format: 1, prompt: "@tool ls\n@work\n@say done" },
    { format: 1, text: "done", events: { length: 4 } },
  ]);
});

test("shows progress in a terminal, and leaves only the reply", async () => {
  const { terminal, fake } = aRunner();
  const pane = terminal(["run", "@work\n@say finished"]);
  await pane.shows(/Working · \ds/);
  fake.release();
  await pane.shows("exit 0");
  expect(pane.screen().trim()).toBe("finished\nexit 0");
});

test("spares a terminal the control codes in a reply", async () => {
  const { terminal } = aRunner({ WORD: "a\x1b[2Jb" });
  const pane = terminal(["run", "@env WORD"]);
  await pane.shows("exit 0");
  expect(pane.screen().trim()).toBe("a␛[2Jb\nexit 0");
});

test.each([
  [["--no-daemon"], {}],
  [[], { OCP_NO_DAEMON: "1" }],
])("with %j %j no daemon starts, the agent ends, and the conversation can go on", async (flags, env) => {
  const { turn, daemonPid, pids } = aRunner(env);
  expect(await turn([...flags, "@count"])).toMatchObject({ code: 0, result: "1" });
  expect(await turn([...flags, "--continue", "@count"])).toMatchObject({ code: 0, result: "2" });
  expect([await daemonPid(), pids().filter(isAlive)]).toEqual([undefined, []]);
});

test("a dialog exits 4 and waits, and a person answers it through attach", async () => {
  const { run, turn, list, terminal, fake } = aRunner();
  const asked = await run(["run", "@shell make install\n@say installed"]);
  const [{ id, state, question }] = await list();
  expect([asked.code, asked.stdout, state]).toEqual([4, "", "waiting"]);
  expect(question).toContain("make install");
  expect(asked.stderr).toContain(`cueloop run attach ${id}`);
  expect(await turn(["--resume", id, "yes"])).toMatchObject({ code: 4, session_id: id });
  expect([fake.recorded("approved"), fake.recorded("prompt").length]).toEqual([[], 1]);

  const pane = terminal(["run", "attach", id.slice(0, 6)]);
  await pane.shows("Do you want to proceed?");
  pane.press("Enter");
  await pane.shows("● installed");
  pane.press("C-]");
  await pane.shows("exit 0");
  expect(await turn(["--resume", id, "@count"])).toMatchObject({ result: "2" });
  expect(fake.recorded("started")).toHaveLength(1);
});

test("a screen that is half drawn after a detach is no dialog, and costs no process", async () => {
  const { turn, terminal, fake } = aRunner({ FAKE_AGENT_QUIRKS: "torn" });
  const { session_id: id } = await turn(["@shell make install\n@say installed"]);
  const pane = terminal(["run", "attach", id]);
  await pane.shows("Do you want to proceed?");
  pane.press("Enter");
  await pane.shows("● installed");
  pane.press("C-]");
  await pane.shows("exit 0");
  expect(await turn(["--resume", id, "@count"])).toMatchObject({ code: 0, result: "2" });
  expect(fake.recorded("started")).toHaveLength(1);
});

test("a screen that is half drawn after a detach does not end a Turn that is at work", async () => {
  const { begin, terminal, fake } = aRunner({ FAKE_AGENT_QUIRKS: "torn,no-status" });
  const working = await begin(["@quiet 6\n@work\n@say done"]);
  const pane = terminal(["run", "attach", working.id]);
  await pane.shows("@quiet 6");
  pane.press("C-]");
  await pane.shows("exit 0");
  fake.release();
  expect(await working.ended).toMatchObject({ code: 0, stdout: expect.stringContaining('"result":"done"') });
});

test("a conversation that waits shows in the inbox, where Enter attaches to it", async () => {
  const { run, text, terminal, fake } = aRunner();
  const inbox = terminal([]);
  await inbox.shows("Inbox");
  await run(["run", "@shell make install"]);
  await inbox.shows(/run waits.*claude-code[^]*Bash command[^]*Enter attach/);
  // The inbox started the daemon, so the agent descends from its pane.
  expect(await text([])).toMatch(/^[^\n]*run waits[^\n]*\n?$/);
  inbox.press("Enter");
  await inbox.shows(/^ Do you want to proceed/m);
  inbox.press("Enter");
  await inbox.shows("● Done.");
  inbox.press("C-]");
  await inbox.shows("Nothing to review");
  expect(fake.recorded("approved")).toEqual(["make install"]);
});

test("a trust dialog holds one process, which serves Turns once a person has answered", async () => {
  const { turn, terminal, fake } = aRunner({ FAKE_AGENT_QUIRKS: "trust" });
  const { code, session_id: id, stderr } = await turn(["one"]);
  expect([code, stderr]).toEqual([4, expect.stringContaining("The prompt was not sent")]);
  expect(await turn(["two"])).toMatchObject({ code: 4, session_id: id });
  const pane = terminal(["run", "attach", id]);
  await pane.shows("I trust this folder");
  pane.press("Enter");
  await pane.shows("? for shortcuts");
  pane.press("C-]");
  await pane.shows("exit 0");
  expect(await turn(["@say three"])).toMatchObject({ code: 0, result: "three" });
  expect([fake.recorded("prompt"), fake.recorded("started").length]).toEqual([["@say three"], 1]);
});

test("--command drives a program by its words, with quotes", async () => {
  const script =
    'printf "> "; read -r _ _ _ _ _ _ _ _ _ mark _ nonce _; echo "a  b"; echo "$mark$nonce"; read _';
  const result = await aRunner().turn(["--command", `sh -c '${script}'`, "hello"]);
  expect(result).toMatchObject({ code: 0, result: "a  b", completion_reason: "sentinel" });
});

test("--command drives a shell, whose Turn cannot be resumed", async () => {
  const { turn } = aRunner();
  const result = await turn(["--command", "env sh", "--repl", "echo $((6 * 7))"]);
  expect(result).toMatchObject({ code: 0, result: "42", completion_reason: "prompt", stderr: "" });
  const refused = (words) => ({ code: 2, stderr: expect.stringContaining(words) });
  expect(await turn(["--resume", result.session_id, "more"])).toMatchObject(refused("cannot be resumed"));
  expect(await turn(["--session-id", "../x", "more"])).toMatchObject(refused("--session-id: Expected"));
});

test.each([[[]], [["--no-daemon"]]])("a Turn with the flags %j prunes the log", async (flags) => {
  const { turn, paths } = aRunner({ CUELOOP_RUN_LOG_KEEP: "1h" });
  const old = `${paths.turns}/old.jsonl`;
  const hoursAgo = new Date(Date.now() - 2 * 3_600_000);
  fs.mkdirSync(paths.turns, { recursive: true, mode: 0o700 });
  fs.writeFileSync(old, "");
  fs.utimesSync(old, hoursAgo, hoursAgo);
  const { session_id: id } = await turn([...flags, "hello"]);
  await expect.poll(() => fs.existsSync(old)).toBe(false);
  expect(fs.existsSync(`${paths.turns}/${id}.jsonl`)).toBe(true);
});
