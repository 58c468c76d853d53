/** A fake agent in a repository with a change, and a Thread of that change which is bound to it. */
import { aRepo } from "@cueloop/testkit";
import { expect } from "vitest";
import { aRadar } from "../panes/radar.ts";

export async function aLoop(options?: Parameters<typeof aRadar>[0]) {
  const radar = aRadar(options);
  const { cueloop } = radar;
  const repo = aRepo({ "cache.ts": "return undefined;\n" });
  repo.write({ "cache.ts": "return null;\n" });
  const agent = await radar.agent({ cwd: repo.dir });
  const id = await cueloop.text(["diff", "--no-tui", "--pane", agent.id], { cwd: repo.dir });
  return { radar, cueloop, repo, agent, ...aThreadAt(radar, id) };
}

export function aThreadAt({ cueloop }: ReturnType<typeof aRadar>, id: string) {
  let client: ReturnType<typeof cueloop.connect> | undefined;
  const summary = async () =>
    (await (client ??= cueloop.connect())).call("session.get", { id, view: "summary" });
  const reaches = (expected: object) => expect.poll(summary, { interval: 100 }).toMatchObject(expected);
  return {
    id,
    summary,
    reaches,
    waitsFor: (reason: string) => reaches({ delivered: false, hold: { reason } }),
    /** The fake agent obeys directives in `words`. */
    requestChanges: (words: string) =>
      cueloop.text(["session", "send-message", id, "--outcome", "changes_requested", "--summary", words]),
  };
}
