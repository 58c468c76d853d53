import fs from "node:fs";
import { parsePatch, wholeFiles } from "@cueloop/review";
import { aRepo, gitEnv, tempDir, needsGit } from "@cueloop/testkit";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { captureDiff, locateDiff, resolveGitPaths } from "../index.ts";

beforeEach(() => Object.entries(gitEnv).forEach(([name, value]) => vi.stubEnv(name, value)));
afterEach(() => vi.unstubAllEnvs());

async function capture(cwd, typed = {}) {
  const { repoRoot, spec } = await locateDiff(cwd, { staged: false, base: false, paths: [], ...typed });
  const captured = await captureDiff(repoRoot, spec);
  return { ...captured, files: wholeFiles(parsePatch(captured.patch), captured.oldFiles) };
}

/** The paths of a patch, as git itself reads it. */
function pathsOf(patch) {
  if (patch === "") return [];
  const reader = aRepo();
  reader.write({ patch });
  const records = reader.sh("git apply --numstat -z patch").split("\0").slice(0, -1);
  return records.map((record) => record.replace(/^\S+\t\S+\t/, ""));
}

const everyFile = `find . -type f -print0 | sort -z | xargs -0 cksum; ls -l --full-time .git/index 2>&1 || true`;
const submodule = `git init -q lib; (cd lib; echo 1 >f; commit); git submodule -q add ./lib lib; commit`;
const conflict = `echo 0 >a; commit; git checkout -qb other; echo 1 >a; echo 1 >b; commit
  git checkout -q main; echo 2 >a; commit; git merge other || true`;
const sparse = `mkdir in out; echo 1 >in/a; echo 1 >out/b; commit; git sparse-checkout set --sparse-index in`;

describe("a work tree is captured, and left as it was", () => {
  test.each([
    ["no change", "echo 1 >a; commit", []],
    ["a file that was only touched", "echo 1 >a; printf '\\0' >b; commit; touch -t 200101010000 a b", []],
    ["no commit yet", "echo 1 >staged; git add staged; echo 2 >loose", ["loose", "staged"]],
    ["no index yet", "echo 1 >a", ["a"]],
    ["ignored files", "echo '*.log' >.gitignore; commit; echo 1 >a.log; echo 1 >b", ["b"]],
    ["a force-added ignored file", "echo a >.gitignore; commit; echo 1 >a; git add -f a", ["a"]],
    ["a mode change and an empty file", "echo 1 >run; commit; chmod +x run; : >empty", ["empty", "run"]],
    ["an unstaged move", "seq 50 >old; commit; mv old new; echo 51 >>new", ["new"]],
    ["a binary", "printf 'a\\0b' >logo; commit; printf 'a\\0c' >logo", ["logo"]],
    ["symlinks", "ln -s x a; commit; ln -sf y a; ln -s nowhere b", ["a", "b"]],
    ["a file turned into a symlink", "echo 1 >a; commit; rm a; ln -s b a", ["a", "a"]],
    ["a file turned into a folder", "echo 1 >a; commit; rm a; mkdir a; echo 2 >a/b", ["a", "a/b"]],
    ["a folder turned into a symlink", "mkdir a; echo 1 >a/b; commit; rm -r a; ln -s c a", ["a", "a/b"]],
    ["intent to add", "commit; echo 1 >a; git add -N a", ["a"]],
    [
      "a file removed from the index only",
      "echo 1 >a; echo 1 >b; commit; git rm -q --cached a b; echo 2 >b",
      ["b"],
    ],
    ["a staged change that was undone", "echo 1 >a; commit; echo 2 >a; git add a; echo 1 >a", []],
    ["a detached HEAD", "echo 1 >a; commit; git checkout -q --detach; echo 2 >a", ["a"]],
    ["a file named HEAD", "commit; echo 1 >HEAD", ["HEAD"]],
    ["a merge conflict", `${conflict}; echo 1 >c`, ["a", "b", "c"]],
    ["a moved submodule", `${submodule}; cd lib; echo 2 >f; commit`, ["lib", "lib/f"]],
    ["a dirty submodule", `${submodule}; echo 2 >lib/f; echo 1 >new`, ["new", "lib/f"]],
    ["a new file in a submodule", `${submodule}; echo 1 >lib/new`, ["lib/new"]],
    ["a touched submodule", `${submodule}; touch -t 200101010000 lib/f`, []],
    ["an uninitialised submodule", `${submodule}; rm -rf lib; mkdir lib; echo 1 >a`, ["a"]],
    ["a nested repository", "commit; git init -q nested; cd nested; echo 1 >f; commit", ["nested"]],
    ["a sparse index", `${sparse}; echo 2 >in/a; git add in; mkdir out; echo 1 >out/c`, ["in/a", "out/c"]],
    [
      "a split index",
      "echo 1 >a; commit; git config core.splitIndex true; git update-index --split-index; echo 2 >b",
      ["b"],
    ],
    [
      "assume-unchanged",
      "echo 1 >a; commit; git update-index --assume-unchanged a; echo 2 >a; echo 3 >b",
      ["b"],
    ],
    ["a held index lock", "echo 1 >a; commit; : >.git/index.lock; echo 2 >a; echo 3 >b", ["a", "b"]],
    ["an untracked FIFO", "commit; mkfifo pipe; echo 1 >a", ["a"]],
    [
      "SHA-256",
      "rm -rf .git; git init -q --object-format=sha256; echo 1 >a; git add a; echo 2 >b",
      ["a", "b"],
    ],
    [
      "a hook on the index",
      "commit; h=.git/hooks/post-index-change; mkdir -p .git/hooks; echo 'touch ran' >$h; chmod +x $h; echo 1 >a",
      ["a"],
    ],
  ])("%s", async (name, script, paths) => {
    if (name === "SHA-256") needsGit("2.29");
    const repo = aRepo();
    repo.sh(script);
    const before = repo.sh(everyFile);
    const { patch, skipped } = await capture(repo.dir);
    expect(pathsOf(patch)).toEqual(paths);
    expect(skipped).toEqual([]);
    expect(repo.sh(everyFile)).toBe(before);
  });
});

