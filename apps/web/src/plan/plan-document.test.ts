import type { Line } from "@cueloop/view-model/internal";
import { expect, test } from "vitest";
import { planDocument } from "./plan-document.ts";

/** A line that starts with `~` is one that an earlier round had. */
const linesOf = (...texts: string[]) =>
  texts.map((text, index): Line => ({
    kind: text.startsWith("~") ? "removed" : "context",
    text,
    at: index + 1,
  }));

test("a blank line counts with the block above it, and a removed line with the block below", () => {
  const lines = linesOf("one", "", "~gone", "two", "~also gone");
  const plan = planDocument(lines);
  expect(lines.map((line) => plan.blockOf(line).lines[0].text)).toEqual(["one", "one", "two", "two", "two"]);
});

test("a range of the source gives its lines, without those that were removed between them", () => {
  const plan = planDocument(linesOf("# T", "a b", "~gone", "c d", "e"));
  const { lines, words } = plan.linesBetween(plan.source.indexOf("b"), plan.source.indexOf(" d"));
  expect(lines.map(({ text }) => text)).toEqual(["a b", "c d"]);
  expect(words).toEqual([2, 5]);
});

test("a table's header stands for the table, and any other row for itself", () => {
  const { blocks } = planDocument(linesOf("| a |", "| - |", "| 1 |"));
  expect(blocks.map(({ lines }) => lines.length)).toEqual([3, 1]);
});

test("quotes that are nested very deep end in one block", () => {
  expect(planDocument(linesOf(`${">".repeat(500)} deep`)).blocks).toHaveLength(1);
});
