/** A fake agent in a repository, whose edits the test makes while the agent's turn is running. */
import fs from "node:fs";
import path from "node:path";
import { aRepo, type Repo } from "@cueloop/testkit";
import { expect } from "vitest";
import { aRadar } from "../panes/radar.ts";

export async function aWorkingAgent(
  committed: Record<string, string>,
  makeRepo: (files: typeof committed) => Repo = aRepo,
) {
  const radar = aRadar();
  const { cueloop } = radar;
  const repo = makeRepo(committed);
  const agent = await radar.agent({ cwd: repo.dir });
  const client = await cueloop.connect();
  const target = { agent: agent.id, tmuxSocket: radar.tmux.socket };
  const turns = async () => (await client.call("agent.turns", target)).turns;
  const state = async () => (await client.call("agent.get", target)).state;
  await turns();

  return {
    radar,
    cueloop,
    repo,
    agent,
    client,
    target,
    turns,
    read: (name: string) => fs.readFileSync(path.join(repo.dir, name), "utf8"),
    async turn(prompt: string, work: () => unknown) {
      await client.call("agent.send", { ...target, text: `${prompt}\n@work` });
      await work();
      agent.release();
      await expect.poll(state).toBe("done");
      // The snapshot at the end of the turn is taken by now, so what the test writes next is the person's.
      await turns();
    },
  };
}
