import { expect, test } from "vitest";
import { table } from "./table.ts";

test("columns line up after wide characters, emoji and accents", () => {
  const rows = [
    ["日本語", "a"],
    ["👩‍💻", "b"],
    ["e\u0301", "c"],
    ["plain", ""],
  ];
  expect(table(rows, "> ").split("\n")).toEqual([
    "> 日本語  a",
    "> 👩‍💻      b",
    "> e\u0301       c",
    "> plain",
  ]);
});

test("a wide column is clipped, and the last one is not", () => {
  expect(
    table(
      [
        ["abcdef", "ghijkl"],
        ["a", "b"],
      ],
      "",
      4,
    ),
  ).toBe("abc…  ghijkl\na     b");
});
