import fs from "node:fs";
import { aRepo, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { locateDiff } from "../index.ts";
import { locateInRepository } from "./locate-diff.ts";
import { readRepository } from "./repository.ts";

const request = (paths) => ({ staged: false, base: false, paths });

test.each([
  ["src", ["."], ["src"]],
  ["", ["./src/", "src"], ["src"]],
  ["src", ["b", "../top", "a"], ["src/a", "src/b", "top"]],
  ["src", [".."], []],
  ["src", [":/"], []],
  ["src", ["*.ts"], ["src/*.ts"]],
  ["src", [":/top"], ["top"]],
  ["src", [":^a", "..", ":(top,exclude)top"], [":(exclude)src/a", ":(exclude)top"]],
  ["src", [":(icase,glob)**/A"], [":(glob,icase)src/**/A"]],
  ["[id]", ["."], [":(literal)[id]"]],
  ["", ["[id]"], [":(literal)[id]"]],
  ["", ["./:odd"], [":(top):odd"]],
])("in “%s”, %j means %j", async (folder, typed, paths) => {
  const repo = aRepo({ "src/a": "", top: "", "[id]/a": "" });
  expect(await locateDiff(`${repo.dir}/${folder}`, request(typed))).toEqual({
    repoRoot: repo.dir,
    spec: request(paths),
  });
});

test("a symlink to the work tree is followed, and one inside it is not", async () => {
  const repo = aRepo({ "src/a": "" });
  const link = `${tempDir()}/link`;
  fs.symlinkSync(repo.dir, link);
  fs.symlinkSync("/etc", `${repo.dir}/out`);
  expect(await locateDiff(`${link}/src`, request([`${link}/src/deleted`, `${repo.dir}/out`, "a"]))).toEqual({
    repoRoot: repo.dir,
    spec: request(["out", "src/a", "src/deleted"]),
  });
});

test("naming HEAD is the same request as naming nothing", async () => {
  const { spec } = await locateDiff(aRepo().dir, { ...request([]), revision: "HEAD" });
  expect(spec).toStrictEqual(request([]));
});

test.each([
  ["a work tree", "true", "."],
  ["a linked work tree", "git worktree add -q linked", "linked"],
  ["a work tree with no commit", "git init -q new; touch new/HEAD", "new"],
])("the repository of %s is the same from any of its folders", async (name, command, root) => {
  const repo = aRepo({ a: "1\n" });
  repo.sh(`${command}; mkdir -p ${root}/src/deep; touch ${root}/src/deep/HEAD; ln -s ${root}/src/deep link`);
  const atRoot = await readRepository({ cwd: `${repo.dir}/${root}` });
  expect(atRoot.head).toBe(name.includes("no commit") ? undefined : repo.sh("git rev-parse HEAD").trim());
  expect(fs.existsSync(atRoot.objectFolder)).toBe(true);
  for (const folder of [`${root}/src/deep`, "link"]) {
    const { repository } = await locateInRepository(`${repo.dir}/${folder}`, request([]), {});
    expect(repository).toEqual(atRoot);
  }
});

test("from outside the work tree, the repository is left to be read from its root", async () => {
  const { dir } = aRepo();
  const env = { ...process.env, GIT_DIR: `${dir}/.git`, GIT_WORK_TREE: dir, GIT_INDEX_FILE: "other-index" };
  const located = await locateInRepository(tempDir(), request([]), { env });
  expect(located).toEqual({ repoRoot: dir, spec: request([]), repository: undefined });
});