test("an edit of the same size, as old as the index, is seen", async () => {
  const repo = aRepo();
  repo.sh(`git config core.trustctime false; old() { touch -t 202001010000 "$@"; }
    echo 1 >a; old a; commit; echo 2 >a; old a .git/index; echo 1 >untracked`);
  expect(pathsOf((await capture(repo.dir)).patch)).toEqual(["a", "untracked"]);
});

test("odd names come back exactly, tracked or not", async () => {
  const names = [
    "a b",
    'q"uo\\te',
    "new\nline",
    "tab\t\x01",
    "café 日本",
    "-rf",
    "*",
    "[x]",
    ":colon",
    "x b/x",
  ];
  const repo = aRepo(Object.fromEntries(names.map((name) => [`old/${name}`, "1\n"])));
  const all = names.flatMap((name) => [name, `old/${name}`]).sort();
  repo.write(Object.fromEntries(all.map((name) => [name, "2\n"])));
  const { patch, files } = await capture(repo.dir);
  expect(pathsOf(patch).sort()).toEqual(all);
  expect(files.map(({ path }) => path).sort()).toEqual(all);
});

test("a linked work tree with an odd path is captured from a subfolder", async () => {
  const repo = aRepo({ "sub/a": "1\n" });
  const parent = tempDir();
  repo.sh(`git clone -q . '${parent}/a:"b\nc'; cd '${parent}/a:"b\nc'; git worktree add -q ../linked
    cd ../linked; echo 2 >sub/a; echo 1 >top`);
  expect(pathsOf((await capture(`${parent}/linked/sub`)).patch)).toEqual(["sub/a", "top"]);
});

