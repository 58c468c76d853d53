/** Installs the CLI outside the checkout, as its users do, reviews a diff with it and runs a Turn. */
import fs from "node:fs";
import path from "node:path";
import { aRepo, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aBrowser } from "../support/browser.ts";
import { aCueloop } from "../support/cueloop.ts";
import { aCopyOfTheWorkspace, INSTALL_TIMEOUT_MS, ROOT, run } from "./outside.ts";

async function install(source, ...flags) {
  const prefix = tempDir();
  await run("npm", ["install", "--global", "--prefix", prefix, ...flags, source], prefix);
  expect(fs.realpathSync(`${prefix}/bin/cueloop`)).toContain(prefix);
  const licence = fs.readFileSync(
    `${path.dirname(fs.realpathSync(`${prefix}/bin/cueloop`))}/LICENSES.txt`,
    "utf8",
  );
  expect(licence).toContain(fs.readFileSync(`${ROOT}/LICENSE`, "utf8"));
  // One that is bundled, one that is copied, one that ships no licence file, and two of the browser's app.
  for (const name of ["valibot", "node-pty", "@xterm/headless", "preact", "mermaid"])
    expect(licence).toMatch(
      new RegExp(`^${name} \\S+ \\(MIT\\)\\n\\n(?:(?!^-{80})[^])*Permission is hereby`, "m"),
    );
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

/** It needs the app's files and the web server's bundle, which nothing else loads. */
async function expectToServe(cueloop) {
  const id = await cueloop.text(["plan", "-", "--no-tui"], { input: "# Cache the prices" });
  const browser = await aBrowser({ cueloop, path: `/reviews/${id}` });
  await browser.shows("Cache the prices");
}

test("from a packed tarball, with no network and no scripts", { timeout: INSTALL_TIMEOUT_MS }, async () => {
  const folder = tempDir();
  await run("node", ["scripts/pnpm.mjs", "--dir", "apps/cli", "pack", "--pack-destination", folder], ROOT);
  const [tarball] = fs.readdirSync(folder);
  const cueloop = await install(`${folder}/${tarball}`, "--offline", "--ignore-scripts");
  await expectToReview(cueloop);
  await expectToRun(cueloop);
  await expectToServe(cueloop);
});

test("from a git URL", { timeout: INSTALL_TIMEOUT_MS }, async () => {
  const copy = await aCopyOfTheWorkspace();
  const cueloop = await install(`git+file://${copy.dir}`);
  await expectToReview(cueloop);
  await expectToRun(cueloop);
  await expectToServe(cueloop);
});
