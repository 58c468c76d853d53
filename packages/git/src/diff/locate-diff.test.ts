import fs from "node:fs";
import { aRepo, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { locateDiff } from "../index.ts";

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
