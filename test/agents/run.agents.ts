import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";
import { askToCreate, DRIVEN_KINDS } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";
import { isAlive } from "../support/cueloop.ts";
import { aLabRun } from "../support/lab-run.ts";

const MARKDOWN =
  "# 見出し\n\n**太字** and `code`, with a | bar\n\n```ts\nconst a = 1;\n```\n\n- 日本語の項目 🎉";
const numbered = (count) =>
  Array.from({ length: count }, (_, at) => `Line ${at + 1} of the reply.`).join("\n");

/** These start a process for each conversation, cannot fork one, and would run a prompt that starts with `!`. */
const PLAINER = ["copilot", "qwen-code"];

/** These cannot be stopped in time, so --max-turns is refused. */
const UNLIMITED = PLAINER;

const ALLOW_TOOLS = {
  "claude-code": ["--allowedTools", "Bash"],
  codex: ["--dangerously-bypass-approvals-and-sandbox"],
  "gemini-cli": ["--yolo"],
};

/** Copilot expands tabs, and gives its model a long paste as a file. */
const fromCopilot = (prompt: string) =>
  prompt.length > 50_000
    ? expect.stringMatching(/^<pasted_content file=.* lines="2500"/)
    : prompt.replaceAll("\t", "    ");

/** Fails with all that the command said, unless it succeeded on the agent's own word. */
function reply({ code, stderr, result, completion_reason }) {
  expect({ code, stderr, completion_reason }).toEqual({ code: 0, stderr: "", completion_reason: "signal" });
  return result;
}

