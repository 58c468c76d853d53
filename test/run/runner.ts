/** The built `cueloop run`, with the fake agent as the `claude` on its PATH. */
import path from "node:path";
import { aFakeAgent } from "@cueloop/testkit";
import { expect } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

export function aRunner(env: Record<string, string> = {}) {
  const fake = aFakeAgent();
  const cueloop = aCueloop({ env: { PATH: `${path.dirname(fake.command)}:/usr/bin:/bin`, ...env } });
  const list = () => cueloop.json(["run", "list", "--json"]);
  return {
    ...cueloop,
    fake,
    list,
    /** The JSON result, with the exit code and stderr beside it. */
    async turn(args: string[], options = {}) {
      const { code, stdout, stderr } = await cueloop.run(
        ["run", "--output-format", "json", ...args],
        options,
      );
      return { code, stderr, ...JSON.parse(stdout || "{}") };
    },
    /** Starts a streaming Turn, and waits until it names its conversation. */
    async begin(args: string[]) {
      const started = cueloop.start(["run", "--output-format", "stream-json", ...args]);
      await expect.poll(() => started.stdout()).toContain("\n");
      const id: string = JSON.parse(started.stdout().split("\n")[0] ?? "").session_id;
      return { ...started, id };
    },
    /** Queues a Turn as this runner's commands would, and gives a way to wait for its result. */
    async submit(request: object) {
      const client = await cueloop.connect();
      const { turnId } = await client.call("turn.start", { cwd: cueloop.dir, env: cueloop.env, ...request });
      const read = () => client.call("turn.read", { turnId }, { timeoutMs: Infinity });
      async function result() {
        for (;;) {
          const news = await read();
          if (news.result) return news.result;
        }
      }
      return { client, read, result };
    },
    pids: () => fake.recorded("started").map(Number),
    states: async () => (await list()).map(({ state }) => state),
  };
}
