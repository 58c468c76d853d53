import { expect, test } from "vitest";
import { checkSize, exceededJsonLimit, LIMITS } from "./limits.ts";

test("a text is measured in bytes, up to and including its limit", () => {
  const full = "é".repeat(LIMITS.comment.max / 2);
  expect(() => checkSize("comment", "That", full)).not.toThrow();
  expect(() => checkSize("comment", "That", `${full}x`)).toThrow("That is over the comment limit of 1 MiB.");
});

test("a small text can have too many lines", () => {
  expect(() => checkSize("artifact", "That", "\n".repeat(LIMITS.lines.max + 1))).toThrow("2,000,000 lines");
});

const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);

test.each([
  ["the deepest nesting", nested(LIMITS.nesting.max), undefined],
  ["one level more", nested(LIMITS.nesting.max + 1), "nesting"],
  ["brackets in a string, after a quote", JSON.stringify(`"${nested(500)}`), undefined],
  ["brackets after a string that ends in a backslash", `["\\\\",${nested(500)}]`, "nesting"],
  ["too many values", `[${"0,".repeat(LIMITS.values.max)}0]`, "values"],
])("JSON with %s", (_, json, limit) => {
  expect(exceededJsonLimit(json)).toBe(limit);
});
