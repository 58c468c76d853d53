/** `cueloop diff` with the real jj, in each layout that a workspace can have. */
import fs from "node:fs";
import path from "node:path";
import { aRepo, findProgram, JJ_LAYOUTS, tempDir } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";
import { checkToml } from "../checks/checks.ts";
import { aJjReview, TEN_LINES } from "./jj-review.ts";

const CONFLICT = `jj new main -m left; echo left > a; jj bookmark create left
  jj new main -m right; echo right > a; jj bookmark create right`;

/** A PATH that has git and a shell's usual programs, and this script as jj if one is given. */
function pathWith(jjScript?: string): string {
  const bin = tempDir();
  for (const name of ["git", "sh", "ps"]) fs.symlinkSync(findProgram(name), path.join(bin, name));
  if (jjScript) fs.writeFileSync(path.join(bin, "jj"), `#!/bin/sh\n${jjScript}\n`, { mode: 0o755 });
  return bin;
}

describe.for(JJ_LAYOUTS)("%s", (layout) => {
  test("a review follows its change through rewrites", async () => {
    const { repo, open, read, after } = aJjReview(layout, { a: "a\n", ".gitignore": "*.log\n" });
    repo.sh("echo A > a; echo noise > x.log; jj bookmark create mine");
    const id = await open();
    expect(await read(id)).toMatchObject({
      title: expect.stringMatching(/^Change [k-z]{8}$/),
      lines: { a: "-a +A" },
    });
    expect((await after("jj describe -m Shout; mv x.log y.log", id)).lines).toEqual({ a: "-a +A" });
    expect((await after("jj new; echo b > b", id)).lines).toEqual({ a: "-a +A" });
    expect(await open("--new", "@")).not.toBe(id);
    const both = { a: "-a +A", b: "+b" };
    expect((await after("jj squash", id)).lines).toEqual(both);
    const upstream = "jj new main -m up; echo up > up; jj bookmark create up; jj rebase -r mine -d up";
    expect((await after(upstream, id)).lines).toEqual(both);
    expect((await after("jj edit mine; mkdir sub; echo c > sub/c", id)).lines).toEqual({
      ...both,
      "sub/c": "+c",
    });
    expect([await open(), await open("-r", "mine")]).toEqual([id, id]);

    expect((await after("jj abandon", id)).stale).toMatch(/^The change \w{8} has been abandoned/);
    expect((await after("jj undo", id)).stale).toBeUndefined();
    expect(await after("jj squash -u", id)).toMatchObject({
      lines: { ...both, up: "+up" },
      notices: [expect.stringContaining("was squashed into")],
    });
  });

  test("it reviews revsets, ranges and paths, and refuses what is not one diff", async () => {
    const { repo, cueloop, run, open, read, linesOf } = aJjReview(layout);
    expect((await run([])).stderr).toContain("cueloop diff @-");
    repo.sh("echo b > b; jj commit -m second; mkdir sub; echo c > sub/c; echo d > d");
    const all = { b: "+b", d: "+d", "sub/c": "+c" };
    expect(await read(await open("@-"))).toMatchObject({ title: "second", lines: { b: "+b" } });
    expect(await linesOf("-r", "main..@")).toEqual(all);
    expect(await linesOf("--base")).toEqual(all);
    expect(await linesOf("--base", "@--")).toEqual(all);
    expect(await linesOf("-r", "main")).toEqual({ a: "+a" });
    const inSub = await cueloop.text(["diff", "--no-tui", "--", "."], { cwd: `${repo.dir}/sub` });
    expect((await read(inSub)).lines).toEqual({ "sub/c": "+c" });

    for (const [args, said] of [
      [["nope"], /“nope” is not a revset.*doesn't exist/],
      [["-r", "a b("], /Syntax error/],
      [["-r", "none()"], /has no commits/],
      [["-r", "main|@"], /several heads, or a gap/],
      [["-r", "root()"], /no difference/],
      [["sub"], /cueloop diff -- sub/],
    ] as const) {
      expect(await run([...args])).toMatchObject({ code: 1, stderr: expect.stringMatching(said) });
    }
    expect((await run(["-r", "@", "--staged"])).code).toBe(2);
  });

  test("a merge is compared with its merged parents, and a conflict is named and shown", async () => {
    const { repo, run, open, read, after, linesOf } = aJjReview(layout, { a: "a\n", long: TEN_LINES });
    repo.sh(`${CONFLICT}; sed -i.bak s/^9/nine/ long; rm long.bak
      jj edit left; sed -i.bak s/^2/two/ long; rm long.bak; jj new left right`);
    expect((await run([])).stderr).toContain("It has conflicts");
    repo.sh("echo new > new");
    const id = await open();
    expect(await read(id)).toMatchObject({ notices: [expect.stringContaining("conflicts")] });
    expect((await read(id)).lines).toEqual({ new: "+new" });
    expect((await run([])).stderr).toContain("had conflicts");
    const resolved = await after("echo both > a; jj commit -m merge", id);
    expect(resolved.lines).toEqual({ a: expect.stringMatching(/^-<{7}.* \+both$/), new: "+new" });
    expect(resolved.notices).toEqual([]);

    repo.sh("jj duplicate right -d left; jj new 'left+ & conflicts() & ~merges()'; echo on-top > top");
    expect(await linesOf()).toEqual({ top: "+on-top" });
    expect(await linesOf("@-")).toEqual({ a: expect.stringMatching(/\+<{7}/), long: "-9 +nine" });
  });

  test("a divergent change is named, and one of its commits can be reviewed", async () => {
    const { repo, open, read, after } = aJjReview(layout);
    repo.sh("echo A > a; jj commit -m one");
    const id = await open("@-");
    repo.sh("jj describe @- -m two; jj describe @- --at-op @- -m three");
    expect((await after("jj log; jj workspace update-stale", id)).stale).toMatch(
      /is divergent: it has the commits \w+, \w+/,
    );
    const one = await read(await open("-r", "subject(three)"));
    expect(one).toMatchObject({ stale: undefined, notices: [expect.stringContaining("divergent")] });
    expect((await after("jj abandon 'subject(two)'; jj workspace update-stale", id)).stale).toBeUndefined();
  });

  test("the screen is live and gives more context, and jj's log stays as it was", async () => {
    const { repo, cueloop, operations } = aJjReview(layout, { a: `  hidden line\n${TEN_LINES}` });
    repo.sh("echo first-edit >> a");
    const before = operations();
    const screen = cueloop.terminal(["diff"], { cwd: repo.dir });
    await screen.shows("first-edit");
    repo.sh("echo second-edit >> a");
    await screen.shows("second-edit");
    expect(screen.screen()).not.toContain("hidden line");
    screen.press("Home", "Enter");
    await screen.shows("hidden line");
    expect(operations()).toBe(before);
    repo.sh("jj squash --ignore-immutable");
    await screen.shows("squashed");
    repo.sh("jj undo; jj abandon");
    await screen.shows("abandoned");
  });

  test("the next round holds what was added on top, and apply writes a rejection", async () => {
    const { repo, cueloop, open, read } = aJjReview(layout);
    repo.sh("echo A > a; echo junk > junk; jj commit -m work");
    const id = await open("@-");
    const client = await cueloop.connect();
    await client.call("session.curate", { id, rejections: [{ path: "a", hunkIndex: 0 }], basis: "patch" });
    await cueloop.text(["apply", id]);
    expect(repo.sh("cat a")).toBe("a\n");
    await cueloop.text(["session", "send-message", id, "--outcome", "changes_requested", "--summary", "No."]);
    repo.sh("echo fix > fix");
    await cueloop.text(["session", "submit-revision", id]);
    const revised = { junk: "+junk", fix: "+fix" };
    expect(await read(id)).toMatchObject({ notices: [expect.stringContaining("work on top")] });
    expect((await read(id)).lines).toEqual(revised);
    expect(await open("@-")).toBe(id);
    await cueloop.killDaemon("SIGTERM");
    expect((await read(id)).lines).toEqual(revised);
    expect((await cueloop.json(["session", "get", id, "--view", "summary"])).revision).toBe(2);
  });

  test("checks run on a change only while the files on disk are its own", async () => {
    const { repo, cueloop, open } = aJjReview(layout, {
      ".cueloop/config.toml": checkToml("shouts", "grep A a"),
    });
    repo.sh("echo A > a");
    const id = await open();
    await cueloop.text(["check", "--allow"], { cwd: repo.dir });
    const status = async () =>
      JSON.parse((await cueloop.run(["check", id, "--json"])).stdout || "{}").checks?.[0]?.status;
    expect(await status()).toBe("passed");
    repo.sh("echo AA > a; jj commit -m shout");
    expect(await status()).toBe("passed");
    repo.sh("echo AAA > a");
    expect(await status()).not.toBe("passed");
  });

  test("the user's settings do not change the diff, and their revset aliases work", async () => {
    const { repo, cueloop, run, read } = aJjReview(layout);
    repo.sh(
      `${CONFLICT}; jj new left right -m 'a long description of a merge that would be wrapped'; echo both > a`,
    );
    const config = path.join(tempDir(), "config.toml");
    fs.writeFileSync(
      config,
      `ui = { color = "always", paginate = "auto", pager = "false", log-word-wrap = true, diff-formatter = ":stat", default-command = "new", graph.style = "ascii" }
      templates = { log = '"x"', op_log = '"x"' }
      template-aliases = { commit_id = '"x"', change_id = '"x"', description = '"x"', "json(x)" = '"x"' }
      revsets.log = "none()"
      revset-aliases.wip = "@"
      aliases = { log = ["new"], diff = ["new"] }
      fsmonitor.backend = "watchman"`,
    );
    const plain = (await run(["--new"])).stdout.trim();
    const set = await run(["--new", "wip"], { JJ_CONFIG: config, COLUMNS: "20" });
    expect(set.stderr).not.toContain("error");
    const content = (id: string) => cueloop.text(["session", "content", id]);
    expect(await content(set.stdout.trim())).toBe(await content(plain));
    expect((await read(plain)).lines.a).toContain("+both");
  });

  test("it leaves out what jj does not check out, and a workspace inside this one", async () => {
    const { repo, linesOf } = aJjReview(layout, {
      "in/a": "a\n",
      "out/b": "b\n",
      ".gitignore": "",
      "in/kept.log": "1\n",
    });
    repo.sh(`echo '*.log' > .gitignore; jj new; jj workspace add --name inner in/inner; jj sparse set --clear --add in --add .gitignore
      echo A > in/a; echo 2 > in/kept.log; echo junk > in/junk.log`);
    expect(await linesOf()).toEqual({ "in/a": "-a +A", "in/kept.log": "-1 +2" });
  });
});

test("in a colocated workspace, git's revisions and flags keep their meaning", async () => {
  const { repo, cueloop, open, linesOf } = aJjReview("colocated");
  repo.sh("echo b > b; jj commit -m second; echo c > c; git add c; echo d > d");
  expect(await linesOf("--staged")).toEqual({ c: "+c" });
  expect(await linesOf("main...HEAD")).toEqual({ b: "+b" });
  expect(await linesOf("main")).toEqual({ b: "+b", c: "+c", d: "+d" });
  expect(await linesOf("HEAD")).toEqual({ c: "+c", d: "+d" });
  const { source } = await cueloop.json(["session", "get", await open(), "--view", "discussion"]);
  expect(source).toMatchObject({ kind: "git", repoRoot: repo.dir });
});

test("in a colocated workspace, main..@ ends at git's HEAD, and says how to add the working copy", async () => {
  const { repo, run, open, read, linesOf } = aJjReview("colocated");
  repo.sh("echo b > b");
  expect((await run(["main..@"])).stderr).toContain("cueloop diff -r main..@");
  repo.sh("jj commit -m second; echo c > c");
  const { title, lines } = await read(await open("main..@"));
  expect([title, lines]).toEqual([expect.stringContaining("without the working copy"), { b: "+b" }]);
  expect(await linesOf("present(main)..@")).toEqual({ b: "+b", c: "+c" });
});

test.for([[], ["--", "a"]])("a review that git began goes on until it is approved: %j", async (args) => {
  const { repo, cueloop, run, open, read } = aJjReview("colocated");
  repo.sh("echo A > a");
  const id = (await run(args, { PATH: pathWith() })).stdout.trim();
  const verdict = (outcome) =>
    cueloop.text(["session", "send-message", id, "--outcome", outcome, "--summary", "So."]);
  expect(await open(...args)).toBe(id);
  await verdict("changes_requested");
  repo.sh("jj commit -m second; echo AA > a");
  expect(await open(...args)).toBe(id);
  expect((await read(id)).lines).toEqual({ a: "-a +AA" });
  await verdict("approved");
  repo.sh("jj describe -m Third");
  expect(await read(await open(...args))).toMatchObject({ title: expect.stringMatching(/^Third/) });
});

test("in a colocated workspace, git commit takes no work out of a review", async () => {
  const { repo, open, after, linesOf } = aJjReview("colocated");
  repo.sh("echo b > b; jj status");
  const id = await open();
  repo.sh("commit; echo c > c");
  expect(await linesOf()).toEqual({ c: "+c" });
  expect(await after("jj status", id)).toMatchObject({ lines: { b: "+b", c: "+c" }, stale: undefined });
});

test("a stale working copy is named, and is not shown as a change", async () => {
  const { repo, open, after } = aJjReview("second workspace");
  repo.sh("echo A > a; jj status");
  const id = await open();
  expect(await after("jj rebase --ignore-working-copy -r @ -d default@-", id)).toMatchObject({
    stale: expect.stringContaining("working copy is stale"),
  });
  const updated = await after("jj workspace update-stale", id);
  expect([updated.stale, updated.lines]).toEqual([undefined, { a: "-a +A" }]);
});

test("concurrent operations are left for jj to merge", async () => {
  const { repo, linesOf } = aJjReview("not colocated");
  repo.sh("echo A > a; jj describe -m one; jj bookmark create other -r main --at-op @-");
  const heads = repo.sh("ls .jj/repo/op_heads/heads");
  expect(heads.trim().split("\n")).toHaveLength(2);
  expect(await linesOf()).toEqual({ a: "-a +A" });
  expect(repo.sh("ls .jj/repo/op_heads/heads")).toBe(heads);
});

test("a jj that is missing or too old is named, and a colocated workspace falls back on git", async () => {
  const alone = aJjReview("not colocated");
  const colocated = aJjReview("colocated");
  for (const { repo } of [alone, colocated]) repo.sh("echo A > a");
  for (const [PATH, said] of [
    [pathWith(), "jj is not installed"],
    [pathWith("echo jj 0.23.0"), "jj 0.23 is too old"],
  ]) {
    const refused = { code: 1, stderr: expect.stringMatching(new RegExp(`${said}[^]*Install jj 0.37`)) };
    expect(await alone.run([], { PATH })).toMatchObject(refused);
    expect(await colocated.run(["-r", "@"], { PATH })).toMatchObject(refused);
    expect((await colocated.run(["@-"], { PATH })).stderr).toContain("A revset needs jj");
    const id = (await colocated.run([], { PATH })).stdout.trim();
    expect((await colocated.read(id)).lines).toEqual({ a: "-a +A" });
  }
  expect((await alone.run(["--staged"])).stderr).toContain("jj has no index");
  const inGit = await alone.cueloop.run(["diff", "-r", "@"], { cwd: aRepo().dir });
  expect(inGit.stderr).toContain("is not in a jj workspace");
});
