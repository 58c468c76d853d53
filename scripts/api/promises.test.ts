import fs from "node:fs";
import { expect, test } from "vitest";
import { root } from "../pnpm.mjs";
import { promisesOf } from "./promises.mjs";

const FIXTURES = `${root}/test/fixtures`;

test("no release has lost an export, member, parameter, command, flag or setting", () => {
  const promised = fs
    .readdirSync(FIXTURES)
    .filter((name) => name.startsWith("release-"))
    .flatMap((name) => fs.readFileSync(`${FIXTURES}/${name}/promises.txt`, "utf8").trimEnd().split("\n"));
  expect(promised).toContain("cueloop diff --wait");
  const current = new Set(promisesOf(root));
  expect(promised.filter((line) => !current.has(line))).toEqual([]);
});