test("what git cannot show is named, and the rest is captured", async () => {
  const repo = aRepo({ a: "1\n", pipe: "1\n" });
  repo.sh("echo 2 >a; rm pipe; mkfifo pipe; git init -q nested; echo 1 >nested/f");
  const { patch, skipped } = await capture(repo.dir);
  expect(pathsOf(patch)).toEqual(["a"]);
  expect(skipped).toEqual(["nested/", "pipe"]);
});

test.skipIf(process.getuid() === 0)("unreadable files and a read-only .git do not stop it", async () => {
  const repo = aRepo({ a: "1\n", locked: "1\n" });
  repo.sh("echo 2 | tee a locked new secret; chmod 0 locked secret; chmod -R a-w .git");
  const { patch, skipped } = await capture(repo.dir).finally(() => repo.sh("chmod -R u+w .git"));
  expect(pathsOf(patch)).toEqual(["a", "new"]);
  expect(skipped).toEqual(["locked", "secret"]);
});

test("no setting or variable changes the result", async () => {
  const lines = (edit) => Array.from({ length: 40 }, (_, n) => (n % 4 ? `${edit(n)}\n` : "\n")).join("");
  const repo = aRepo({
    "src/a.txt": lines((n) => n),
    "é.txt": "1\n",
    m1: lines((n) => `m${n}`),
    m2: lines((n) => `k${n}`),
  });
  repo.sh(`${submodule}; echo 2 >lib/f; mv m1 n1; mv m2 n2; echo x | tee -a n1 n2 é.txt`);
  repo.write({ "src/a.txt": lines((n) => (n % 15 === 5 ? "x" : n)), "src/new.txt": "1\n" });
  const plain = await capture(repo.dir);

  const other = aRepo({ x: "1\n" });
  other.write({ order: "src/*\n", attributes: "* -diff\n" });
  const settings =
    `color.ui=always color.diff=always diff.noprefix=true diff.mnemonicPrefix=true diff.srcPrefix=x/
    diff.dstPrefix=y/ diff.external=/bin/echo diff.up.textconv=rev diff.up.binary=true diff.default.binary=true diff.context=9 diff.interHunkContext=20
    diff.algorithm=patience diff.renames=false diff.renameLimit=1 diff.orderFile=${other.dir}/order
    diff.relative=true diff.submodule=log diff.ignoreSubmodules=all submodule.lib.ignore=all
    diff.suppressBlankEmpty=true core.quotePath=true diff.indentHeuristic=false core.abbrev=5
    core.bigFileThreshold=1 core.ignoreStat=true core.fsmonitor=/bin/false status.showUntrackedFiles=no
    core.attributesFile=${other.dir}/attributes`.split(/\s+/);
  repo.sh(settings.map((setting) => `git config ${setting.replace("=", " ")}`).join("\n"));
  repo.write({ ".git/info/attributes": "*.txt diff=up\n" });
  vi.stubEnv("GIT_DIFF_OPTS", "-u0");
  vi.stubEnv("GIT_EXTERNAL_DIFF", "/bin/echo");
  vi.stubEnv("GIT_DIR", `${other.dir}/.git`);
  vi.stubEnv("GIT_WORK_TREE", other.dir);
  vi.stubEnv("GIT_INDEX_FILE", `${other.dir}/.git/index`);

  expect(pathsOf(plain.patch)).toEqual(["n1", "n2", "src/a.txt", "src/new.txt", "é.txt", "lib/f"]);
  expect(await capture(`${repo.dir}/src`)).toEqual(plain);
});

