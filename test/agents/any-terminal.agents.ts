/** The real agents in a terminal that is no tmux, where cueloop has only their processes and their files. */
import { aLab, aRepo, type RealKind } from "@cueloop/testkit";
import { expect, onTestFailed, test } from "vitest";
import { filesOf } from "../changes/shared-tree.ts";
import { aBareTerminal } from "../support/bare-terminal.ts";
import { aCueloop, BUNDLE } from "../support/cueloop.ts";
import { UNASKED } from "./real-tree.ts";

const COMPOSERS: Record<RealKind, RegExp> = {
  "claude-code": /accept edits/,
  codex: /for shortcuts|context left/,
  "gemini-cli": /Type your message/,
  opencode: /Ask anything/,
  kilo: /Ask anything/,
  pi: /mock-model/,
  copilot: /\/ commands/,
  "cline-cli": /What can I do for you/,
  "qwen-code": /Type your message/,
};
const ARGS = { ...UNASKED, copilot: ["--allow-all-tools"], "qwen-code": ["--yolo"] };

async function aMachine(kind: RealKind, { setUp = false, sharedServer = false } = {}) {
  const [lab, repo] = [await aLab(), aRepo({ "cache.ts": "return undefined;\n" })];
  const home = { CUELOOP_HOME: `${lab.home}/.cueloop` };
  const { argv, env } = lab.prepare(kind, {
    cwd: repo.dir,
    defaultPermissions: true,
    args: ARGS[kind],
    env: home,
  });
  if (sharedServer) repo.sh(`sed -i /daemon_auto_start/d ${lab.home}/.codex/config.toml`);
  const [program = "", ...args] = lab.sealed([process.execPath, BUNDLE], home);
  const cueloop = aCueloop({ argv: [program, ...args], env: home });
  lab.addToPath("cueloop", BUNDLE);
  if (setUp) await cueloop.text(["setup", kind]);
  await cueloop.text(["agents"]);
  const client = await cueloop.connect();
  const open = (words: string[]) =>
    aBareTerminal(lab.sealed(words, env), { cwd: repo.dir, env: { PATH: process.env.PATH } });
  const list = async () => (await client.call("agent.list", {})).agents;

  async function agent() {
    const terminal = open(argv);
    onTestFailed(() => console.log(terminal.screen()));
    await expect.poll(terminal.screen, { timeout: 120_000 }).toMatch(COMPOSERS[kind]);
    async function prompt(text: string) {
      const before = lab.prompts().length;
      terminal.paste(`${text} `);
      await expect
        .poll(() => lab.prompts().length > before || terminal.type("\r"), { interval: 1500 })
        .toBe(true);
    }
    return { ...terminal, prompt };
  }
  // Asking by id takes no fresh look, so this waits for what the daemon notices by itself.
  const reaches = (id: string, state: string) =>
    expect.poll(() => client.call("agent.get", { agent: id }), { interval: 500 }).toMatchObject({ state });
  const turnsOf = async (id: string) => (await client.call("agent.turns", { agent: id })).turns.map(filesOf);
  return { lab, repo, cueloop, client, argv, open, list, agent, reaches, turnsOf };
}

const CASES: [RealKind, { setUp?: true; sharedServer?: true }, has: "nothing" | "state" | "route"][] = [
  ["claude-code", {}, "route"],
  ["codex", {}, "route"],
  ["codex", { sharedServer: true }, "route"],
  ["gemini-cli", {}, "nothing"],
  ["gemini-cli", { setUp: true }, "state"],
  ["opencode", {}, "state"],
  ["opencode", { setUp: true }, "route"],
  ["pi", {}, "state"],
  ["pi", { setUp: true }, "route"],
  ["copilot", {}, "state"],
  ["cline-cli", {}, "state"],
  ["qwen-code", {}, "state"],
  ["kilo", {}, "state"],
];

