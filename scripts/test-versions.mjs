/**
 * `test-versions.mjs [PROGRAM[=VERSION]…]` runs the tests that concern a program on its oldest supported and its newest
 * available version. It fetches them from conda-forge with micromamba, and keeps them for the next run.
 */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { root } from "./pnpm.mjs";

/** `suites` has, for each mode of vitest.config.ts, the parts of paths that choose the test files. */
const PROGRAMS = {
  git: {
    condaName: "git",
    oldest: "2.25",
    versionFlag: "--version",
    suites: {
      test: [
        "packages/git/",
        "packages/review/src/patch/",
        "apps/daemon/src/sources/",
        "apps/daemon/src/undo/apply/",
        "test/snapshots/",
        "test/jj/",
      ],
      slow: ["test/snapshots/odd-repositories"],
    },
  },
  jj: {
    condaName: "jujutsu",
    oldest: "0.37",
    versionFlag: "--version",
    suites: { test: ["test/jj/"], slow: ["test/jj/"] },
  },
  tmux: {
    condaName: "tmux",
    oldest: "3.2",
    versionFlag: "-V",
    suites: { test: ["packages/tmux", "test/panes/", "test/setup/"], slow: ["test/setup/status-line"] },
  },
};

const cache = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "cueloop-versions");

function fail(message) {
  console.error(message);
  process.exit(2);
}

/** Returns a folder that has only this program, because its package brings others, such as perl and openssl. */
function install(name, version) {
  const { condaName } = PROGRAMS[name];
  const spec = version === "newest" ? condaName : `${condaName}=${version}`;
  const prefix = path.join(cache, `${condaName}-${version}`);
  const program = path.join(prefix, "bin", name);
  const isThere = fs.existsSync(program);
  if (!isThere || version === "newest") {
    const args = [isThere ? "update" : "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", spec];
    const { error, status } = spawnSync("micromamba", args, { stdio: "inherit" });
    if (error) fail("This needs micromamba on the PATH. See https://mamba.readthedocs.io.");
    if (status !== 0) fail(`micromamba could not fetch ${spec} from conda-forge.`);
  }
  const folder = path.join(prefix, "only");
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder);
  fs.symlinkSync(program, path.join(folder, name));
  return folder;
}

/** Returns a line for the summary, and whether every test passed. */
function testWith(name, version) {
  const { versionFlag, suites } = PROGRAMS[name];
  const env = { ...process.env, PATH: `${install(name, version)}${path.delimiter}${process.env.PATH}` };
  const label = spawnSync(name, [versionFlag], { env, encoding: "utf8" }).stdout.trim();
  console.log(`\nTesting with ${label}`);
  const vitest = path.join(root, "node_modules/.bin/vitest");
  const statuses = Object.entries(suites).map(
    ([mode, files]) =>
      spawnSync(vitest, ["run", "--mode", mode, ...files], { cwd: root, env, stdio: "inherit" }).status,
  );
  return { label, passed: statuses.every((status) => status === 0) };
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROGRAMS);
const runs = wanted.flatMap((word) => {
  const [name, version] = word.split("=");
  if (!Object.hasOwn(PROGRAMS, name))
    fail(`There are no tests for "${name}". Name one of: ${Object.keys(PROGRAMS).join(", ")}.`);
  return (version ? [version] : [PROGRAMS[name].oldest, "newest"]).map((each) => [name, each]);
});
const results = runs.map(([name, version]) => testWith(name, version));
for (const { label, passed } of results) console.log(`${passed ? "passed" : "FAILED"}  ${label}`);
process.exitCode = results.every(({ passed }) => passed) ? 0 : 1;