describe("files", () => {
  test("hold both sides of any edit, and the patch applies", async () => {
    const line = fc.constantFrom(
      "a\n",
      "b\n",
      "\n",
      "c\r\n",
      "\r",
      "@@ -1 +1 @@\n",
      "diff --git a/x b/x\n",
      "\\ x\n",
      "\ufeff日\u2028",
    );
    const text = fc.array(line, { maxLength: 30, size: "max" }).map((lines) => lines.join(""));
    const edits = fc
      .sample(fc.tuple(text, text, text, text, text), { numRuns: 200, seed: 1 })
      .map(([head, before, after, middle, tail], n) => ({
        path: `f${String(n).padStart(3, "0")}`,
        oldContents: head + before + middle + (n % 2 ? tail : ""),
        newContents: head + after + middle + (n % 3 ? tail : ""),
        status: "modified",
      }))
      .filter((edit) => edit.oldContents !== edit.newContents);
    const repo = aRepo(Object.fromEntries(edits.map((edit) => [edit.path, edit.oldContents])));
    repo.write(Object.fromEntries(edits.map((edit) => [edit.path, edit.newContents])));
    const { patch, files } = await capture(repo.dir);
    expect(files).toEqual(edits);
    repo.write({ ".git/patch": patch });
    expect(repo.sh("git apply --cached .git/patch; git diff --name-only")).toBe("");
  });

  test("leave out renames, binaries, submodule pointers, type changes and large files", async () => {
    const big = "0123456789\n".repeat(200_000);
    const repo = aRepo({ gone: "bye", moved: "1\n2\n3\n", bin: "\0a", big, run: "go\n", link: "x\n" });
    repo.sh(
      `${submodule}; rm gone link; ln -s y link; mv moved there; chmod +x run; echo 2 | tee -a bin big new; cd lib; commit`,
    );
    expect((await capture(repo.dir)).files).toEqual([
      { path: "gone", oldContents: "bye", newContents: "", status: "deleted" },
      { path: "new", oldContents: "", newContents: "2\n", status: "added" },
      { path: "run", oldContents: "go\n", newContents: "go\n", status: "modified" },
    ]);
  });

  test.for([".config/git/attributes", "named"])(
    "follow the line endings that the user's %s sets",
    async (file) => {
      const home = aRepo();
      home.write({ [file]: "* -diff text=auto diff=x\n" });
      const repo = aRepo({ a: "1\n2\n" });
      if (file === "named") repo.sh("git config core.attributesFile '~/named'");
      repo.write({ a: "1\r\n3\r\n" });
      const env = { PATH: process.env.PATH, HOME: home.dir };
      const { patch } = await captureDiff(repo.dir, { staged: false, base: false, paths: [] }, { env });
      expect(patch).toContain("@@\n 1\n-2\n+3\n");
    },
  );

  test("agree with the patch when git converts line endings", async () => {
    const repo = aRepo({ ".gitattributes": "* text=auto\n", a: "1\r\n2\r\n" });
    repo.write({ a: "1\r\n3\r\n" });
    expect((await capture(repo.dir)).files).toMatchObject([{ oldContents: "1\n2\n", newContents: "1\n3\n" }]);
  });

  test.runIf(process.platform === "linux")(
    "keep bytes that are not UTF-8, in text and in names",
    async () => {
      const repo = aRepo();
      repo.sh(`printf 'caf\\351\\n' >"$(printf 'n\\377')"`);
      const { patch, files } = await capture(repo.dir);
      expect(patch).toContain("+caf\udce9\n");
      expect(files).toMatchObject([{ path: "n\udcff", newContents: "caf\udce9\n" }]);
    },
  );
});

