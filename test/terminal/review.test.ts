import { execFileSync } from "node:child_process";
import { aRepo, aTmuxServer, needsProgram } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

const source = (value) => `export function read(key: string) {\n  check(key);\n  return ${value};\n}\n`;

function aChange() {
  const repo = aRepo({ "src/auth.ts": source("undefined"), "src/cache.ts": source("undefined") });
  repo.write({ "src/auth.ts": source("null"), "src/cache.ts": source("null") });
  return { ...aCueloop(), repo, here: { cwd: repo.dir } };
}

async function anOpenReview(size) {
  const cueloop = aChange();
  const id = await cueloop.text(["diff", "--no-tui"], cueloop.here);
  const pane = cueloop.terminal([id], size);
  await pane.shows("return null");
  const annotations = async () => (await cueloop.json(["session", "get", id])).annotations;
  return { ...cueloop, id, pane, annotations };
}

const hides = (pane, text) => expect.poll(() => pane.screen()).not.toMatch(text);

test("the agent gets a comment with its file and line, though the daemon is killed as it waits", async () => {
  const { start, here, terminal, killDaemon } = aChange();
  const agent = start(["diff", "--wait"], here);
  await expect.poll(() => agent.stderr()).toMatch(/cueloop ses_\w+/);
  const pane = terminal([/ses_\w+/.exec(agent.stderr())[0]]);
  await pane.shows("agent waiting");

  pane.press(".", "j", "c");
  pane.type("callers test for undefined, keep it\r");
  await pane.shows(/3 \+ {3}return null;.*\n.*│ you: callers test for undefined, keep it/);
  await killDaemon();
  pane.press("s");
  await pane.shows(/changes requested[^]*With 1 comment/);
  pane.press("Enter");

  const { code, stdout } = await agent.ended;
  expect(code).toBe(3);
  expect(stdout).toContain(
    "src/cache.ts:3 (new side)\n\n>   return null;\n\ncallers test for undefined, keep it",
  );
  expect(stdout).not.toContain("auth.ts");
  await pane.shows("changes requested · delivered");
  expect(pane.screen()).not.toContain("draft");
  pane.press("q");
  await pane.shows("exit 0");
});

test("the last line says that a verdict is only stored until an agent has it", async () => {
  const { pane, id, run } = await anOpenReview();
  pane.press("s", "Tab", "Enter");
  await pane.shows("approved · stored, no agent has it yet");
  expect((await run(["wait", id])).code).toBe(0);
  await pane.shows("approved · delivered");
});

test("a range, a removed line and a whole file each get their own location", async () => {
  const { pane, annotations } = await anOpenReview();
  pane.type("cold\rjvjcrange\nsecond line\r.Cfile\r");
  await pane.shows("3 comments stored");
  expect(await annotations()).toMatchObject([
    { body: "old", location: { path: "src/auth.ts", side: "old", line: 3 } },
    { body: "range\nsecond line", location: { path: "src/auth.ts", side: "new", line: 3, endLine: 4 } },
    { body: "file", location: { path: "src/cache.ts" } },
  ]);
});

test("a comment can be edited, deleted and brought back", async () => {
  const { pane, annotations } = await anOpenReview();
  pane.type("cfirst\re, then more\r");
  await pane.shows("you: first, then more");
  pane.press("d");
  await hides(pane, "you: first");
  expect(await annotations()).toEqual([]);
  pane.press("u");
  await pane.shows("you: first, then more");
});

test("another client's comment appears live, and can be answered", async () => {
  const { pane, id, text, annotations } = await anOpenReview();
  const place = ["--file", "src/cache.ts", "--line", "3"];
  await text([
    "session",
    "annotate",
    id,
    ...place,
    "--author",
    "codex",
    "--body",
    "On purpose \x1b[2J日本語",
  ]);
  await pane.shows(/codex: On purpose .*日本語/);
  pane.type("}rAgreed\r");
  await pane.shows("↳ you: Agreed");
  const [root, reply] = await annotations();
  expect(reply.replyTo).toBe(root.id);
});

test("half a comment survives leaving, and a SIGKILL of the screen", async () => {
  const { pane, id, json, terminal } = await anOpenReview();
  pane.type("chalf a tho");
  await pane.shows("half a tho");
  pane.press("C-c");
  await pane.shows("exit 130");

  const again = terminal([id]);
  await again.shows("draft: half a tho");
  again.type("cught");
  const drafts = async () => (await json(["session", "get", id, "--view", "discussion"])).drafts;
  await expect.poll(drafts).toMatchObject([{ body: "half a thought" }]);
  process.kill(childOf(again), "SIGKILL");
  await terminal([id]).shows("draft: half a thought");
});

