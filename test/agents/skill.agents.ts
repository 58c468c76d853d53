/** What the installed skill says, done word for word by each real agent in its default settings. */
import fs from "node:fs";
import path from "node:path";
import { aLab, aRepo, aTmuxServer, REAL_KINDS, type RealKind } from "@cueloop/testkit";
import { describe, expect, onTestFailed, test } from "vitest";
import { aCueloop, BUNDLE } from "../support/cueloop.ts";
import { trustHooks } from "./real-loop.ts";

const DIALOG = /Do you want to proceed|Would you like to run|Allow execution|Permission required/;
/** Setup has no permission rules for these, so the person approves whatever they ask. */
const WITHOUT_RULES: RealKind[] = ["copilot", "qwen-code", "kilo"];
const LAST_WORDS = "These are the last words of the long comment.";
/** It is too long to be handed over, so its end is only in the file. */
const LONG_COMMENT = `${"Callers test for undefined here.\n".repeat(260)}${LAST_WORDS}`;
/** With the agent's own start and two waits that run out, a test takes minutes. */
const SLOW = { timeout: 420_000 };

async function anAgentWithTheSkill(kind: RealKind, flags = ["--allow"]) {
  const lab = await aLab();
  const repo = aRepo({ "cache.ts": "return undefined;\n", "PLAN.md": "# Plan\n", "ANSWER.md": "# Answer\n" });
  repo.write({ "cache.ts": "return null;\n" });
  lab.addToPath("cueloop", BUNDLE);
  // A home that is not the usual one shows that the agent passes the variable to its tools.
  const launch = { cwd: repo.dir, defaultPermissions: true, env: { CUELOOP_HOME: `${lab.home}/reviews` } };
  const { argv, env } = lab.prepare(kind, launch);
  if (kind === "codex") {
    // Out of the box, a server that all of Codex's terminals share runs its commands and its MCP servers.
    const config = `${lab.home}/.codex/config.toml`;
    fs.writeFileSync(config, fs.readFileSync(config, "utf8").replace("daemon_auto_start = false", ""));
  }
  const [program = "", ...args] = lab.sealed([process.execPath, BUNDLE], env);
  const cueloop = aCueloop({ argv: [program, ...args], env: launch.env });
  // It is made last so that it ends first. A review that is still open would start the daemon again.
  const tmux = aTmuxServer();
  cueloop.env.TMUX = `${tmux.socket},1,0`;
  const { targets } = await cueloop.json(["setup", kind, "--json", ...flags]);
  const skill = fs.readFileSync(targets[0].files.find(({ holds }) => holds === "skill").file, "utf8");

  const pane = tmux.open(lab.sealed(argv, env), launch);
  let seen = "";
  onTestFailed(() => console.log(seen));
  function look(): string {
    const screen = pane.screen();
    seen = `${screen}\n${lab.toolResults().at(-1)}`;
    return screen;
  }
  if (kind === "codex") await trustHooks(pane);

  /** Has the model make one call, and gives what it got back. With `asks`, a dialog must come, and is approved. */
  async function call(directive: string, { asks = false, timeout = 60_000 } = {}): Promise<string> {
    await expect
      .poll(() => look() && cueloop.json(["panes", "explain", pane.id, "--json"]), { interval: 500 })
      .toMatchObject({ state: "done", composer: { type: "empty" } });
    const before = lab.toolResults().length;
    const result = () => lab.toolResults()[before];
    await cueloop.text(["panes", "send", pane.id, `Go ${directive}\n@say Done.`]);
    if (asks) {
      await expect.poll(look).toMatch(DIALOG);
      await expect.poll(() => !DIALOG.test(look()) || pane.press("Enter"), { interval: 1000 }).toBe(true);
    }
    async function approvedResult() {
      const { state } = await cueloop.json(["panes", "explain", pane.id, "--json"]);
      if (state === "needs-input") pane.press("Enter");
      return result();
    }
    const [read, interval] = WITHOUT_RULES.includes(kind) ? [approvedResult, 1000] : [result, 200];
    await expect.poll(() => look() && read(), { timeout, interval }).toBeDefined();
    // Cline gives its model a list of results, as JSON.
    return kind === "cline-cli" ? JSON.parse(result())[0].result : result();
  }

  /** The skill tells Codex, and no other agent, to ask to leave the sandbox. */
  function shell(command: string, options = {}): Promise<string> {
    if (kind !== "codex") return call(`@shell ${command}`, options);
    const [, name = "", value] = /set (\w+) to "(\w+)"/.exec(skill) ?? [];
    const input = { cmd: command, [name]: value, justification: "May I?" };
    return call(`@tool exec_command ${JSON.stringify(input)}`, { ...options, asks: true });
  }

  const commands = [...skill.matchAll(/^ {4}(\S.*)$/gm)].map(([, command = ""]) => command);
  const tools = [...skill.matchAll(/^\|.*\| (\w+) \| (\{.*\}) \|$/gm)].map((row) => row.slice(1).join(" "));
  const filled = (line: string, words: Record<string, string>) =>
    line.replace(/\b(ID|ANNOTATION_ID|TEXT)\b/g, (word) => words[word] ?? word);
  const ways = {
    tools: { lines: tools, run: (line: string, options = {}) => call(`@mcp ${line}`, options) },
    commands: { lines: commands, run: shell },
  };
  const used = new Set<string>();

  return {
    lab,
    repo,
    pane,
    cueloop,
    call,
    commands,
    /** Does the first step of the skill, in that way, that matches. */
    step(way: keyof typeof ways, pattern: RegExp, words = {}, options = {}) {
      const line = ways[way].lines.find((each) => pattern.test(each));
      if (!line) throw new Error(`The skill has no ${pattern} among its ${way}.`);
      used.add(line);
      return ways[way].run(filled(line, words), options);
    },
    unused: (way: keyof typeof ways) => ways[way].lines.filter((line) => !used.has(line)),
    thread: (id: string, view = "summary") => cueloop.json(["session", "get", id, "--view", view]),
  };
}

