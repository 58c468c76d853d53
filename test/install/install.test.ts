/** Installs the CLI outside the checkout, as its users do, reviews a diff with it and runs a Turn. */
import { execFile } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { aRepo, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** An install from git downloads the build tools and builds. */
const INSTALL_TIMEOUT_MS = 900_000;

/** The registry settings stay. What `npm test` has set for its own script does not. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(?:npm_(?:lifecycle|package|config_(?:local_|global_)?prefix)|NODE_ENV$|VITEST)/.test(name),
  ),
);
const run = (command, args, cwd) => promisify(execFile)(command, args, { cwd, env, maxBuffer: Infinity });

async function install(source, ...flags) {
  const prefix = tempDir();
  await run("npm", ["install", "--global", "--prefix", prefix, ...flags, source], prefix);
  expect(fs.realpathSync(`${prefix}/bin/cueloop`)).toContain(prefix);
  return aCueloop({ argv: [`${prefix}/bin/cueloop`] });
}

async function expectToReview({ start, terminal }) {
  const repo = aRepo({ "a.txt": "one\n" });
  repo.write({ "a.txt": "one\ntwo\n" });
  const agent = start(["diff", "--wait"], { cwd: repo.dir });
  await expect.poll(() => agent.stderr()).toMatch(/ses_\w+/);
  const pane = terminal([/ses_\w+/.exec(agent.stderr())[0]]);
  await pane.shows("+ two");
  pane.type("cWhy two?\rs\r");
  expect(await agent.ended).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/a\.txt:2[^]*Why two\?/),
  });
}

/** It needs the native PTY module and the headless terminal, which nothing else loads. */
async function expectToRun({ run: cueloop }) {
  for (const flags of [[], ["--no-daemon"]]) {
    const result = await cueloop(["run", ...flags, "--command", "sh", "echo $((6 * 7))"]);
    expect(result).toMatchObject({ code: 0, stdout: "42\n", stderr: "" });
  }
}

test("from a packed tarball, with no network and no scripts", { timeout: INSTALL_TIMEOUT_MS }, async () => {
  const folder = tempDir();
  await run("node", ["scripts/pnpm.mjs", "--dir", "apps/cli", "pack", "--pack-destination", folder], ROOT);
  const [tarball] = fs.readdirSync(folder);
  const cueloop = await install(`${folder}/${tarball}`, "--offline", "--ignore-scripts");
  await expectToReview(cueloop);
  await expectToRun(cueloop);
});

test("from a git URL", { timeout: INSTALL_TIMEOUT_MS }, async () => {
  // A repository of the files as they are now, so that work not yet committed is tested too.
  const copy = aRepo();
  const { stdout } = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], ROOT);
  for (const name of stdout.split("\0").filter((name) => name && fs.existsSync(`${ROOT}/${name}`))) {
    fs.cpSync(`${ROOT}/${name}`, `${copy.dir}/${name}`);
  }
  copy.sh("commit");
  const cueloop = await install(`git+file://${copy.dir}`);
  await expectToReview(cueloop);
  await expectToRun(cueloop);
});