test("the next round arrives on the open screen", async () => {
  const { pane, repo, here, text } = await anOpenReview();
  pane.type("cThrow\rs\r");
  await pane.shows("changes requested · stored");
  repo.write({ "src/auth.ts": source("fail()") });
  await text(["diff", "--no-tui"], here);
  await pane.shows(/round 2[^]*return fail\(\)/);
});

test("the agent's edits show as it makes them, and the cursor keeps its line", async () => {
  const { pane, repo } = await anOpenReview();
  pane.press(".", "j");
  await pane.shows(/cache.ts[^]*› +3 \+ {3}return null/);
  repo.write({ "src/cache.ts": `// Cached.\n${source("null")}` });
  await pane.shows(/\+ \/\/ Cached\.[^]*› +4 \+ {3}return null/);
});

test("follows a resize, and shows its keys", async () => {
  const { pane } = await anOpenReview({ cols: 100, rows: 30 });
  expect(pane.screen()).toContain("Files");
  pane.resize(50, 12);
  await expect
    .poll(() => pane.screen().trimEnd().split("\n"))
    .toEqual([
      expect.stringMatching(/^┌.{48}┐$/),
      ...Array(10).fill(expect.stringMatching(/^│.{48}│$/)),
      expect.stringMatching(/^└.{48}┘$/),
    ]);
  pane.press("?");
  await pane.shows("next line");
});

test("takes up a resize that came while it was suspended", async () => {
  const { env, argv, text, here } = aChange();
  const id = await text(["diff", "--no-tui"], here);
  const pane = aTmuxServer({ ...env, PS1: "ready> " }).open(["bash", "--norc", "-i"]);
  pane.type(`${argv.join(" ")} ${id}\r`);
  await pane.shows("return null");
  pane.press("C-z");
  await pane.shows("Stopped");
  pane.resize(60, 12);
  // tmux passes a new size on after a delay.
  const size = () => String(execFileSync("sh", ["-c", 'stty size < "$0"', pane.format("#{pane_tty}")]));
  await expect.poll(size).toBe("12 60\n");
  pane.type("fg\r");
  await pane.shows(/^┌.{58}┐\n(?:│.{58}│\n){10}└.{58}┘/);
});

test("colours the changed lines, unless NO_COLOR is set", async () => {
  const { pane, env, argv, id } = await anOpenReview();
  const COLOUR = /\x1b\[(?:\d+;)*[349]\d[;m]/;
  expect(pane.screen({ colour: true })).toMatch(COLOUR);
  const plain = aTmuxServer({ ...env, NO_COLOR: "1" }).open([...argv, id]);
  await plain.shows("return null");
  expect(plain.screen({ colour: true }).replaceAll(/\x1b\[[34]9m/g, "")).not.toMatch(COLOUR);
});

test("takes its keys from the terminal when the patch comes down a pipe", async () => {
  const { env, argv, repo } = aChange();
  const script = 'git diff | "$@" diff -; echo "exit $?"; exec cat';
  const pane = aTmuxServer(env).open(["sh", "-c", script, "sh", ...argv], { cwd: repo.dir });
  await pane.shows("return null");
  pane.press("q");
  await pane.shows("exit 0");
});

test("lends the terminal to the editor, which gets every key, and takes it back", async () => {
  const EDITOR = `sh -c 'echo "editing"; read words; echo "$words" >> "$0"'`;
  const { env, argv } = aCueloop({ env: { EDITOR } });
  const script = 'echo "# Plan" | "$@" plan -; exec cat';
  const pane = aTmuxServer(env).open(["sh", "-c", script, "sh", ...argv]);
  await pane.shows("e edit");
  pane.press("e");
  await pane.shows("editing");
  pane.type("quit smoking\r");
  await pane.shows(/\+ quit smoking[^]*edits stored/);
  pane.press("u");
  await hides(pane, "quit smoking");
});

function childOf(pane) {
  needsProgram("pgrep");
  return Number(execFileSync("pgrep", ["-P", pane.format("#{pane_pid}")]));
}

test.each([
  ["q", (pane) => pane.press("q"), 0],
  ["Ctrl-C", (pane) => pane.press("C-c"), 130],
  ["SIGTERM", (pane) => process.kill(childOf(pane), "SIGTERM"), 143],
  ["SIGHUP", (pane) => process.kill(childOf(pane), "SIGHUP"), 129],
])("gives the terminal back after %s", async (_, leave, code) => {
  const { pane } = await anOpenReview();
  const modes = () => pane.format("#{alternate_on} #{mouse_any_flag} #{cursor_flag} #{wrap_flag}");
  expect(modes()).toBe("1 1 0 0");
  leave(pane);
  await pane.shows(`exit ${code}`);
  expect(modes()).toBe("0 0 1 1");
  // Once echoed by the terminal, and once by cat.
  pane.type("cooked\r");
  await pane.shows("cooked\ncooked");
});
