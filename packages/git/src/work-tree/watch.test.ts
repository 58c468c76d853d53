import fs from "node:fs";
import { aRepo } from "@cueloop/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { watchWorkTree } from "./watch.ts";

async function aWatchedRepo() {
  const repo = aRepo({ ".gitignore": "build\n*.log\n", "src/a": "1" });
  repo.sh("mkdir -p build/deep; echo 1 >kept.log; git add -f kept.log; commit");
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