const idIn = (result: string) => /ses_\w+/.exec(result)?.[0] ?? `no id in: ${result}`;
const readingIn = (feedback: string) => /^ {4}(cat .*)$/m.exec(feedback)?.[1];

describe.for(REAL_KINDS)("%s", (kind) => {
  const hasTools = kind !== "cline-cli";
  const ways = hasTools ? (["tools", "commands"] as const) : (["commands"] as const);

  test.for<"tools" | "commands">(ways)("does every step of the skill with its %s", SLOW, async (way) => {
    const { lab, repo, cueloop, call, step, unused, thread } = await anAgentWithTheSkill(kind);
    const opened = await step(way, /diff|open_review \{\}/);
    const ID = idIn(opened);
    expect(await thread(ID)).toMatchObject({ artifact: { type: "diff" }, agent: { kind } });
    expect(opened).toMatch(/end your turn/i);

    for (const [name, body] of Object.entries({ a_1: "Why null?", a_2: LONG_COMMENT })) {
      const place = ["--file", "cache.ts", "--line", "1", "--annotation-id", name];
      await cueloop.text(["session", "annotate", ID, ...place, "--body", body]);
    }
    const waiting = step(way, /wait/, { ID });
    await expect.poll(() => thread(ID), { interval: 300 }).toMatchObject({ awaited: true });
    await cueloop.text(["session", "send-message", ID, "--outcome", "changes_requested"]);
    const feedback = await waiting;
    expect(feedback).toContain("Why null?");
    // Whatever its rules say, Gemini CLI asks about a path outside the workspace that a tool's result gave it.
    expect(await call(`@shell ${readingIn(feedback)}`, { asks: kind === "gemini-cli" })).toContain(
      LAST_WORDS,
    );

    await step(way, /session reply|answer_comment/, { ID, ANNOTATION_ID: "a_1", TEXT: "For a miss." });
    const { annotations } = await thread(ID, "discussion");
    expect(annotations.at(-1)).toMatchObject({ replyTo: "a_1", author: "agent", body: "For a miss." });
    repo.write({ "cache.ts": "return 0;\n" });
    expect(await step(way, /submit.revision/, { ID })).toMatch(/"status": ?"pending"/);

    const plan = await thread(idIn(await step(way, /plan/)));
    expect(plan).toMatchObject({ artifact: { type: "plan" }, agent: { kind } });
    // Each way has one step that the other lacks.
    const [own, answer] = way === "tools" ? [/read_comments/, /"revision":/] : [/reply --/, /ses_/];
    expect(await step(way, own, { ID })).toMatch(answer);
    expect(unused(way)).toEqual([]);
    expect(lab.prompts().filter((prompt) => prompt.includes("Review of ses_"))).toEqual([]);
  });

  test("sees each wait run out before its own time limit", SLOW, async () => {
    const { call, step } = await anAgentWithTheSkill(kind);
    const ID = idIn(await step(ways[0], /diff|open_review \{\}/));
    const patience = { timeout: 150_000 };
    const fromTool = hasTools ? await step("tools", /wait/, { ID }, patience) : "";
    expect(fromTool.includes("Call wait_for_verdict again")).toBe(hasTools);
    let result = await step("commands", /wait/, { ID }, patience);
    if (kind === "codex") {
      // Its shell tool answers after ten seconds, and the model asks it for the rest.
      const input = { session_id: Number(/session ID (\d+)/.exec(result)?.[1]), yield_time_ms: 120_000 };
      result = await call(`@tool write_stdin ${JSON.stringify(input)}`, patience);
    }
    expect(result).toMatch(/No verdict yet.*keep waiting/);
  });
});

