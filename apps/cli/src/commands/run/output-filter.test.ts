import { expect, test } from "vitest";
import { outputFilter } from "./output-filter.ts";

test("an agent's queries, titles and clipboard writes are dropped, wherever its output is cut", () => {
  const output = "a\x1b]0;✳ Claude Code\x07\x1b[1mb\x1b[6n\x1b]52;c;aGk=\x1b\\\x1b]11;?\x07c";
  expect(outputFilter()(output)).toBe("a\x1b[1mbc");
  expect(Array.from(output, outputFilter()).join("")).toBe("a\x1b[1mbc");
});
