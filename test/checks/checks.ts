/** A repository with a change, and settings that have checks for it. */
import fs from "node:fs";
import path from "node:path";
import { aRepo, tempDir } from "@cueloop/testkit";
import { aCueloop, type Cueloop } from "../support/cueloop.ts";

export const checkToml = (name: string, command: string, more = "") =>
  `[[checks]]\nname = "${name}"\ncommand = '''\n${command}'''\n${more}\n`;

export function configure({ dir }: Cueloop, toml: string): void {
  fs.mkdirSync(path.join(dir, ".config/cueloop"), { recursive: true });
  fs.writeFileSync(path.join(dir, ".config/cueloop/config.toml"), toml);
}

/** A file outside the work tree, to which a check adds lines. */
export function aLog() {
  const file = path.join(tempDir(), "log");
  fs.writeFileSync(file, "");
  return { file, lines: () => fs.readFileSync(file, "utf8").split("\n").slice(0, -1) };
}

/** A check that has `wait` in its command stops there until the test calls `open`. */
export function aLatch() {
  const file = path.join(tempDir(), "open");
  return { wait: `until [ -e ${file} ]; do sleep 0.05; done`, open: () => fs.writeFileSync(file, "") };
}

export function aChangedRepo() {
  const repo = aRepo({ "cache.ts": "return undefined;\n", "other.ts": "one\n", ".gitignore": "dist\n" });
  repo.write({ "cache.ts": "return null;\n" });
  return repo;
}

export function aCheckedRepo(toml: string, cueloop = aCueloop()) {
  configure(cueloop, toml);
  const repo = aChangedRepo();
  const cwd = repo.dir;
  return {
    cueloop,
    repo,
    open: (...args: string[]) => cueloop.text(["diff", "--no-tui", ...args], { cwd }),
    /** Runs `cueloop check --json`, and gives its exit code with its checks. */
    async check(id: string, ...flags: string[]) {
      const { code, stdout, stderr } = await cueloop.run(["check", id, "--json", ...flags], { cwd });
      return { code, stderr, checks: stdout && JSON.parse(stdout).checks };
    },
  };
}
