import fs from "node:fs";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop, isAlive } from "../support/cueloop.ts";
import { aMachine } from "../support/machine.ts";
import { aCheckedRepo, aLatch, aLog, checkToml, configure } from "./checks.ts";

test("runs when a round opens, in the root of the work tree and with the opener's variables", async () => {
  const command = String.raw`mkdir -p dist; date > dist/out; printf '1%%\r\033[31m%s\033[0m\007 %s %s\n' "$FLAVOUR" "$MY_TOKEN" "$(ls cache.ts)" >&2`;
  const elsewhere = checkToml("elsewhere", "false", 'repos = ["/nowhere"]');
  const { cueloop, repo, check } = aCheckedRepo(checkToml("build", command) + elsewhere);
  await cueloop.connect();
  repo.write({ "sub/a.txt": "a\n" });
  const env = { FLAVOUR: "strawberry", MY_TOKEN: "hunter2hunter2" };
  const id = await cueloop.text(["diff", "--no-tui"], { cwd: `${repo.dir}/sub`, env });
  expect(await check(id, "--last")).toMatchObject({
    code: 0,
    checks: [{ name: "build", status: "passed", output: "strawberry $MY_TOKEN cache.ts\n" }],
  });
});

test("a check that is missing, hangs or floods has a state of its own, and the others still run", async () => {
  const pids = aLog();
  const { open, check } = aCheckedRepo(
    checkToml("missing", "no-such-program") +
      checkToml(
        "hangs",
        `trap '' TERM; sleep 600 & echo $! >> ${pids.file}; echo started; wait`,
        'timeout = "1s"',
      ) +
      checkToml("floods", "yes") +
      checkToml("long", "seq 100000; exit 3") +
      checkToml("leaves a child", `cat; sleep 600 & echo $! >> ${pids.file}`),
  );
  const { code, checks } = await check(await open(), "--last");
  expect(code).toBe(1);
  expect(checks).toMatchObject([
    { status: "error", output: expect.stringContaining("no-such-program") },
    { status: "timed-out", output: "started\n" },
    { status: "error", detail: expect.stringContaining("64 MiB") },
    { status: "failed", exitCode: 3, output: expect.stringMatching(/^1\n.*left out.*\n100000\n$/s) },
    { status: "passed" },
  ]);
  expect(Math.max(...checks.map(({ output }) => output.length))).toBeLessThan(65_000);
  await expect.poll(() => pids.lines().map(Number).map(isAlive)).toEqual([false, false]);
});

test.each(["SIGKILL", "SIGTERM"])(
  "the whole group ends when the daemon gets %s, and the next daemon runs it again",
  async (signal) => {
    const [pids, latch] = [aLog(), aLatch()];
    const command = `trap '' TERM; sleep 600 & printf '%s\\n' $! $$ >> ${pids.file}; ${latch.wait}`;
    const { cueloop, open, check } = aCheckedRepo(checkToml("tests", command));
    const id = await open();
    await expect.poll(pids.lines).toHaveLength(2);
    await cueloop.killDaemon(signal);
    await expect.poll(() => pids.lines().map(Number).map(isAlive)).toEqual([false, false]);
    latch.open();
    expect(await check(id, "--last")).toMatchObject({ code: 0 });
  },
);

test("a result is out of date when the tree changed under it, even outside the diff's paths", async () => {
  const [log, latch] = [aLog(), aLatch()];
  const { repo, open, check } = aCheckedRepo(checkToml("tests", `echo >> ${log.file}; ${latch.wait}`));
  const id = await open("--", "cache.ts");
  await expect.poll(log.lines).toHaveLength(1);
  repo.write({ "other.ts": "two\n" });
  latch.open();
  expect(await check(id, "--last")).toMatchObject({
    code: 1,
    checks: [{ status: "error", outOfDate: true, detail: expect.stringContaining("other.ts") }],
  });
  expect(await check(id)).toMatchObject({ code: 0 });
});

test("an edit that is taken back during the run counts, and a commit or a passing file does not", async () => {
  const { open, check } = aCheckedRepo(
    checkToml("harmless", "touch cache.ts scratch; sleep 2; rm scratch; git commit -qam done") +
      checkToml("edits", "echo two > other.ts; sleep 5; echo one > other.ts"),
  );
  expect((await check(await open(), "--last")).checks).toMatchObject([
    { status: "passed" },
    { outOfDate: true },
  ]);
});

