import fs from "node:fs";
import { aRepo } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { verbsIn } from "../support/help.ts";

/** The cause on one line, the remedy after it, and no stack. */
function expectRefusal({ code, stdout, stderr }, exitCode, cause) {
  expect({ code, stdout, stderr }).toEqual({
    code: exitCode,
    stdout: "",
    stderr: expect.stringMatching(/^cueloop: .+\n.+/),
  });
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at |CUELOOP_DEBUG/m);
}

test.each([
  ["diff nosuchrev", 1, /nosuchrev/],
  ["diff", 1, /Nothing to review/],
  ["diff -", 1, /the patch is empty/],
  ["plan missing.md", 1, /missing.md: there is no such file/],
  ["plan .", 1, /it is a folder/],
  ["plan image.png", 1, /not .*text/],
  ["plan", 1, /No plan is waiting/],
  ["ses_unknown", 1, /no review ses_unknown/],
  ["wait ses_unknown", 1, /no review ses_unknown/],
  ["session get ses_unknown", 1, /no review ses_unknown/],
  ["dif", 2, /no command "dif"/],
  ["diff --wiat", 2, /no flag --wiat/],
  ["diff a..b --staged", 2, /cannot go with --staged/],
  ["wait", 2, /needs REVIEW/],
  ["wait ses_1 --timeout soon", 2, /--timeout/],
  ["session", 2, /needs a verb/],
  ["session send-message ses_1 --outcome fine", 2, /approved, changes_requested/],
  ["session annotate ses_1 --file a --line 0 --body x", 2, /--line cannot be "0"/],
])("cueloop %s", async (words, exitCode, cause) => {
  const repo = aRepo({ "image.png": new Uint8Array([0x89, 0x50, 0, 0, 0xff]) });
  expectRefusal(await aCueloop().run(words.split(" "), { cwd: repo.dir }), exitCode, cause);
});

test("a folder that is no repository is refused before a daemon is started", async () => {
  const { run, daemonPid } = aCueloop();
  expectRefusal(await run(["diff"]), 1, /not (in )?a git/i);
  expect(await daemonPid()).toBeUndefined();
});

test("a line outside the diff is refused, and the Thread is as it was", async () => {
  const { run, text, json } = aCueloop();
  const repo = aRepo({ a: "1\n" });
  repo.write({ a: "2\n" });
  const id = await text(["diff", "--no-tui"], { cwd: repo.dir });
  const before = await json(["session", "get", id]);
  const refused = await run(["session", "annotate", id, "--file", "a", "--line", "9", "--body", "x"]);
  expectRefusal(refused, 1, /Line 9 is outside the diff of a/);
  expect(await json(["session", "get", id])).toEqual(before);
});

test.each(["file", "file/home", "/proc/cueloop/home"])(
  "a home at %s is named as unwritable",
  async (home) => {
    const { dir, run } = aCueloop();
    fs.writeFileSync(`${dir}/file`, "");
    const env = { CUELOOP_HOME: home };
    expectRefusal(
      await run(["session", "list"], { env }),
      1,
      /Cannot write to the folder .*\n.*CUELOOP_HOME/,
    );
  },
);

test("every command and verb has help with an example, and starts no daemon for it", async () => {
  const { text, daemonPid } = aCueloop();
  async function expectHelp(words) {
    const help = await text([...words, "--help"]);
    expect(help).toMatch(/^Usage: cueloop[^]*\nExamples?:\n {2}.*cueloop/);
    for (const verb of verbsIn(help)) await expectHelp([...words, verb]);
  }
  expect(verbsIn(await text(["--help"]))).toEqual(expect.arrayContaining(["setup", "help"]));
  await expectHelp([]);
  expect(await text(["--version"])).toMatch(/^\d+\.\d+\.\d+/);
  expect(await daemonPid()).toBeUndefined();
});
