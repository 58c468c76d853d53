/** Snapshots of every odd kind of repository, file and history. */
import fs from "node:fs";
import { needsGit } from "@cueloop/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { aTree } from "../support/snapshots.ts";

const conflict = `echo 0 >a; commit; git checkout -qb other; echo 1 >a; echo 1 >b; commit
  git checkout -q main; echo 2 >a; commit`;
const sparse = `mkdir in out; echo 1 >in/a; echo 1 >out/b; commit; git sparse-checkout set --sparse-index in`;
const rot13 = `git config filter.rot.clean 'touch .git/ran; tr a-z n-za-m'
  git config filter.rot.smudge 'touch .git/ran; tr a-z n-za-m'; echo 'a filter=rot' >.gitattributes`;
const large = "head -c 2000 /dev/zero";

describe("the first snapshot has the differences from HEAD, and the next has what changed since", () => {
  // prettier-ignore
  test.each([
    ["an edit of the same size in the same second", "echo 1 >a; commit", {}, "echo 2 >a", { a: "1 -> 2" }],
    ["uncommitted work", "echo 1 >a; echo 1 >b; commit; echo 2 >a; git add a; echo 3 >a; rm b; echo 1 >c", { a: "1 -> 3", b: "1 -> none", c: "none -> 1" }, "echo 4 >a; rm c", { a: "3 -> 4", c: "1 -> none" }],
    ["a touch, and a commit", "echo 1 >a; commit; echo 2 >a", { a: "1 -> 2" }, "touch a; commit", {}],
    ["no commit and no index", "echo 1 >a", { a: "none -> 1" }, "echo 2 >a; commit", { a: "1 -> 2" }],
    ["SHA-256", "rm -rf .git; git init -q --object-format=sha256; echo 1 >a; commit", {}, "echo 2 >a", { a: "1 -> 2" }],
    ["permissions", "echo 1 >a; echo 1 >b; echo 1 >c; chmod 600 a; commit", {}, "rm a; chmod 640 b; chmod +x c", { a: "1 (600) -> none", b: "1 -> 1 (640)", c: "1 -> 1 (755)" }],
    ["core.fileMode=false", "git config core.fileMode false; echo 1 >a; commit; chmod +x a", {}, "rm a", { a: "1 (755) -> none" }],
    ["a file that becomes a folder, and one that becomes a link", "echo 1 >a; echo 1 >b; commit", {}, "rm a b; mkdir a; echo 2 >a/c; ln -s a b", { a: "1 -> none", "a/c": "none -> 2", b: "1 -> a (link)" }],
    ["a folder that becomes a link to its like", "mkdir a b; echo 1 >b/f; commit; echo 1 >a/f", { "a/f": "none -> 1" }, "rm -r a; ln -s b a", { a: "none -> b (link)", "a/f": "1 -> none" }],
    ["odd names", `echo 1 >$'a\\nb'; echo 1 >$'\\xff'; commit; echo 1 >':x'`, { ":x": "none -> 1" }, `echo 2 | tee $'a\\nb' $'\\xff' :x ./-é`, { "a\nb": "1 -> 2", "\udcff": "1 -> 2", ":x": "1 -> 2", "-é": "none -> 2" }],
    ["autocrlf", "git config core.autocrlf true; printf '1\\r\\n' | tee a >b; commit; printf '2\\r\\n' >b", { b: "1\r -> 2\r" }, "rm a", { a: "1\r -> none" }],
    ["line ends that a checkout would not write", "echo '* text=auto' >.gitattributes; printf '1\\r\\n' >a; commit", {}, "rm a", { a: "1\r -> none" }],
    ["a conversion that is no longer set", "printf '1\\r\\n' >a; touch -d 2001-01-01 a; git -c core.autocrlf=true add a; git commit -qm a", { a: "1 -> 1\r" }, "rm a", { a: "1\r -> none" }],
    ["ident", "echo 'a ident' >.gitattributes; echo '$Id: 0 $' >a; commit", {}, "rm a", { a: "$Id: 0 $ -> none" }],
    ["an encoding", "echo 'a working-tree-encoding=UTF-16LE' >.gitattributes; printf 'x\\0' >a; commit", {}, "rm a", { a: "x\0 -> none" }],
    ["a filter that keeps the size", `${rot13}; echo abc >a; commit`, {}, "echo abd >a", { a: "abc -> abd" }],
    ["hooks and a file system monitor", "echo 1 >a; commit; git config core.fsmonitor 'touch .git/ran'; printf '#!/bin/sh\\ntouch .git/ran' >.git/hooks/post-index-change; chmod +x .git/hooks/post-*", {}, "echo 2 >a", { a: "1 -> 2" }],
    ["assume-unchanged and skip-worktree", "echo 1 | tee a >b; commit; git update-index --assume-unchanged a; git update-index --skip-worktree b", {}, "echo 2 | tee a b", { a: "1 -> 2", b: "1 -> 2" }],
    ["intent to add", "commit; echo 1 >a; : >b; git add -N a b", { a: "none -> 1", b: "none -> " }, "echo 2 | tee a b", { a: "1 -> 2", b: " -> 2" }],
    ["a conflict in the index", `${conflict}; git merge other || echo 3 >a`, { a: "2 -> 3", b: "none -> 1" }, "echo 4 >a", { a: "3 -> 4" }],
    ["a sparse index", sparse, {}, "echo 2 | tee in/a in/c; git add in", { "in/a": "1 -> 2", "in/c": "none -> 2" }],
    ["a sparse checkout with a full index", sparse.replace("--sparse-index", "--no-sparse-index"), {}, "mkdir out; echo 2 >out/b", { "out/b": "none -> 2" }],
    ["a lock that a killed git has left", "echo 1 >a; commit; touch .git/index.lock", {}, "echo 2 >a", { a: "1 -> 2" }],
    ["core.symlinks=false", "ln -s x a; commit; git config core.symlinks false; rm a; git checkout a", {}, "printf y >a", { a: "x -> y" }],
    ["a split index", "git config core.splitIndex true; echo 1 >a; commit", {}, "echo 2 | tee a b; git add b", { a: "1 -> 2", b: "none -> 2" }],
    ["ignore rules", "echo a >.gitignore; echo b >.git/info/exclude; echo c >.git/mine; git config core.excludesFile .git/mine; commit", {}, "echo 1 | tee a b c d", { d: "none -> 1" }],
    ["tracked files that match an ignore rule", "echo '[ab]' >.gitignore; echo 1 >a; git add -f a; commit", {}, "echo 2 | tee a b; git add -f b", { a: "1 -> 2", b: "none -> 2" }],
    ["a file that becomes ignored", "echo 1 | tee a >:b", { a: "none -> 1", ":b": "none -> 1" }, "echo '*' >.git/info/exclude; echo 2 | tee a :b", {}],
    ["large files", `${large} | tee a b >c; echo 1 >d; commit; ${large} >e`, { e: "too-large" }, `rm a; echo 1 >b; ${large} >d`, { a: "too-large", b: "too-large", d: "too-large" }],
    ["a pipe in a file's place", "echo 1 >a; commit", {}, "rm a; mkfifo a b", { a: "unreadable" }],
    ["a submodule", "git init -q lib; (cd lib; echo 1 >f; commit); git submodule -q add ./lib lib; commit", {}, "echo 2 >lib/f", { "lib/": "repository" }],
    ["nested repositories", "git init -q a; git init -q b; git init -q c", { "a/": "repository", "b/": "repository", "c/": "repository" }, "echo 1 >a/f; rm -rf b", { "a/": "repository", "b/": "repository" }],
    ["a version that git has pruned", "echo 1 >a; commit", {}, "echo 2 >a; git commit -qa --amend -m b; git reflog expire --expire=all --all; git gc -q --prune=now", { a: "pruned" }],
    ["a repository that was replaced", "echo 1 >a; echo 1 >b; commit", {}, "rm -rf .git; git init -q; echo 2 >c; commit", { c: "none -> 2" }],
  ])("%s", async (name, before, first, script, next) => {
    if (name === "SHA-256") needsGit("2.29");
    const tree = aTree(before);
    expect((await tree.after()).files).toEqual(first);
    expect((await tree.after(script)).files).toEqual(next);
    tree.restart();
    const { snapshot } = await tree.after();
    expect(snapshot).toMatchObject({ isFirst: false, changes: [], leftOut: [], gitOperations: [] });
  });

  test("a linked work tree", async () => {
    const tree = aTree(`${conflict}; git worktree add -q linked other`, "linked");
    expect((await tree.after()).files).toEqual({});
    expect((await tree.after("echo 3 >b")).files).toEqual({ b: "1 -> 3" });
    expect(tree.snapshots().operationInProgress()).toBeUndefined();
    await tree.after("git checkout -q b; git merge main || true");
    expect(tree.snapshots().operationInProgress()).toBe("merge");
  });

  test("a partial clone, in which nothing is fetched", async () => {
    const tree = aTree(
      `echo 1 >a; commit; git config uploadpack.allowFilter true; git config uploadpack.allowAnySHA1InWant true
      git clone -q --no-checkout --filter=blob:none file://$PWD clone; cd clone; git ls-tree HEAD | git update-index --index-info; echo 2 >a`,
      "clone",
    );
    expect((await tree.after()).files).toEqual({ a: "unreadable" });
    expect((await tree.after("echo 3 >a")).files).toEqual({ a: "2 -> 3" });
  });
});