describe("forms", () => {
  const branched = `echo 0 >first; commit; git tag -am v1 v1; git checkout -qb topic; echo 1 >topic; commit
    git checkout -q main; echo 2 >later; commit; git checkout -q topic
    echo 3 >staged; git add staged; echo 4 >loose; echo 5 >intended; git add -N intended`;

  test.each([
    [{}, ["intended", "loose", "staged"]],
    [{ revision: "v1" }, ["intended", "loose", "staged", "topic"]],
    [{ staged: true }, ["staged"]],
    [{ staged: true, revision: "HEAD~1" }, ["staged", "topic"]],
    [{ base: true }, ["intended", "loose", "staged", "topic"]],
    [{ base: true, staged: true, revision: "main" }, ["staged", "topic"]],
    [{ revision: "main..topic" }, ["later", "topic"]],
    [{ revision: "main..." }, ["topic"]],
    [{ revision: "...main" }, ["later"]],
    [{ revision: "main..", paths: ["l*"] }, ["later"]],
    [{ paths: [":!loose"] }, ["intended", "staged"]],
    [{ paths: ["nothing"] }, []],
  ])("%j", async (typed, paths) => {
    const repo = aRepo();
    repo.sh(branched);
    expect(pathsOf((await capture(repo.dir, typed)).patch)).toEqual(paths);
  });

  test("the default branch is the one that origin names", async () => {
    const repo = aRepo({ a: "1\n" });
    repo.sh(`git checkout -qb topic; echo 2 >b; commit; git update-ref refs/remotes/origin/next HEAD
      git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/next; echo 3 >c; commit`);
    expect(pathsOf((await capture(repo.dir, { base: true })).patch)).toEqual(["c"]);
  });

  test.each([
    ["a local main that is ahead of origin", "git checkout -qb topic", ["own"]],
    [
      "a local main that is behind origin",
      "git update-ref refs/remotes/origin/main HEAD; git checkout -qb topic; git branch -qf main HEAD~1",
      ["own"],
    ],
    [
      "another remote's main",
      "git update-ref refs/remotes/upstream/main HEAD; git checkout -qb topic; git branch -qf main HEAD~1",
      ["own"],
    ],
    ["main itself", "", ["ahead", "own"]],
  ])("--base shows only the branch's own work when it comes from %s", async (_, script, paths) => {
    const repo = aRepo({ a: "1\n" });
    repo.sh(`git update-ref refs/remotes/origin/main HEAD
      git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main; echo 1 >ahead; commit
      ${script}
      echo 1 >own; commit`);
    expect(pathsOf((await capture(repo.dir, { base: true })).patch)).toEqual(paths);
  });

  test("a path in conflict has nothing staged", async () => {
    const repo = aRepo();
    repo.sh(conflict);
    const { patch } = await capture(repo.dir, { staged: true });
    expect(patch).toMatch(/^diff --git a\/b b\/b\n/);
    expect(pathsOf(patch)).toEqual(["b"]);
  });

  test("a glob typed in a folder with glob characters stays in that folder", async () => {
    const repo = aRepo();
    repo.write({ "[id]/a.ts": "1\n", "[id]/b.md": "2\n", "i/a.ts": "3\n" });
    expect(pathsOf((await capture(`${repo.dir}/[id]`, { paths: ["*.ts"] })).patch)).toEqual(["[id]/a.ts"]);
    expect(pathsOf((await capture(`${repo.dir}/[id]`, { paths: ["a.ts"] })).patch)).toEqual(["[id]/a.ts"]);
  });
});

