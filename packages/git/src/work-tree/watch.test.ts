import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { aRepo } from "@cueloop/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { watchWorkTree } from "./watch.ts";

async function aWatchedRepo(setUp = "") {
  const repo = aRepo({ ".gitignore": "build\n*.log\n", "src/a": "1" });
  repo.sh("mkdir -p build/deep; echo 1 >kept.log; git add -f kept.log; commit");
  repo.sh(setUp);
  const spy = vi.spyOn(fs, "watch");
  const changes = [];
  const watch = watchWorkTree(repo.dir, (change) => changes.push(change));
  onTestFinished(() => {
    watch.close();
    spy.mockRestore();
  });
  await watch.ready;
  async function after(script) {
    repo.sh(script);
    await expect.poll(() => changes.length).toBeGreaterThan(0);
    return changes.splice(0);
  }
  return { after, watched: () => spy.mock.calls.map(([folder]) => folder) };
}

test("what git ignores is neither watched nor told of, unless it is tracked", async () => {
  const { after, watched } = await aWatchedRepo();
  // Touching the index gives something to wait for. A change of files would be told in its place.
  expect(await after("echo 1 >build/deep/out; echo 1 >src/run.log; touch .git/index")).toEqual(["git"]);
  expect(watched().filter((folder) => folder.includes("/build"))).toEqual([]);
  expect(await after("echo 2 >kept.log")).toEqual(["files"]);
});

test.each([
  ["is new", "mkdir -p new/deep", "echo 1 >new/deep/a"],
  ["was made again", "rm -r src; mkdir src", "echo 1 >src/a"],
  ["was moved", "mv src lib", "echo 2 >lib/a"],
  ["is no longer ignored", ": >.gitignore", "echo 1 >build/deep/out"],
])("a folder that %s is watched", async (_, first, second) => {
  const { after } = await aWatchedRepo();
  await after(first);
  expect(await after(second)).toEqual(["files"]);
});

test("a file that is added by force in an ignored folder is reported, and then watched", async () => {
  const { after } = await aWatchedRepo();
  expect(await after("echo 1 >build/deep/out; git add -f build/deep/out")).toEqual(["files"]);
  expect(await after("echo 2 >build/deep/out")).toEqual(["files"]);
  expect(await after("git rm -qf --cached build/deep/out")).toEqual(["files"]);
});

test("a change of the repository's own ignore rules is reported", async () => {
  const { after } = await aWatchedRepo();
  expect(await after("mkdir -p .git/info; echo notes >.git/info/exclude")).toEqual(["files"]);
});

test("a ref that moves is reported, though it is not checked out", async () => {
  const { after } = await aWatchedRepo();
  for (const script of [
    "git branch a/b",
    "git branch -f a/b HEAD~1",
    "git pack-refs --all",
    "git update-ref -d refs/heads/a/b",
  ]) {
    expect(await after(script)).toEqual(["git"]);
  }
});

test("on macOS, which can drop events, the caller is told now and then to look again", async () => {
  const { dir } = aRepo({ a: "1" });
  const onChange = vi.fn();
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  const watch = watchWorkTree(dir, onChange);
  platform.mockRestore();
  await watch.ready;
  vi.advanceTimersByTime(30_000);
  watch.close();
  expect([onChange.mock.calls, vi.getTimerCount()]).toEqual([[["git"]], 0]);
});

const hasReftable = spawnSync("git", ["init", "-h"], { encoding: "utf8" }).stdout.includes("ref-format");

test.runIf(hasReftable)("a ref that moves in a reftable repository is reported", async () => {
  const { after } = await aWatchedRepo("rm -rf .git; git init -q --ref-format=reftable; commit; commit");
  expect(await after("git update-ref HEAD HEAD~1")).toEqual(["git"]);
});

test("a submodule is watched by its own ignore rules, and a commit in it is reported", async () => {
  const { after, watched } = await aWatchedRepo(`git init -q lib; cd lib; mkdir cache; echo cache >.gitignore
    commit; cd ..; git submodule -q add ./lib lib; commit`);
  expect(await after("echo 1 >lib/kept.log")).toEqual(["files"]);
  expect(await after("git -C lib commit -qm empty --allow-empty")).toEqual(["files"]);
  expect(watched().filter((folder) => folder.includes("/cache"))).toEqual([]);
});
