import { fork } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { tempDir } from "@cueloop/testkit";
import { onTestFinished } from "vitest";

/** Starts `stand-in.mjs` as the agent with this command. */
export async function aStandIn(name: string, env: NodeJS.ProcessEnv) {
  const command = `${tempDir()}/${name}`;
  fs.symlinkSync(fileURLToPath(new URL("stand-in.mjs", import.meta.url)), command);
  const child = fork(command, { env, execArgv: [] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const prompts: string[] = [];
  let settle;
  const turns: string[] = [];
  child.on("message", ({ prompt, started, answer }) => {
    if (answer === undefined) (started ? turns : prompts).push(started ?? prompt);
    else settle(answer);
  });
  const answered = () => new Promise<string>((resolve) => (settle = resolve));
  const ask = (order: object) => (child.send(order), answered());
  await answered();
  return {
    child,
    prompts,
    /** The prompts whose turn has started. */
    turns,
    /** Runs a program as its tool or hook. Gives all that it printed. */
    run: (run: string[], options = {}) => ask({ run, options }),
    start: () => ask({ busy: true }),
    finish: (sessionId?: string) => ask({ busy: false, sessionId }),
  };
}