describe("bad input names its cause and remedy", () => {
  test.each([
    ["", { revision: "nope" }, "unknown_revision", "git log"],
    ["", { revision: "HEAD..nope" }, "unknown_revision", "git log"],
    ["", { revision: "--output=x" }, "unknown_revision", "git log"],
    ["", { revision: "@{upstream}" }, "unknown_revision", "git log"],
    ["", { revision: "HEAD:a" }, "unknown_revision", "git log"],
    ["", { revision: "a" }, "unknown_revision", "cueloop diff -- a"],
    ["", { revision: "../" }, "unknown_revision", "cueloop diff -- ../"],
    ["git checkout -q --orphan new", { revision: "HEAD~1" }, "unknown_revision", "no commit yet"],
    ["git branch -m odd", { base: true }, "unknown_revision", "--base BRANCH"],
    ["git checkout -q --orphan new; git commit -qm unrelated", { base: true }, "no_merge_base", "main..HEAD"],
    ["", { revision: "HEAD..HEAD", staged: true }, "invalid_params", "Drop --staged"],
    ["", { revision: "HEAD...HEAD", base: true }, "invalid_params", "Drop --base"],
    ["", { paths: ["../elsewhere"] }, "invalid_params", "Name paths under"],
    ["", { paths: [""] }, "invalid_params", "Write ."],
    ["", { paths: [":(nope)a"] }, "invalid_params", "pathspec"],
    ["rm -rf .git", {}, "not_a_repository", "cueloop diff -"],
    ["rm -rf .git; git init -q --bare", {}, "not_a_repository", "git worktree add"],
    ["echo junk >.git/index", {}, "git_failed", "git status"],
    ["yes 0123456789abcdef | head -c 33000000 | split -b 1000000", {}, "too_large", ".gitignore"],
    ["yes 0123456789abcdef | head -c 60000000 | split -b 1000000", {}, "too_large", ".gitignore"],
  ])("%s %j", async (script, typed, code, hint) => {
    const repo = aRepo({ a: "1\n" });
    repo.sh(script);
    await expect(capture(repo.dir, typed)).rejects.toMatchObject({
      code,
      hint: expect.stringContaining(hint),
    });
  });

  test("no git, no folder, no room for temporary files", async () => {
    const repo = aRepo();
    await expect(capture(`${repo.dir}/gone`)).rejects.toMatchObject({ code: "not_a_repository" });
    vi.stubEnv("TMPDIR", `${repo.dir}/gone`);
    await expect(capture(repo.dir)).rejects.toMatchObject({ hint: expect.stringContaining("TMPDIR") });
    vi.stubEnv("PATH", repo.dir);
    await expect(capture(repo.dir)).rejects.toMatchObject({ code: "git_missing" });
  });

  test("a folder that is no longer a root does not show the repository around it", async () => {
    const repo = aRepo({ "inner/a": "1\n" });
    await expect(
      captureDiff(`${repo.dir}/inner`, { staged: false, base: false, paths: [] }),
    ).rejects.toMatchObject({
      code: "not_a_repository",
    });
  });

  test.runIf(process.getuid() === 0)("a repository of another user", async () => {
    needsGit("2.35.2");
    const repo = aRepo();
    fs.chownSync(repo.dir, 12345, 12345);
    await expect(capture(repo.dir)).rejects.toMatchObject({
      code: "unsafe_repository",
      hint: expect.stringContaining(`safe.directory ${repo.dir}`),
    });
  });
});

