import { expect, test } from "vitest";
import { treeRows } from "./tree-rows.ts";

const PATHS = ["a.md", "src/app/deep/x.ts", "src/app/deep/y.ts", "src/b.ts", "test/unit/z.ts", "src/late.ts"];
const entries = PATHS.map((text) => ({ text, subject: { type: "file" } }));
const drawn = (...closed) =>
  treeRows(entries, new Set(closed)).map(({ depth, name }) => " ".repeat(depth) + name);

test("keeps the review's order, and joins folders that hold only one another", () => {
  expect(drawn()).toEqual([
    "a.md",
    "src",
    " app/deep",
    "  x.ts",
    "  y.ts",
    " b.ts",
    "test/unit",
    " z.ts",
    "src",
    " late.ts",
  ]);
});

test("leaves out what a closed folder holds", () => {
  expect(drawn("src/app/deep/", "test/unit/")).toEqual([
    "a.md",
    "src",
    " app/deep",
    " b.ts",
    "test/unit",
    "src",
    " late.ts",
  ]);
});
