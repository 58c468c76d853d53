import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { aFakeAgent, aTmuxServer, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { AgentRecord, type RecordHints } from "./agent-record.ts";

const NO_HINTS: RecordHints = { taken: [], seenTurnStarts: [] };

function aHome() {
  const home = fs.realpathSync(tempDir());
  // Where the system hides a process's environment, the reader's own stands in.
  vi.stubEnv("HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  return home;
}

test("follows Claude Code by its status file across /clear, and still reads it once it has exited", async () => {
  const home = aHome();
  const fake = aFakeAgent({ home });
  const pane = aTmuxServer({ HOME: home, PATH: process.env.PATH }).open([fake.command], { cwd: home });
  await pane.shows("for shortcuts");
  const agent = { kind: "claude-code", pid: Number(fake.recorded("started")[0]), cwd: home, home };
  const record = new AgentRecord(agent);
  expect(await record.read(NO_HINTS)).toBeUndefined();

  fs.symlinkSync("b.txt", `${home}/link`);
  pane.type("One @write b.txt old @edit link old new @edit b.txt missing x @run ls\r");
  await expect.poll(() => record.read(NO_HINTS)).toMatchObject([{ isOver: true }]);
  pane.type("/clear\rTwo @run sh -c true\r");
  await expect.poll(() => record.read(NO_HINTS)).toMatchObject([{}, { isOver: true }]);
  const turns = await record.read(NO_HINTS);
  expect(turns?.map(({ actions }) => actions.map(({ paths }) => paths))).toEqual([
    [[`${home}/b.txt`], [`${home}/b.txt`]],
    [undefined],
  ]);

  pane.type("exit\r");
  await expect.poll(() => fs.readdirSync(`${home}/.claude/sessions`)).toEqual([]);
  expect(await new AgentRecord({ ...agent, known: record.found }).read(NO_HINTS)).toEqual(turns);
});

async function aProcessWith(home: string) {
  const child = spawn("/bin/sh", ["-c", "echo ready; read -r line"], { env: { HOME: home } });
  onTestFinished(() => void child.kill());
  // Node reports a spawn before the system has laid out the new program's environment.
  await once(child.stdout, "data");
  return child.pid;
}

test("finds a transcript of Gemini CLI that has lost its first line", async () => {
  const home = aHome();
  const pid = await aProcessWith(home);
  const [project, timestamp] = [`${home}/.gemini/tmp/demo`, new Date()];
  const lines = [
    { type: "user", timestamp, content: "Fix the build" },
    { type: "gemini", timestamp, content: "Done." },
  ];
  fs.mkdirSync(`${project}/chats`, { recursive: true });
  fs.writeFileSync(`${project}/.project_root`, home);
  fs.writeFileSync(
    `${project}/chats/session-1-abc.jsonl`,
    lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
  );
  const record = new AgentRecord({ kind: "gemini-cli", pid, cwd: home, home });
  expect(await record.read({ ...NO_HINTS, screen: "> Fix the build\n✦ Done." })).toMatchObject([
    { prompt: "Fix the build" },
  ]);
});

/** pi says nothing of which conversation it holds. Times count in seconds from the start of the test. */
async function aFolderOfPis() {
  const home = aHome();
  const pid = await aProcessWith(home);
  const start = Date.now();
  const at = (seconds: number) => start + seconds * 1000;
  const record = new AgentRecord({ kind: "pi", pid, cwd: home, home });
  // The process's start is worked out from the real time.
  await record.read(NO_HINTS);
  const now = vi.spyOn(Date, "now").mockReturnValue(at(100));
  onTestFinished(() => now.mockRestore());

  function addTurn(id: string, seconds: number, prompt: string, reply?: string, header = {}): void {
    const file = `${home}/.pi/agent/sessions/folder/time_${id}.jsonl`;
    const line = (offset: number, fields: object) =>
      `${JSON.stringify({ timestamp: new Date(at(seconds + offset)), ...fields })}\n`;
    const message = (offset: number, fields: object) =>
      line(offset, { type: "message", message: { timestamp: at(seconds), ...fields } });
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (!fs.existsSync(file)) fs.writeFileSync(file, line(0, { type: "session", id, cwd: home, ...header }));
    fs.appendFileSync(file, message(0, { role: "user", content: prompt }));
    if (reply) fs.appendFileSync(file, message(1, { role: "assistant", content: reply, stopReason: "stop" }));
  }
  async function turnStarts(screen: string, seen: number[] = [], taken: string[] = []) {
    const turns = await record.read({ screen, taken, seenTurnStarts: seen.map(at) });
    return turns?.map(({ startedAt }) => (startedAt - start) / 1000);
  }
  return { addTurn, turnStarts, at, home, record };
}

test("tells two agents in one folder apart by their screens, and follows one into a new conversation", async () => {
  const { addTurn, turnStarts } = await aFolderOfPis();
  addTurn("mine", 10, "Please rename the **cache** module", "Done.");
  addTurn("other", 10.5, "Please rename the **store** module", "Done.");
  expect(await turnStarts("", [10])).toBeUndefined();
  expect(await turnStarts("> Please rename the cache\n  module\n\nDone.", [10])).toEqual([10]);
  addTurn("next", 30, "Now the docs", "The docs are updated.");
  addTurn("other", 30.5, "And the tests", "Done.");
  expect(await turnStarts("> Now the docs\nThe docs are updated.")).toEqual([10, 30]);
});

test("says how soon it can tell the record of a turn that has only just begun", async () => {
  const { addTurn, turnStarts, record } = await aFolderOfPis();
  expect([await turnStarts("Done.", [99]), record.undecidedMs]).toEqual([undefined, 0]);
  addTurn("mine", 96, "A prompt that has scrolled away", "Done.");
  expect([await turnStarts("Done.", [99]), record.undecidedMs]).toEqual([undefined, 2000]);
  expect([await turnStarts("Done.", [97]), record.undecidedMs]).toEqual([[96], 0]);
});

test("tells two agents with the same prompt apart only by when it was sent, or by the other's claim", async () => {
  const { addTurn, turnStarts, home } = await aFolderOfPis();
  const screen = "> Fix the build\nDone.";
  addTurn("mine", 10, "Fix the build", "Done.");
  addTurn("other", 11, "Fix the build", "Done.");
  addTurn("later", 50, "Fix the build", "Done.");
  expect(await turnStarts(screen)).toBeUndefined();
  expect(await turnStarts(screen, [10])).toBeUndefined();
  const other = new AgentRecord({ kind: "pi", sessionId: "other", cwd: home, home });
  await other.read(NO_HINTS);
  expect(await turnStarts(screen, [10], other.found)).toEqual([10]);
});

test("does not take the only conversation of its folder for its own", async () => {
  const { addTurn, turnStarts } = await aFolderOfPis();
  addTurn("other", 10, "Fix the build", "The build is mended.");
  expect(await turnStarts("Nothing has been said here.", [10])).toBeUndefined();
  // The same prompt is a draft, or has only just been sent.
  expect(await turnStarts("> Fix the build")).toBeUndefined();
  addTurn("other", 99, "Fix the tests");
  expect(await turnStarts("> Fix the tests", [99])).toBeUndefined();
});

test("leaves out other folders, and the turns that a resumed conversation had before the agent started", async () => {
  const { addTurn, turnStarts, at } = await aFolderOfPis();
  addTurn("elsewhere", 10, "Go on", "Done.", { cwd: "/" });
  addTurn("older", 10.2, "Go on", "Done.", { timestamp: new Date(at(-60)) });
  addTurn("resumed", -60, "Begin", "Done.");
  addTurn("resumed", 10.5, "Go on", "Done.");
  expect(await turnStarts("Begin\nDone.\nGo on\nDone.")).toEqual([10.5]);
});