describe("the caller's environment and signal", () => {
  const spec = { staged: false, base: false, paths: [] };

  test("git reads the configuration that the given environment names", async () => {
    needsGit("2.32");
    const repo = aRepo({ a: "1\n" });
    repo.write({ ".env": "secret\n", b: "2\n", ".git/ignore": ".env\n" });
    repo.sh(`git config -f .git/global core.excludesFile "$PWD/.git/ignore"`);
    const env = { ...process.env, GIT_CONFIG_GLOBAL: `${repo.dir}/.git/global` };
    expect(pathsOf((await captureDiff(repo.dir, spec, { env })).patch)).toEqual(["b"]);
  });

  test.each(["-a", "b"])(
    "the index that a hook of `git commit %s` is given is read and not written",
    async (args) => {
      const repo = aRepo({ a: "1\n", b: "1\n" });
      repo.sh(`echo 2 | tee a b loose; git add a; mkdir -p .git/hooks; hook=.git/hooks/pre-commit
      echo 'cp "$GIT_INDEX_FILE" .git/hook-index; git diff --cached --full-index >.git/wanted; exit 1' >$hook
      chmod +x $hook; git commit -m x ${args} || true`);
      const before = repo.sh(everyFile);
      const env = { ...process.env, GIT_INDEX_FILE: ".git/hook-index" };
      const staged = async () => (await captureDiff(repo.dir, { ...spec, staged: true }, { env })).patch;
      expect(await staged()).toBe(repo.sh("cat .git/wanted"));
      expect(pathsOf((await captureDiff(repo.dir, spec, { env })).patch)).toEqual(["a", "b", "loose"]);
      expect(repo.sh(everyFile)).toBe(before);
      // Git deletes that index when the commit ends.
      repo.sh("rm .git/hook-index");
      expect(pathsOf(await staged())).toEqual(["a"]);
    },
  );

  test("a relative GIT_DIR and GIT_WORK_TREE count from the caller's folder, but not in a submodule", async () => {
    const repo = aRepo({ "sub/a": "1\n" });
    repo.sh(`${submodule}; echo 2 | tee sub/a lib/f; echo store >.git/info/exclude; mv .git store`);
    const cwd = `${repo.dir}/sub`;
    const env = resolveGitPaths(cwd, { ...process.env, GIT_DIR: "../store", GIT_WORK_TREE: ".." });
    const { repoRoot } = await locateDiff(cwd, spec, { env });
    expect(pathsOf((await captureDiff(repoRoot, spec, { env })).patch)).toEqual(["sub/a", "lib/f"]);
  });

  test("an abort ends a slow filter and removes the temporary folder", async () => {
    const repo = aRepo({ a: "1\n" });
    repo.sh(`echo 'a filter=slow' >.gitattributes; echo 2 >a
      git config filter.slow.clean 'echo $$ >.git/pid; exec sleep 60'`);
    const env = { ...process.env, TMPDIR: tempDir() };
    const controller = new AbortController();
    const capturing = captureDiff(repo.dir, spec, { env, signal: controller.signal });
    await expect.poll(() => repo.sh("cat .git/pid 2>/dev/null || true")).not.toBe("");
    expect(fs.readdirSync(env.TMPDIR)).toHaveLength(1);
    controller.abort(new Error("time is up"));
    await expect(capturing).rejects.toThrow("time is up");
    expect(fs.readdirSync(env.TMPDIR)).toEqual([]);
    await expect.poll(() => repo.sh("ps -o stat= -p $(cat .git/pid) | grep -v Z || true")).toBe("");
  });

  test("a callback in place of the options is still called", async () => {
    const meanwhile = vi.fn();
    await captureDiff(aRepo({ a: "1\n" }).dir, spec, meanwhile);
    expect(meanwhile).toHaveBeenCalledOnce();
  });
});

const omissionsOf = (patch) =>
  parsePatch(patch).flatMap(({ path, status, omitted }) => (omitted ? { path, status, ...omitted } : []));

describe("a file that costs too much is listed, and the rest is captured", () => {
  const log = (mebibytes, name) =>
    `yes 'a line of the log, which is long' | head -c ${mebibytes * 2 ** 20} >${name}`;

  test.each([
    ["untracked", "truncate -s 500M log", {}, "added", "500 MiB"],
    ["grown", "echo 1 >log; git add log; git commit -qm log; truncate -s 40M log", {}, "modified", "40 MiB"],
    ["deleted", "truncate -s 40M log; git add log; git commit -qm log; rm log", {}, "deleted", "40 MiB"],
    ["staged", "truncate -s 40M log; git add -A", { staged: true }, "added", "40 MiB"],
    ["in a range", "truncate -s 40M log; commit", { revision: "HEAD~1.." }, "added", "40 MiB"],
    ["the larger of two", `${log(30, "log")}; truncate -s 3M a.bin`, {}, "added", "30 MiB"],
    ["of too many lines", "yes | head -c 5242880 >log", {}, "added", "5 MiB"],
  ])("a large file that is %s", async (_, script, typed, status, size) => {
    const repo = aRepo({ z: "1\n" });
    repo.sh(`echo 2 >z; ${script}`);
    const { patch, skipped } = await capture(repo.dir, typed);
    expect(omissionsOf(patch)).toEqual([{ path: "log", status, reason: "too-large", size }]);
    expect(skipped).toEqual(["log"]);
    expect(pathsOf(patch).at(-1)).toBe("z");
    expect(patch.length).toBeLessThan(1000);
  });

  test("a diff that is too large from many small files names their folder", async () => {
    const repo = aRepo({ z: "1\n" });
    repo.sh("echo 2 >z; mkdir out; yes | head -c 5000000 | split -b 1000000 - out/");
    await expect(capture(repo.dir)).rejects.toMatchObject({
      code: "too_large",
      message: expect.stringContaining("out/"),
    });
  });

  test("the patch still applies, whatever the omitted files are called", async () => {
    const repo = aRepo({ z: "1\n" });
    repo.sh(`truncate -s 40M was-file; commit; rm was-file; mkdir was-file; echo 1 >was-file/a; echo 2 >z
      truncate -s 40M '*' 'a "b"' $'new\\nline' é`);
    const { patch } = await capture(repo.dir);
    expect(omissionsOf(patch).map(({ path }) => path)).toEqual(["*", 'a "b"', "new\nline", "was-file", "é"]);
    repo.write({ ".git/patch": patch });
    repo.sh("git rm -q --cached was-file; git apply --cached .git/patch");
    expect(repo.sh("git show :z :was-file/a")).toBe("2\n1\n");
  });

  test("a file whose filter is slow", async () => {
    const repo = aRepo({ ".gitattributes": "*.x filter=x\n", "quick.x": "1\n", "slow.x": "1\n" });
    repo.sh(
      `echo 2 | tee quick.x slow.x; git config filter.x.clean 'if [ %f = slow.x ]; then sleep 60; fi; cat'`,
    );
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    const spy = vi.spyOn(AbortSignal, "timeout").mockImplementation(() => timeout(1500));
    const { patch } = await capture(repo.dir).finally(() => spy.mockRestore());
    expect(pathsOf(patch)).toEqual(["quick.x"]);
    expect(omissionsOf(patch)).toEqual([
      { path: "slow.x", status: "modified", reason: "slow-filter", size: "2 B" },
    ]);
  });
});

