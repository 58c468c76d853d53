import fs from "node:fs";
import { aFakeAgent, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { runTurn, TurnLog } from "./index.ts";

function aDriver(quirks = "") {
  const home = tempDir();
  const fake = aFakeAgent({ home });
  const env = { HOME: home, PATH: process.env.PATH, FAKE_AGENT_QUIRKS: quirks };
  const turn = (prompt, request = {}, options = {}) =>
    runTurn({ prompt, cwd: home, env, bin: fake.command, ...request }, options);
  return { home, fake, env, turn };
}

const failure = (completionReason, message) => ({
  isError: true,
  text: "",
  completionReason,
  diagnostics: { message: expect.stringMatching(message) },
});

test("gives the source text of the last reply, and streams what led to it", async () => {
  const { turn } = aDriver();
  const events = [];
  const result = await turn(
    "@tool ls\n@say # 見出し\\n\\n**x**",
    {},
    { onEvent: (event) => events.push(event) },
  );
  expect(result).toMatchObject({
    text: "# 見出し\n\n**x**",
    isError: false,
    completionReason: "signal",
    replies: 2,
    usage: { inputTokens: 20, outputTokens: 10 },
    cost: null,
  });
  expect(result.events.map(({ type }) => type)).toEqual(["session", "reply", "tool-result", "reply"]);
  expect(events.filter(({ type }) => type !== "phase")).toEqual(result.events);
});

test.each([
  ["a first !", "!touch x"],
  ["tabs and blank lines", "\ta\n\nb\r\nc  \n"],
  ["the end of a paste", "a\x1b[201~\r!touch x\r"],
  ["a last @name", "ask @someone"],
  ["100 KB", "長い行\n".repeat(10_000)],
])("a prompt with %s arrives as written", async (_, prompt) => {
  const { turn, fake } = aDriver();
  expect((await turn(prompt)).isError).toBe(false);
  expect([fake.recorded("prompt"), fake.recorded("shell")]).toEqual([[prompt], []]);
});

test("repeats an Enter that was not taken, and never the text", async () => {
  const { turn, fake } = aDriver("slow-enter");
  expect((await turn("@say once")).text).toBe("once");
  expect(fake.recorded("input").join("")).toMatch(/^\x1b\[200~@say once\x1b\[201~\r\r+$/);
});

test.each([
  ["no-hooks", "signal"],
  ["no-status", "signal"],
  ["no-end", "signal"],
  ["ticking", "signal"],
  ["no-hooks,no-end,ticking", "prompt"],
])("with %s it ends by %s", async (quirks, completionReason) => {
  expect(await aDriver(quirks).turn("@stall 0.3\n@say hi")).toMatchObject({ text: "hi", completionReason });
});

test("a remark followed by a dialog is no reply, and nothing is approved", async () => {
  const { turn, fake } = aDriver();
  expect(await turn("@shell rm -r build")).toMatchObject(failure("needs-input", /permission.*rm -r build/s));
  expect(fake.recorded("approved")).toEqual([]);
});

test("waits out an agent that works in silence, for as long as it answers a redraw", async () => {
  const result = await aDriver().turn("@tool ls\n@quiet 7\n@say late", {}, { stallMs: 3000 });
  expect(result).toMatchObject({ text: "late", isError: false });
});

test.each([
  ["an API error", "", "@tool ls\n@fail 500", "failed", /API Error: 500/],
  ["a crash", "", "@tool ls\n@exit 3", "exited", /exited with code 3/],
  ["a frozen agent", "", "@tool ls\n@freeze", "stalled", /stalled/],
  ["a prompt that is never taken", "deaf", "hello", "stalled", /stalled/],
])("%s is a failure with no text", async (_, quirks, prompt, reason, message) => {
  expect(await aDriver(quirks).turn(prompt, {}, { stallMs: 2000 })).toMatchObject(failure(reason, message));
});

test.each([
  ["trust", undefined, "needs-input", /whether to trust/],
  ["blank", 500, "stalled", /stalled/],
])("types nothing at a %s screen", async (quirk, readyMs, reason, message) => {
  const { turn, fake } = aDriver(quirk);
  expect(await turn("hello", {}, { readyMs })).toMatchObject(failure(reason, message));
  expect(fake.recorded("input")).toEqual([]);
});

test("a local command that opens no reply does not wait for a time-out", async () => {
  const { turn, fake } = aDriver();
  await expect(turn("/cost")).rejects.toThrow(/slash command/);
  expect(await turn("/cost", { slash: true }, { stallMs: 2000 })).toMatchObject({ isError: true, text: "" });
  expect(fake.recorded("command")).toEqual(["/cost "]);
});

test("history that a resume or a fork brings back is neither the reply nor counted", async () => {
  const { turn } = aDriver();
  const { sessionId: resume } = await turn("@tool ls\n@say old");
  const again = "@stall 2\n@count";
  expect(await turn(again, { resume, maxTurns: 1 })).toMatchObject({
    text: "2",
    sessionId: resume,
    replies: 1,
  });
  const fork = await turn(again, { resume, fork: true, maxTurns: 1 });
  expect(fork).toMatchObject({ text: "3", replies: 1 });
  expect(fork.sessionId).not.toBe(resume);
  expect(await turn("@tool ls", { resume, maxTurns: 1 })).toMatchObject(failure("max-turns", /replies/));
});

test("a resume that the agent turns into a new conversation is an error, and is sent nothing", async () => {
  const { turn, fake, env } = aDriver();
  const { sessionId: resume } = await turn("one");
  const result = await turn("two", { resume, env: { ...env, FAKE_AGENT_QUIRKS: "forgetful" } });
  expect(result).toMatchObject(failure("failed", `and not ${resume}`));
  expect(fake.recorded("prompt")).toEqual(["one"]);
});

test.each([
  [undefined, "cancelled"],
  ["timeout", "timeout"],
  ["deploying", "deploying"],
])("an abort with %s interrupts the agent", async (word, reason) => {
  const { turn, fake } = aDriver();
  const stop = new AbortController();
  const onEvent = ({ type }) => type === "session" && stop.abort(word);
  expect(await turn("@work", {}, { signal: stop.signal, onEvent })).toMatchObject(failure(reason, /turn/));
  expect(fake.recorded("interrupted")).toEqual(["@work"]);
});

test("a log that cannot be written does not fail the Turn", async () => {
  const { turn, home } = aDriver();
  fs.writeFileSync(`${home}/file`, "");
  const warnings = [];
  const log = new TurnLog(`${home}/file/turns`, (warning) => warnings.push(warning));
  expect((await turn("@say fine", {}, { log })).text).toBe("fine");
  expect(warnings[0]).toContain("could not be logged");
});

/** A line-based program. `body` has the line, and the marker that it asks for. */
function repl(body) {
  const script = `process.stdout.write("> ");
    require("readline").createInterface({ input: process.stdin }).on("line", async (line) => {
      const marker = /joins (\\S+) and (\\w+)/.exec(line).slice(1).join("");
      const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      ${body}
    });`;
  return { command: [process.execPath, "-e", script], bin: undefined };
}

test("a program with no Profile ends on its marker, though that is cut, coloured and followed by a clock", async () => {
  const body = `console.log("● old answer\\n" + line); await pause(2000);
    console.log("● " + "長".repeat(100) + "\\n  second");
    process.stdout.write("\\x1b[31m" + marker.slice(0, 9)); await pause(300);
    console.log("\\x1b[0m\\n  " + marker.slice(9));
    setInterval(() => process.stdout.write("\\r" + Date.now()), 50);`;
  const result = await aDriver().turn("hello", repl(body));
  expect(result).toMatchObject({ text: `${"長".repeat(100)}\nsecond`, completionReason: "sentinel" });
});

test("one that gives no marker ends on silence and says so, and one that exits has failed", async () => {
  const { turn } = aDriver();
  const [silent, crashed] = await Promise.all([
    turn("a\nb", repl('console.log("got " + line.slice(0, 3))')),
    turn("hello", repl('console.log("half"); process.exit(1)')),
  ]);
  expect(silent).toMatchObject({ text: "got a b", completionReason: "idle", isError: false });
  expect(crashed).toMatchObject(failure("exited", /code 1/));
});

test.concurrent.each([
  ["sh", "echo a\necho b", "a\nb"],
  ["sh", "for n in 1 2; do\n\techo $n\ndone\n", "1\n2"],
  ["sh", "printf 'no line break'", "no line break"],
  ["sh", "true", ""],
  ["sh", `echo ${"長".repeat(150)}`, "長".repeat(150)],
  ["bash --norc", "PS1='\\w\\$ '; echo a; sleep 1\necho b", "a\nb"],
  [process.execPath, "const six = 6\nsix * 7", "undefined\n42"],
])("%s is given %j with nothing added, and ends at its prompt", async (program, prompt, text) => {
  const env = { PATH: process.env.PATH, LANG: "C.UTF-8", HISTFILE: "", NODE_REPL_HISTORY: "" };
  const result = await runTurn({ prompt, cwd: "/", env, command: program.split(" ") });
  expect(result).toMatchObject({ text, completionReason: "prompt", isError: false });
});

test("a REPL that stops at another question has stalled, and one that exits has failed", async () => {
  const { turn } = aDriver();
  const sh = { command: ["env", "sh"], repl: true, bin: undefined };
  const asks = await turn("printf 'Sure? '; read _", sh, { stallMs: 3000 });
  expect(asks).toMatchObject(failure("stalled", /stalled/));
  expect(await turn("echo half; exit 3", sh)).toMatchObject(failure("exited", /code 3/));
});

test("a line that the terminal would cut is not sent, but one that the program edits itself is", async () => {
  const { turn, home } = aDriver();
  const prompt = `touch made; echo ${"a".repeat(6000)} | wc -c | tr -d ' '`;
  for (const command of [["sh"], ["env", "sh"]]) {
    expect(await turn(prompt, { command, bin: undefined })).toMatchObject(failure("failed", /was not sent/));
  }
  expect(fs.existsSync(`${home}/made`)).toBe(false);
  expect((await turn(prompt, { command: ["bash", "--norc"], bin: undefined })).text).toBe("6001");
});

test("the log forgets the conversations that have long had no Turn, and only those", async () => {
  const folder = tempDir();
  const log = new TurnLog(folder);
  const begin = (sessionId) => log.begin({ sessionId, agent: "pi", cwd: `/${sessionId}` }, "a secret");
  const files = () => fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  ["old", "resumed"].forEach(begin);
  for (const name of files()) fs.utimesSync(`${folder}/${name}`, 1, 1);
  begin("resumed");
  await log.prune(3_600_000);
  expect(files()).toEqual([
    "latest",
    expect.stringMatching(/^latest./),
    "pruned",
    "resumed.json",
    "resumed.jsonl",
  ]);
  expect(log.latest({ kind: "pi", cwd: "/resumed" })).toBe("resumed");
});