test("edits to a live diff start nothing, and two Threads of one tree share a run", async () => {
  const [log, latch] = [aLog(), aLatch()];
  const { cueloop, repo, open, check } = aCheckedRepo(
    checkToml("tests", `echo >> ${log.file}; ${latch.wait}`),
  );
  const [id, other] = [await open(), await open("--new")];
  latch.open();
  expect([(await check(id, "--last")).code, (await check(other, "--last")).code]).toEqual([0, 0]);
  await open();

  const client = await cueloop.connect();
  await client.call("session.watch", { id });
  repo.write({ "cache.ts": "return 0;\n" });
  const results = async () => (await client.call("session.get", { id, view: "summary" })).checks.results;
  await expect.poll(results).toMatchObject([{ name: "tests", status: "out-of-date" }]);
  expect(log.lines()).toHaveLength(1);
});

test("nothing runs for a patch, or for a range or an index that is not what is on disk", async () => {
  const log = aLog();
  const { cueloop, repo, open, check } = aCheckedRepo(checkToml("tests", `echo >> ${log.file}`));
  const patch = await cueloop.text(["diff", "-", "--no-tui"], { cwd: repo.dir, input: repo.sh("git diff") });
  expect(await check(patch)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not of a work tree"),
  });

  repo.sh("git checkout -qb theirs; commit; git checkout -q main");
  const range = await open("main..theirs");
  repo.sh("echo a > other.ts; git add other.ts; echo b > other.ts");
  const staged = await open("--staged");
  for (const id of [range, staged])
    expect(await check(id)).toMatchObject({ code: 1, checks: [{ outOfDate: true }] });
  expect(log.lines()).toEqual([]);

  repo.sh("git add other.ts");
  expect(await check(staged)).toMatchObject({ code: 0 });
  repo.sh("git reset -q --hard; git checkout -q theirs");
  expect(await check(range)).toMatchObject({ code: 0 });
});

test("no checks, or one that cannot be read, is never a success", async () => {
  const { cueloop, repo, open, check } = aCheckedRepo("");
  const id = await open();
  expect(await check(id)).toMatchObject({
    code: 1,
    checks: [],
    stderr: expect.stringContaining("[[checks]]"),
  });
  configure(cueloop, checkToml("good", "true") + checkToml("bad", "true", 'repo = "/x"'));
  expect(await check(id)).toMatchObject({
    code: 1,
    checks: [{ name: "good" }, { status: "error", output: expect.stringContaining("Entry 2") }],
  });
  repo.write({ ".cueloop/config.toml": checkToml("theirs", "false") });
  const { stdout } = await cueloop.run(["doctor"], { cwd: repo.dir });
  expect(stdout).toContain("Not allowed: theirs");
});

test("an allowance covers the repository's linked work trees, and no copy of it, until it is revoked", async () => {
  const { cueloop, repo } = aCheckedRepo("");
  repo.write({ ".cueloop/config.toml": checkToml("tests", "true") });
  const dir = tempDir();
  repo.sh(`commit; git worktree add -q ${dir}/linked; cp -R ${dir}/linked ${dir}/copy`);
  await cueloop.text(["check", "--allow"], { cwd: repo.dir });
  const client = await cueloop.connect();
  const isAllowed = async (name: string) =>
    (await client.call("session.proposedChecks", { cwd: `${dir}/${name}` })).checks[0].isAllowed;
  expect([await isAllowed("linked"), await isAllowed("copy")]).toEqual([true, false]);
  await cueloop.text(["check", "--revoke"], { cwd: repo.dir });
  expect(await isAllowed("linked")).toBe(false);
});

test("an entry that cannot be read keeps a round from reading as passed", async () => {
  const misspelt = checkToml("lint", "false", 'on-failure = "return"');
  const toml = checkToml("tests", "true\ntrue\n") + misspelt;
  const { cueloop, open, check } = aCheckedRepo(toml.replaceAll("\n", "\r\n"));
  expect(await check(await open(), "--last")).toMatchObject({
    code: 1,
    checks: [{ status: "passed" }, { status: "error", output: expect.stringContaining("on-failure") }],
  });
  expect(await cueloop.text([])).toContain("a check in the settings could not run");
});