describe.each(DRIVEN_KINDS)("%s", { timeout: 600_000 }, (kind) => {
  const isPlainer = PLAINER.includes(kind);

  test("replies exactly, Turn after Turn, in one process where the agent allows", async () => {
    const { turn, list, lab } = await aLabRun(kind);
    expect(reply(await turn(`@say ${MARKDOWN.replaceAll("\n", "\\n")}`))).toBe(MARKDOWN);
    const [{ pid }] = await list();
    expect(reply(await turn("@long 500"))).toBe(numbered(500));
    expect(await turn("@shell echo hi @say done")).toMatchObject({ result: "done", num_turns: 2 });
    expect(reply(await turn("@stall 10 @say late"))).toBe("late");
    expect(await turn("@fail 400")).toMatchObject({
      code: 1,
      is_error: true,
      completion_reason: "failed",
      stderr: expect.stringContaining("400"),
    });
    expect(reply(await turn("@count"))).toBe("1");
    const pids = (await list()).flatMap((row) => row.pid ?? []);
    expect(pids.length === 1 && pids[0] === pid).toBe(!isPlainer);
    expect(lab.prompts().filter((prompt) => prompt.startsWith("/"))).toEqual([]);
  });

  test.skipIf(isPlainer)("stays warm after Turns that end before they are drawn", async () => {
    const { turn, list } = await aLabRun(kind);
    const live = async () => (await list()).flatMap(({ pid, state }) => (pid ? [{ pid, state }] : []));
    reply(await turn("@say first"));
    const [{ pid }] = await live();
    for (let round = 0; round < 8; round++) {
      await expect.poll(live, { timeout: 90_000 }).toEqual([{ pid, state: "spare" }]);
      expect(reply(await turn("@count"))).toBe("1");
    }
  });

  test("is given the prompt as it was written", async () => {
    const { turn, lab } = await aLabRun(kind, { env: { CI: "true" } });
    const long = Array.from({ length: 2500 }, (_, at) => `line ${at} of a prompt that goes on, 日本語`).join(
      "\n",
    );
    expect(Buffer.byteLength(long)).toBeGreaterThan(100_000);
    const { code } = await turn("!touch x");
    expect([code, lab.prompts()]).toEqual(isPlainer ? [2, []] : [0, ["!touch x"]]);
    for (const prompt of ["a\n\tb\n\nc\nd\ne", "ends in \\", "ask @someone", "/etc/hosts is long", long]) {
      reply(await turn(prompt));
      expect.soft(lab.prompts().at(-1)).toEqual(kind === "copilot" ? fromCopilot(prompt) : prompt);
    }
    expect(fs.existsSync(`${lab.cwd}/x`)).toBe(false);
  });

  test("remembers on a resume, and only then", async () => {
    const { turn, cueloop } = await aLabRun(kind);
    const first = await turn("@count");
    const id = first.session_id;
    expect(reply(first)).toBe("1");
    expect(await turn("@count", "--resume", id)).toMatchObject({ result: "2", session_id: id, stderr: "" });
    expect(await turn("@count", "--continue")).toMatchObject({ result: "3", session_id: id, stderr: "" });
    await cueloop.killDaemon();
    expect(await turn("@count", "--continue")).toMatchObject({ result: "4", session_id: id, stderr: "" });
    const copy = { stderr: "", result: "5", session_id: expect.not.stringContaining(id) };
    const fork = await turn("@count", "--resume", id, "--fork-session");
    expect(fork).toMatchObject(kind === "gemini-cli" || isPlainer ? { code: 2 } : copy);
    expect(reply(await turn("@count"))).toBe("1");
    const unknown = id.replace(/[\da-z]{4}/gi, "0000").replace(/^ses.0/, "ses_0");
    expect(await turn("@count", "--resume", unknown)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(unknown),
    });
  });

  test("gives JSON that fits a schema, after one retry at most", async () => {
    const { turn, lab } = await aLabRun(kind);
    const schema = JSON.stringify({
      type: "object",
      properties: { n: { type: "integer" } },
      required: ["n"],
    });
    const mended = await turn('@say {"n":"x"} @then {"n":2}', "--json-schema", schema);
    expect(mended).toMatchObject({ code: 0, stderr: "", structured_output: { n: 2 }, num_turns: 2 });
    expect(lab.prompts()).toEqual([
      expect.stringContaining(schema),
      expect.stringContaining("/n must be integer"),
    ]);
    const failed = await turn("@say no @then {}", "--json-schema", schema);
    expect(failed).toMatchObject({ code: 1, is_error: true, completion_reason: "invalid-output" });
    expect(failed).not.toHaveProperty("structured_output");
  });

  const isOnlyInterrupted = kind === "codex" || kind === "gemini-cli";

  test.runIf(isOnlyInterrupted)(
    "warns of --max-turns, and is stopped while its model works on the next reply",
    async () => {
      const { turn, lab } = await aLabRun(kind, { args: ALLOW_TOOLS[kind] });
      const ended = await turn(
        `@shell mkdir one @await ${lab.cwd}/never @shell mkdir two`,
        "--max-turns",
        "1",
      );
      expect(ended).toMatchObject({ code: 1, subtype: "error_max_turns" });
      expect(ended.stderr).toContain("may run tools beyond --max-turns");
      expect(fs.existsSync(`${lab.cwd}/one`)).toBe(true);
    },
  );

  test.skipIf(UNLIMITED.includes(kind) || isOnlyInterrupted)(
    "runs no tool of a reply beyond --max-turns",
    async () => {
      const { turn, lab, list } = await aLabRun(kind, { args: ALLOW_TOOLS[kind] });
      const ended = await turn("@shell mkdir one @shell mkdir two", "--max-turns", "1");
      expect(ended).toMatchObject({ code: 1, subtype: "error_max_turns" });
      await expect.poll(async () => (await list()).flatMap(({ pid }) => pid ?? [])).toEqual([]);
      expect(["one", "two"].filter((name) => fs.existsSync(`${lab.cwd}/${name}`))).toEqual(["one"]);
    },
  );

  test("keeps parallel Turns apart", async () => {
    const { turn } = await aLabRun(kind);
    const words = ["alpha", "beta", "gamma"];
    for (const round of [1, 2]) {
      const results = await Promise.all(words.map((word) => turn(`@stall 1 @say ${word}${round}`)));
      expect(results.map(reply)).toEqual(words.map((word) => word + round));
      expect(new Set(results.map((result) => result.session_id)).size).toBe(3);
    }
  });

  test("leaves a permission dialog to a person, who answers it through attach", async () => {
    const { turn, lab, cueloop, list } = await aLabRun(kind);
    const asked = await turn(askToCreate("made"));
    expect(asked).toMatchObject({ code: 4, completion_reason: "needs-input" });
    expect(asked.stderr).toContain("touch made");
    expect(await turn("@say not now", "--resume", asked.session_id)).toMatchObject({ code: 4 });
    expect(await list()).toMatchObject([{ id: asked.session_id, state: "waiting" }]);
    expect(fs.existsSync(`${lab.cwd}/made`)).toBe(false);

    const pane = cueloop.terminal(["run", "attach", asked.session_id]);
    await expect.poll(() => pane.screen()).toContain("touch made");
    // An agent ignores keys for a moment after it has drawn a dialog.
    const approve = () => fs.existsSync(`${lab.cwd}/made`) || pane.press("Enter");
    await expect.poll(approve, { interval: 1000 }).toBe(true);
    await expect.poll(() => pane.screen()).toContain("The tool has returned.");
    pane.press("C-]");
    await expect.poll(() => pane.screen()).toContain("exit 0");
    expect(reply(await turn("@count", "--resume", asked.session_id))).toBe("2");
  });

  test("is interrupted by a time-out, and does not outlive a killed daemon", async () => {
    const { turn, cueloop, list } = await aLabRun(kind);
    reply(await turn("@say warm"));
    expect(await turn("@stall 60", "--timeout", "5s")).toMatchObject({
      code: 124,
      completion_reason: "timeout",
    });
    expect(await turn("@shell echo hi", "--max-turns", "1")).toMatchObject(
      UNLIMITED.includes(kind) ? { code: 2 } : { code: 1, subtype: "error_max_turns" },
    );
    const fresh = await turn("@count");
    expect(reply(fresh)).toBe("1");
    // Some agents keep a process only for a conversation that is resumed.
    reply(await turn("@say again", "--resume", fresh.session_id));
    const pids = (await list()).flatMap(({ pid }) => pid ?? []);
    expect(pids).not.toEqual([]);
    await cueloop.killDaemon();
    await expect.poll(() => pids.filter(isAlive)).toEqual([]);
  });
});

