import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { installLab } from "@cueloop/testkit/install-lab";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { BUNDLE } from "../support/cueloop.ts";
import { aLabRun } from "../support/lab-run.ts";
import { median, over, report, timeCommands } from "./measure.ts";

const PROMPT = "Say hello";
const ROUNDS = 9;
/** Single Turns of Claude Code fall on both sides of its target, so its median needs more of them. */
const CLAUDE_ROUNDS = 25;
/** Before each timing, so that neither side shares the machine with the reset that follows a Turn. */
const REST_SECONDS = 1.5;

beforeAll(installLab, 900_000);

test.for([
  ["claude-code", "claude -p", 0.7],
  ["opencode", "opencode run", 0.25],
  ["gemini-cli", "gemini -p", 0.25],
  ["codex", "codex exec --skip-git-repo-check", undefined],
  ["pi", "pi -p", undefined],
] as const)("a fresh Turn on a warm %s", async ([kind, oneShot, target], context) => {
  const { lab, cueloop, agent, runArgs } = await aLabRun(kind);
  const rounds = kind === "claude-code" ? CLAUDE_ROUNDS : ROUNDS;
  const shared = { cwd: lab.cwd, before: ["sleep", String(REST_SECONDS)] };
  const [own, ours] = await timeCommands(
    [
      { argv: lab.sealed([...oneShot.split(" "), PROMPT, ...agent.argv.slice(1)], agent.env), ...shared },
      { argv: [...cueloop.argv, ...runArgs([PROMPT])], ...shared },
    ],
    rounds,
  );
  expect(lab.prompts()).toHaveLength(2 * (rounds + 1));
  const name = oneShot.split(" ", 2).join(" ");
  report(context, {
    work: `Warm \`cueloop run\` over \`${name}\``,
    ...over(ours, own, "x"),
    target,
    goal: kind === "claude-code" ? 0.4 : undefined,
  });
});

/** The agent in a bare PTY: a paste and Enter in one write, until its own OSC 7501 report that it is done. */
function aBareAgent([file, ...args]: string[], cwd: string) {
  const pty = createRequire(BUNDLE)("./vendor/node-pty").spawn(file, args, { cwd, cols: 120, rows: 40 });
  onTestFinished(() => pty.kill());
  let onState = (_state: string) => {};
  pty.onData((data: string) => {
    if (data.includes("]7501;?")) pty.write("\x1b]7501;?\x1b\\");
    if (data.includes("\x1b[c")) pty.write("\x1b[?62;22c");
    for (const [, state = ""] of data.matchAll(/\]7501;state=(\w+)/g)) onState(state);
  });
  return {
    send: (text: string) => pty.write(`\x1b[200~${text}\x1b[201~\r`),
    reports: (wanted: string) =>
      new Promise<void>((resolve) => (onState = (state) => state === wanted && resolve())),
  };
}

test.for([
  ["claude-code", "/clear"],
  ["codex", "/clear"],
  ["pi", "/new"],
] as const)("what the driver adds to %s", async ([kind, reset], context) => {
  const { lab, cueloop, agent } = await aLabRun(kind);
  const bare = aBareAgent(lab.sealed(agent.argv, agent.env), lab.cwd);
  await bare.reports("idle");
  // The daemon has to start inside the seal, and its agents to be given the seal's environment.
  await cueloop.run(["run", "list"]);
  const printEnv = lab.sealed([process.execPath, "-p", "JSON.stringify(process.env)"], agent.env);
  const env = JSON.parse(execFileSync(printEnv[0] ?? "", printEnv.slice(1), { encoding: "utf8" }));
  const client = await cueloop.connect();

  async function driven(): Promise<void> {
    const request = { prompt: PROMPT, agent: kind, args: agent.argv.slice(1), cwd: lab.cwd, env };
    const { turnId } = await client.call("turn.start", request);
    for (;;) {
      const { result } = await client.call("turn.read", { turnId }, { timeoutMs: Infinity });
      if (result?.isError) throw new Error(result.diagnostics?.message);
      if (result) return;
    }
  }
  async function alone(): Promise<void> {
    bare.send(PROMPT);
    await bare.reports("done");
  }
  async function timed(turn: () => Promise<void>): Promise<number> {
    await sleep(REST_SECONDS * 1000);
    const start = performance.now();
    await turn();
    return performance.now() - start;
  }

  const [own, ours]: [number[], number[]] = [[], []];
  for (let round = 0; round <= ROUNDS; round++) {
    own.push(await timed(alone));
    await sleep(200);
    bare.send(reset);
    ours.push(await timed(driven));
  }
  const [ownMs, oursMs] = [median(own.slice(1)), median(ours.slice(1))];
  report(context, {
    work: `What the driver adds to a Turn of ${kind}`,
    samples: ours.slice(1).map((ms) => ms - ownMs),
    unit: "ms",
    target: 100,
    detail: `${oursMs.toFixed(1)} ms against ${ownMs.toFixed(1)} ms in a bare PTY`,
  });
});