test("--last does not pass a diff that has changed while nobody was watching", async () => {
  const { repo, open, check } = aCheckedRepo(checkToml("tests", "grep -q null cache.ts"));
  const id = await open();
  expect(await check(id, "--last")).toMatchObject({ code: 0 });
  repo.write({ "cache.ts": "return broken;\n" });
  expect(await check(id, "--last")).toMatchObject({
    code: 1,
    checks: [{ status: "error", outOfDate: true }],
  });
});

test("the feedback has only a check's latest failure, and none once it passes", async () => {
  const { cueloop, repo, open, check } = aCheckedRepo(
    checkToml("tests", "cat cache.ts; grep -q mended cache.ts"),
  );
  const client = await cueloop.connect();
  const id = await open();
  await check(id, "--last");
  async function round(text: string, { adds }: { adds: boolean }) {
    repo.write({ "cache.ts": `return ${text};\n` });
    await open();
    await check(id, "--last");
    if (adds) await client.call("session.commentOnChecks", { id });
    await cueloop.text([
      "session",
      "send-message",
      id,
      "--outcome",
      "changes_requested",
      "--summary",
      "More.",
    ]);
    return (await cueloop.run(["wait", id])).stdout.match(/^return \w+/gm);
  }
  expect(await round("first", { adds: true })).toEqual(["return first"]);
  expect(await round("second", { adds: true })).toEqual(["return second"]);
  expect(await round("mended", { adds: false })).toBeNull();
  await cueloop.terminal([id]).shows("the check has passed");
  expect(await round("second", { adds: true })).toEqual(["return second"]);
});

test("deleting a Thread ends its check and removes its results", async () => {
  const pids = aLog();
  const { cueloop, open } = aCheckedRepo(checkToml("tests", `echo $$ >> ${pids.file}; sleep 600`));
  const id = await open();
  await expect.poll(pids.lines).toHaveLength(1);
  await (await cueloop.connect()).call("session.delete", { id });
  await expect.poll(() => isAlive(Number(pids.lines()[0]))).toBe(false);
  expect(fs.readdirSync(`${cueloop.paths.store}/checks`)).toEqual([]);
});

test("the review shows a failure at its line, with its output, and one key adds it to the feedback", async () => {
  const { cueloop, open, check } = aCheckedRepo(
    checkToml("lint", "echo cache.ts:1:8: null is banned; seq 3 7; exit 1"),
  );
  const id = await open();
  await check(id, "--last");
  const inbox = cueloop.terminal([]);
  await inbox.shows(/checks +✗ lint failed.*\n│ output +5 .*\n│ +6 /);
  inbox.type("K");
  await inbox.shows("null is banned");
  const screen = cueloop.terminal([id]);
  await screen.shows(/return null;.*\n.*┊ check lint: null is banned/);
  screen.type("K");
  await screen.shows("failed (exit 1");
  screen.type("q");
  await screen.shows("K checks");
  screen.type("!");
  await screen.shows("Added to your feedback");
  screen.type("!");
  await screen.shows("in your feedback already");
  await cueloop.text(["session", "send-message", id, "--outcome", "changes_requested"]);
  expect((await cueloop.run(["wait", id])).stdout).toMatch(/The check "lint" failed.*null is banned\n3\n4/s);
});

test("runs and allows on another machine, by that machine's settings", async () => {
  const [here, box] = [aCueloop(), aMachine("box")];
  const { repo, open } = aCheckedRepo(checkToml("own", "true"), box.cueloop);
  repo.write({ ".cueloop/config.toml": checkToml("theirs", "echo on the box; false") });
  const id = `box/${await open()}`;
  await box.addTo(here);
  expect(await here.run(["check", "--allow", id], { env: { CLAUDECODE: "1" } })).toMatchObject({ code: 1 });
  expect((await here.run(["check", id])).stdout).toContain("theirs: not allowed");
  await here.text(["check", "--allow", id]);
  expect(await here.run(["check", id])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/own: passed.*theirs: failed/s),
  });
});
