/** A repository with a change, and the fake agent as the only critic that is installed. */
import { aRepo } from "@cueloop/testkit";
import fs from "node:fs";
import path from "node:path";
import { aRunner } from "../run/runner.ts";

export const FINDING = { path: "a.ts", line: 2, severity: "high", body: "The total is wrong." };

/** A directive at which the fake agent replies with these findings. */
export const reply = (...findings: object[]) => `@say ${JSON.stringify({ findings })}`;

export function aCritic({ settings = "", env = {} } = {}) {
  const cueloop = aRunner(env);
  const repo = aRepo({ "a.ts": "one\n" });
  repo.write({ "a.ts": "one\ntwo\nthree\n" });
  const file = path.join(cueloop.dir, ".config/cueloop/config.toml");
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, settings);
  return {
    ...cueloop,
    repo,
    open: (options = {}) => cueloop.text(["diff", "--no-tui"], { cwd: repo.dir, ...options }),
    critique: (id: string, ...focus: string[]) => cueloop.run(["critique", id, "--focus", focus.join("\n")]),
    findings: (id: string) => cueloop.json(["session", "findings", id]),
    /** The latest critique, as a list shows it. */
    latest: async (id: string) => (await cueloop.json(["session", "get", id, "--view", "summary"])).critique,
  };
}