test("Codex needs no rules: a command in its sandbox names the MCP tools, and those run unasked", async () => {
  const { call, commands, step, thread } = await anAgentWithTheSkill("codex", []);
  expect(await call(`@shell ${commands[0]}`)).toMatch(/sandbox.*EPERM.*\n.*open_review.*approval/);
  expect(await thread(idIn(await step("tools", /open_review/)))).toMatchObject({ agent: { kind: "codex" } });
});

test.for(["claude-code", "gemini-cli"] as const)("%s still asks about all else", SLOW, async (kind) => {
  const { lab, call } = await anAgentWithTheSkill(kind);
  const feedback = path.join(lab.home, "reviews/feedback");
  for (const command of [
    "cueloop session send-message ses_1 --outcome approved",
    "cueloop diff --pane %99",
    "cueloop plan PLAN.md --pane %99",
    "cueloop panes send %99 hello",
    "cueloop wait ses_1 --timeout 1s; touch made",
    `cat ${feedback}/ses_1/../../other.md`,
  ]) {
    await call(`@shell ${command}`, { asks: true });
  }
  expect(lab.toolResults()[0]).toContain("There is no review ses_1");
});

test("Gemini CLI loads the skill unasked, and reads the file that a message names", async () => {
  const { lab, cueloop, call, step } = await anAgentWithTheSkill("gemini-cli");
  expect(await call('@tool activate_skill {"name":"cueloop"}')).toContain("# Reviews with cueloop");
  const id = idIn(await step("tools", /open_review/));
  await cueloop.text([
    "session",
    "send-message",
    id,
    "--outcome",
    "changes_requested",
    "--summary",
    LONG_COMMENT,
  ]);
  const feedback = () => lab.prompts().find((prompt) => prompt.includes("Review of ses_")) ?? "";
  await expect.poll(feedback).toContain("cat ");
  expect(await call(`@shell ${readingIn(feedback())}`)).toContain(LAST_WORDS);
});