describe("what git brought in is listed, and the author's own commits are not", () => {
  const branches = `echo 0 >a; commit; git checkout -qb other; echo 1 >a; commit; echo 1 >b; commit
    git checkout -q main`;
  const both = { a: "0 -> 1", b: "none -> 1" };
  const own = "echo 1 >own; commit";
  // prettier-ignore
  test.each([
    ["a checkout, and an edit after it", branches, "git checkout -q other; echo 2 >a", [["checkout other", both]]],
    ["a merge", `${branches}; ${own}`, "git merge -q other -m m", [["merge other", both]]],
    ["a pull", branches, "git pull -q . other", [["pull", both]]],
    ["a pull that rebases", branches, `${own}; git pull -q --rebase . other`, [["pull", both]]],
    ["a rebase", branches, `${own}; git rebase -q other`, [["rebase onto other", both]]],
    ["a cherry-pick", branches, "git cherry-pick other", [["cherry-pick", { b: "none -> 1" }]]],
    ["a reset forward", branches, "git reset -q --hard other", [["reset to other", both]]],
    ["commits, an amend and a revert", "echo 0 >a; commit; echo 1 >a; commit", `git revert --no-edit HEAD; ${own}; echo 2 >own; git commit -qa --amend -m b`, []],
    ["a reset to an ancestor", "echo 0 >a; commit; echo 1 >a; commit", "git reset -q --hard HEAD^", []],
    ["a merge that stopped", conflict, "git merge other || true", [["merge", both]]],
    ["a merge that stopped and was concluded", conflict, "git merge other || echo 3 >a; commit", [["merge", both]]],
    ["the end of a merge that was listed", `${conflict}; git merge other || true`, "echo 3 >a; commit", []],
    ["the end of a rebase that had stopped", `${conflict}; git rebase other || true`, "echo 3 >a; git add a; GIT_EDITOR=true git rebase --continue", []],
    ["a merge that is given up", `${conflict}; git merge other || true`, "git merge --abort", [["merge --abort", { a: expect.stringMatching(/^<<<.* -> 2$/s), b: "1 -> none" }]]],
    ["a merge that is forgotten while its files stay", `${conflict}; git merge other || true`, "git merge --quit; echo 3 | tee a b", []],
    ["a cherry-pick that stopped", conflict, "git cherry-pick other || true", [["cherry-pick", both]]],
    ["an edit during a rebase", `${branches}; git checkout -q other; GIT_SEQUENCE_EDITOR='sed -i s/^pick/edit/' git rebase -i HEAD^`, "git rebase --continue; echo 2 >b", []],
    ["a checkout with no reflog", `export GIT_COMMITTER_DATE=2020-01-01T00:00Z; ${branches}; git config core.logAllRefUpdates false; rm -r .git/logs`, `git checkout -q other; ${own}`, [["checkout other", both]]],
    ["a commit with no reflog", `export GIT_COMMITTER_DATE=2020-01-01T00:00Z; ${branches}; git config core.logAllRefUpdates false; rm -r .git/logs`, own, []],
    ["a checkout with autocrlf", `git config core.autocrlf true; ${branches}`, "git checkout -q other; echo 2 >a", [["checkout other", { a: "0\r -> 1\r", b: "none -> 1\r" }]]],
    ["a checkout through a filter", `${rot13}; echo abc >a; commit; git checkout -qb other; echo abd >a; commit; git checkout -q main`, "git checkout -q other", [["checkout other", { a: "abc -> abd" }]]],
  ])("%s", async (_, before, script, operations) => {
    const tree = aTree(before);
    await tree.after();
    expect((await tree.after(script)).operations).toEqual(operations);
    expect((await tree.after("echo again >a")).operations).toEqual([]);
  });
});

