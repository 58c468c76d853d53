import fs from "node:fs";
import { aGitHub, aRepo, gitEnv, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { DaemonCore } from "../core.ts";

function aDaemon() {
  const home = tempDir();
  const core = new DaemonCore({ home });
  onTestFinished(() => {
    core.close();
    vi.unstubAllEnvs();
  });
  const call = (...args) => core.call(...args);
  const openSource = (cwd, { env, ...more } = {}, options = {}) => {
    const params = {
      source: { kind: "git" },
      cwd,
      env: { PATH: process.env.PATH, ...gitEnv, ...env },
      ...more,
    };
    return call("session.openSource", params, options);
  };
  return {
    home,
    call,
    openSource,
    open: async (...args) => (await openSource(...args)).thread.id,
    content: async (id) => (await call("session.content", { id })).content,
    stale: async (id) => (await call("session.get", { id, view: "summary" })).stale?.detail,
  };
}

function anEditedRepo() {
  const repo = aRepo({ a: "one\n", "src/b": "one\n" });
  repo.write({ a: "two\n" });
  return repo;
}

/** Returns the folders that this process watches under `root`. */
function watchedUnder(root) {
  const watched = new Map();
  const { watch } = fs;
  const spy = vi.spyOn(fs, "watch").mockImplementation((folder, ...rest) => {
    const watcher = watch(folder, ...rest).once("close", () => watched.delete(watcher));
    if (folder.startsWith(root)) watched.set(watcher, folder.slice(root.length));
    return watcher;
  });
  onTestFinished(() => spy.mockRestore());
  return () => [...watched.values()];
}

test("a diff is watched only while it is leased, and is otherwise captured when it is read", async () => {
  const { open, call, content } = aDaemon();
  const [forgotten, shown] = [anEditedRepo(), anEditedRepo()];
  const watched = watchedUnder("");
  const [forgottenId, id] = [await open(forgotten.dir), await open(shown.dir)];
  await call("session.watch", { id });
  await expect.poll(watched).toContain(shown.dir);
  expect(watched().filter((folder) => folder.startsWith(forgotten.dir))).toEqual([]);
  await call("session.unwatch", { id });
  await expect.poll(watched).toEqual([]);

  forgotten.write({ a: "three\n" });
  expect(await content(forgottenId)).toContain("+three");
  forgotten.write({ a: "one\n" });
  expect((await call("session.get", { id: forgottenId })).artifact.content).toBe("");
});

test("a range of commit ids holds no watch, and one that ends at a branch watches only git's folder", async () => {
  const { open, call, content } = aDaemon();
  const repo = anEditedRepo();
  const tip = repo.sh("commit; git rev-parse --short HEAD").trim();
  const watched = watchedUnder(repo.dir);
  const fixed = await open(repo.dir, { source: { kind: "git", revision: `${tip}~1..${tip}` } });
  const moving = await open(repo.dir, { source: { kind: "git", revision: "HEAD~1..HEAD" } });
  for (const id of [fixed, moving]) await call("session.watch", { id });
  repo.sh("echo three >a; commit");
  await expect.poll(() => content(moving)).toContain("+three");
  expect(watched().filter((folder) => !folder.startsWith("/.git"))).toEqual([]);
  await call("session.unwatch", { id: moving });
  await expect.poll(watched).toEqual([]);
});

test("a screen that does not know session.watch is live too", async () => {
  const { open, call, content } = aDaemon();
  const repo = anEditedRepo();
  const watched = watchedUnder(repo.dir);
  const id = await open(repo.dir);
  await call("events.subscribe", { live: ["waiters.changed"] });
  await call("session.get", { id, view: "discussion" });
  await expect.poll(watched).not.toEqual([]);
  repo.write({ a: "three\n" });
  await expect.poll(() => content(id)).toContain("+three");
});

test("a pull request is polled only while it is on screen", async () => {
  const [forgotten, shown] = [await aGitHub(), await aGitHub()];
  const { open, call } = aDaemon();
  vi.stubEnv("CUELOOP_PR_POLL_MS", "100");
  const repo = anEditedRepo();
  const openWith = (github) => {
    github.push(repo.sh("git diff"));
    return open(repo.dir, {
      source: { kind: "pr", name: "7" },
      thread: "new",
      env: github.env,
    });
  };
  const id = await openWith(forgotten);
  // This waits out the reading of the threads that opening it began.
  await call("session.reviewThreads", { id });
  const { length } = forgotten.requests;
  await call("session.watch", { id: await openWith(shown) });
  await expect.poll(() => shown.requests.length).toBeGreaterThan(length + 2);
  expect(forgotten.requests).toHaveLength(length);
});

/** Once `hang` has been called, git does nothing in this environment. */
function aGitThatCanHang(repo) {
  const dir = tempDir();
  const git = repo.sh("command -v git").trim();
  const script = `#!/bin/sh\n[ -e ${dir}/hang ] && touch ${dir}/hung && exec sleep 60\nexec ${git} "$@"\n`;
  fs.writeFileSync(`${dir}/git`, script, { mode: 0o755 });
  return {
    env: { PATH: `${dir}:${process.env.PATH}` },
    hang: () => fs.writeFileSync(`${dir}/hang`, ""),
    hasHung: () => fs.existsSync(`${dir}/hung`),
  };
}

test("a slow repository holds up no other", async () => {
  const { open, call, content } = aDaemon();
  const [slow, quick] = [anEditedRepo(), anEditedRepo()];
  const { env, hang, hasHung } = aGitThatCanHang(slow);
  const [slowId, id] = [await open(slow.dir, { env }), await open(quick.dir)];
  await call("session.watch", { id });
  hang();
  call("session.refreshDiff", { id: slowId }).catch(() => {});
  await expect.poll(hasHung).toBe(true);
  quick.write({ a: "three\n" });
  await expect.poll(() => content(id)).toContain("+three");
});

test("a capture ends at its time limit, and the diff is then out of date", async () => {
  const { open, content, stale } = aDaemon();
  const repo = anEditedRepo();
  const { env, hang } = aGitThatCanHang(repo);
  const id = await open(repo.dir, { env });
  hang();
  vi.stubEnv("CUELOOP_CAPTURE_TIMEOUT_MS", "200");
  expect(await content(id)).toContain("+two");
  expect(await stale(id)).toContain("more than 0.2 s");
  await expect(open(repo.dir, { env })).rejects.toMatchObject({ code: "capture_timed_out" });
});

test.each([
  ["another branch", "git worktree add -q -b second $tree"],
  ["a detached head", "git worktree add -q --detach $tree"],
  [
    "another repository",
    "git init -q $tree && cd $tree && git checkout -qb first && echo other >a && commit",
  ],
])("a work tree that is replaced by %s is followed in a new Thread", async (_, replace) => {
  const { open, call, content, stale } = aDaemon();
  const repo = anEditedRepo();
  const tree = `${tempDir()}/tree`;
  repo.sh(`git worktree add -q -b first ${tree}; echo old >${tree}/a`);
  const old = await open(tree);
  await call("session.watch", { id: old });
  repo.sh(`tree=${tree}; git worktree remove --force $tree; ${replace}; echo new >$tree/a`);
  const id = await open(tree);
  expect(id).not.toBe(old);
  await call("session.watch", { id });
  for (const word of ["newer", "newest"]) {
    fs.writeFileSync(`${tree}/a`, `${word}\n`);
    await expect.poll(() => content(id)).toContain(`+${word}`);
  }
  await expect.poll(() => stale(old)).toBeDefined();
  expect(await content(old)).toContain("+old");
  expect(await open(tree)).toBe(id);
});

test("a work tree that is made again for the same branch keeps its Thread and its watch", async () => {
  const { open, call, content } = aDaemon();
  const repo = anEditedRepo();
  const tree = `${tempDir()}/tree`;
  repo.sh(`git worktree add -q -b first ${tree}; echo old >${tree}/a`);
  const id = await open(tree);
  await call("session.watch", { id });
  repo.sh(`git worktree remove --force ${tree}; git worktree add -q ${tree} first`);
  for (const word of ["new", "newer", "newest"]) {
    fs.writeFileSync(`${tree}/a`, `${word}\n`);
    await expect.poll(() => content(id)).toContain(`+${word}\n`);
  }
  expect(await open(tree)).toBe(id);
});

test("a file that is left out is named to the caller and in the stored diff, until it is gone", async () => {
  const { openSource, content } = aDaemon();
  const repo = anEditedRepo();
  repo.sh("git init -q nested");
  const { thread, warnings } = await openSource(repo.dir);
  expect(warnings).toEqual([{ path: expect.stringContaining("nested"), reason: "no-commit" }]);
  expect(await content(thread.id)).toContain("nested");
  repo.sh("rm -rf nested");
  expect(await content(thread.id)).not.toContain("nested");
});

test("superseded captures leave the disk with the verdict", async () => {
  const { open, call, home } = aDaemon();
  const repo = anEditedRepo();
  const id = await open(repo.dir);
  for (let save = 0; save < 8; save++) {
    repo.write({ a: `save ${save}\n` });
    await call("session.refreshDiff", { id });
  }
  await call("session.sendMessage", { id, outcome: "approved" });
  const saves = () =>
    fs
      .readdirSync(`${home}/store/blobs`)
      .flatMap((name) => fs.readFileSync(`${home}/store/blobs/${name}`, "utf8").match(/^\+save \d/gm) ?? []);
  await expect.poll(saves).toEqual(["+save 7"]);
});

test("a request that is repeated under its key captures nothing again", async () => {
  const { openSource } = aDaemon();
  const repo = anEditedRepo();
  const open = () => openSource(repo.dir, { thread: "new" }, { requestKey: "once" });
  const first = await open();
  fs.rmSync(repo.dir, { recursive: true });
  expect(await open()).toEqual(first);
});

test("an adapter's session and the command line have Threads of their own for one work tree", async () => {
  const { open } = aDaemon();
  const { dir } = anEditedRepo();
  const asSession = (harnessSessionId) =>
    open(dir, { thread: "by-session", bindTo: { type: "session", harness: "pi", harnessSessionId } });
  const ids = [await asSession("s1"), await asSession("s2"), await open(dir)];
  expect(new Set(ids).size).toBe(3);
  expect([await asSession("s1"), await asSession("s2"), await open(dir)]).toEqual(ids);
});

test.each([
  ["are UTF-8", 0x61],
  ["are not UTF-8", 0xe9],
])("twelve megabytes of whole files that %s stay with their patch", async (_, byte) => {
  const { open, call, content } = aDaemon();
  const repo = aRepo();
  const names = Array.from({ length: 20 }, (_name, n) => `${repo.dir}/f${n}`);
  const bytes = Buffer.alloc(600_000, Buffer.from([...Array(99).fill(byte), 0x0a]));
  for (const name of names) fs.writeFileSync(name, bytes);
  repo.sh("commit");
  for (const name of names) fs.appendFileSync(name, "more\n");
  const id = await open(repo.dir, { view: "summary" });
  expect((await content(id)).match(/^\+more$/gm)).toHaveLength(20);
  expect((await call("session.content", { id, path: "f19" })).file.oldContents).toHaveLength(600_000);
});