describe("the changes inside a submodule", () => {
  test("come with whole files, renames and binaries, at any depth, and the patch applies", async () => {
    const repo = aRepo();
    repo.sh(`${submodule}; cd lib; seq 50 >old; ${submodule}; cd ..; commit
      cp -a . ${tempDir()}/copy; echo $_ >.git/copy
      cd lib; mv old 'n"ew'; echo 51 >>'n"ew'; printf 'a\\0' >logo; echo 2 >lib/f`);
    const { patch, files } = await capture(repo.dir);
    expect(files).toMatchObject([
      { path: 'lib/n"ew', oldPath: "lib/old" },
      { path: "lib/lib/f", oldContents: "1\n", newContents: "2\n" },
    ]);
    repo.write({ ".git/patch": patch });
    expect(repo.sh(`r=$PWD; cd $(cat .git/copy); git apply $r/.git/patch; diff -r -x .git . $r`)).toBe("");
  });

  test.each([
    [{ paths: ["lib/g.ts"] }, ["lib/g.ts"]],
    [{ paths: ["*.ts"] }, ["a.ts", "lib/g.ts"]],
    [{ paths: ["a.ts"] }, ["a.ts"]],
    [{ paths: [":!lib"] }, ["a.ts"]],
    [{ paths: ["lib", ":!lib/f"] }, ["lib", "lib/g.ts"]],
    [{ staged: true }, ["lib", "lib/f"]],
  ])("follow %j", async (typed, paths) => {
    const repo = aRepo();
    repo.sh(`${submodule}; (cd lib; echo 2 >f; commit); git add lib; echo 1 | tee a.ts lib/g.ts`);
    expect(pathsOf((await capture(repo.dir, typed)).patch)).toEqual(paths);
  });

  test("are named as omitted when the submodule is not checked out", async () => {
    const repo = aRepo();
    repo.sh(`${submodule}; (cd lib; echo 2 >f; commit); commit; rm -rf lib; mkdir lib`);
    const { patch } = await capture(repo.dir, { revision: "HEAD~1.." });
    expect(pathsOf(patch)).toEqual(["lib"]);
    expect(omissionsOf(patch)).toEqual([{ path: "lib/", status: "modified", reason: "not-checked-out" }]);
  });
});