test.each(["state.json", "base-*[0-9a-f]"])("starts again from HEAD when %s is damaged", async (file) => {
  const tree = aTree("echo 1 >a; commit; echo 2 >a");
  await tree.after();
  tree.repo.sh(`truncate -s 20 ${tree.folder}/${file}`);
  tree.restart();
  const { files, snapshot } = await tree.after("echo 3 >a");
  expect([snapshot.isFirst, files]).toEqual([true, { a: "1 -> 3" }]);
});

test("too many new files are named by their folder, and those beside them are recorded", async () => {
  const tree = aTree("commit");
  await tree.after();
  const crowd = "mkdir -p app/node_modules/{a,b}; touch app/node_modules/{a,b}/{0..1000}; echo 1 >app/main";
  expect((await tree.after(crowd)).files).toEqual({
    "app/main": "none -> 1",
    "app/node_modules/": "too-large",
  });
  expect((await tree.after()).files).toEqual({});
  expect((await tree.after("rm -r app/node_modules")).files).toEqual({ "app/node_modules/": "too-large" });
});

test("files that have been moved into the private index keep their versions", async () => {
  const tree = aTree("echo 1 >gone; commit; touch {0..500}; echo 1 | tee a b; chmod 600 a; rm gone");
  await tree.after();
  onTestFinished(() => void vi.useRealTimers());
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 5_000 });
  await tree.after();
  expect(fs.statSync(`${tree.folder}/state.json`).size).toBeLessThan(1_000);
  await tree.restart().keepOnly(new Set());
  const { files } = await tree.after("rm a; echo 22 >b; echo 2 >gone");
  expect(files).toEqual({ a: "1 (600) -> none", b: "1 -> 22", gone: "none -> 2" });
});