test.for(CASES)(
  "%s with %j is listed once with its own changes, and has: %s",
  async ([kind, options, has]) => {
    const { lab, repo, cueloop, client, list, agent, reaches, turnsOf } = await aMachine(kind, options);
    const terminal = await agent();
    const listed = await list();
    expect(listed).toMatchObject([{ kind, host: "process", cwd: repo.dir }]);
    const [{ id }] = listed;
    expect(await turnsOf(id)).toEqual([]);
    repo.write({ "mine.txt": "mine\n" });

    await terminal.prompt("Go @shell echo null > cache.ts\n@work\n@say Finished\\nfirst");
    if (has !== "nothing") await reaches(id, "running");
    lab.release();
    await terminal.shows(/Finished\W+first/);
    await reaches(id, has === "nothing" ? "unknown" : "done");
    await expect.poll(() => turnsOf(id), { interval: 1000 }).toEqual([["cache.ts +1 -1"]]);
    const [after, ...others] = await list();
    expect([after.id, others, after.limits === undefined]).toEqual([id, [], has === "route"]);

    const thread = await cueloop.text(["diff", "--by", id, "--no-tui"]);
    const summary = () => client.call("session.get", { id: thread, view: "summary" });
    const words = "@shell echo 0 > cache.ts\n@say Revised.";
    await cueloop.text([
      "session",
      "send-message",
      thread,
      "--outcome",
      "changes_requested",
      "--summary",
      words,
    ]);
    const unreachable = { hold: { reason: "unreachable", detail: expect.stringContaining("cueloop wrap") } };
    await expect
      .poll(summary, { interval: 500 })
      .toMatchObject(has === "route" ? { revision: 2 } : unreachable);
    expect(lab.prompts().filter((text) => text.includes(thread))).toHaveLength(has === "route" ? 1 : 0);
    expect(await list()).toMatchObject([{ id }]);
  },
);

test("a review that the person opened is pointed at claude-code from its screen", async () => {
  const { lab, repo, cueloop, open, list, agent, reaches } = await aMachine("claude-code");
  await agent();
  await reaches((await list())[0].id, "done");
  repo.write({ "cache.ts": "return null;\n" });
  const thread = await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });
  await cueloop.text(["session", "send-message", thread, "--outcome", "changes_requested"]);
  const review = open([process.execPath, BUNDLE, thread]);
  await review.shows("no agent has it yet");
  review.type("a");
  await review.shows("Claude Code in");
  review.type("j\r");
  await review.shows("(now)");
  await expect.poll(() => lab.prompts().filter((text) => text.includes(thread))).toHaveLength(1);
});

test.for<[RealKind, string]>([
  ["claude-code", "-p"],
  ["codex", "exec"],
  ["pi", "-p"],
])("a one-shot run of %s is not listed", async ([kind, flag]) => {
  const { lab, argv, open, list } = await aMachine(kind);
  const terminal = open([argv[0], flag, "Go @work", ...(kind === "pi" ? argv.slice(1) : [])]);
  onTestFailed(() => console.log(terminal.screen()));
  await expect.poll(() => lab.prompts()).not.toEqual([]);
  expect(await list()).toEqual([]);
});

test("two agents in one folder, which do not name their conversations, each get their own", async () => {
  const { list, agent, reaches, turnsOf } = await aMachine("pi");
  const terminals = [await agent(), await agent()];
  const listed = await list();
  const ids = terminals.map(({ pid }) => listed.find((each) => each.pid === pid).id);
  for (const [at, terminal] of terminals.entries()) {
    let count = 0;
    // A prompt that comes soon after keys in the other terminal could be either agent's, and a later one settles it.
    async function stateAfterTurn() {
      await terminal.prompt(`Go @say Finished\\n${++count}`);
      await terminal.shows(RegExp(`Finished\\s+${count}`));
      return (await list()).find(({ id }) => id === ids[at]).state;
    }
    await expect.poll(stateAfterTurn, { interval: 3000 }).not.toBe("unknown");
    await terminal.prompt(`Go @shell echo own > file${at}.txt\n@say Wrote\\nit`);
    await terminal.shows(/Wrote\s+it/);
    await reaches(ids[at], "done");
  }
  const files = await Promise.all(ids.map(async (id) => (await turnsOf(id)).flat()));
  expect(files).toEqual([["file0.txt +1 -0"], ["file1.txt +1 -0"]]);
});