test.each(["claude-code", "codex", "gemini-cli"])("%s is not told to trust a folder", async (kind) => {
  const { turn, lab } = await aLabRun(kind, { trusted: false });
  // Codex asks only in a repository.
  execFileSync("git", ["init", "--quiet", lab.cwd]);
  expect(await turn("@say hi")).toMatchObject({
    code: 4,
    stderr: expect.stringContaining("whether to trust"),
  });
  expect(lab.prompts()).toEqual([]);
});

test("claude-code's refused tools are listed", async () => {
  const { turn } = await aLabRun("claude-code", { args: ["--permission-mode", "dontAsk"] });
  expect(await turn("@shell touch made @shell ls missing")).toMatchObject({
    code: 0,
    permission_denials: [
      { tool_name: "Bash", tool_use_id: expect.any(String), tool_input: { command: "touch made" } },
    ],
  });
});

test("claude-code is resumed with a turn that was made outside cueloop", async () => {
  const { turn, lab, agent } = await aLabRun("claude-code");
  const { session_id: id } = await turn("@count");
  expect(reply(await turn("@count", "--resume", id))).toBe("2");
  const [program, ...args] = lab.sealed([...agent.argv, "-p", "--resume", id, "@count"], agent.env);
  const outside = promisify(execFile)(program, args, { cwd: lab.cwd });
  outside.child.stdin.end();
  expect((await outside).stdout).toBe("3\n");
  expect(reply(await turn("@count", "--resume", id))).toBe("4");
});

test("claude-code runs the user's own hooks, and is followed to where they and its subagents lead", async () => {
  const { turn, lab } = await aLabRun("claude-code");
  const subagent = String.raw`{"description":"d","prompt":"\u0040stall 3","run_in_background":true}`;
  const block = `[ -e once ] || { touch once; echo '{"decision":"block","reason":"@say second"}'; }`;
  const settings = JSON.stringify({
    permissions: { allow: ["Agent"] },
    hooks: { Stop: [{ hooks: [{ type: "command", command: block }] }] },
  });
  fs.mkdirSync(`${lab.home}/.claude`, { recursive: true });
  fs.writeFileSync(`${lab.home}/.claude/settings.json`, settings);
  expect(await turn("@say first")).toMatchObject({
    code: 0,
    num_turns: 2,
    result: expect.not.stringContaining("first"),
  });
  expect(await turn(`@tool Agent ${subagent} @say launched`)).toMatchObject({ code: 0, num_turns: 3 });
  expect(fs.readFileSync(`${lab.home}/.claude/settings.json`, "utf8")).toBe(settings);
});
