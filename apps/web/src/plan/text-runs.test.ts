import type { Nodes } from "mdast";
import { expect, test } from "vitest";
import { parsePlan, safeAddress } from "./parse-plan.ts";
import { isDivisible, markedPieces, type Run, runsOf } from "./text-runs.ts";

function allRuns(source: string, node: Nodes = parsePlan(source)): Run[] {
  if (node.type === "text" || node.type === "inlineCode" || node.type === "code") return runsOf(node, source);
  return "children" in node ? node.children.flatMap((child) => allRuns(source, child)) : [];
}

/** Returns the source with brackets round the place that the last `words` of the rendered text came from. */
function bracketed(source: string, words: string): string {
  const characters = allRuns(source).flatMap((run) =>
    run.text
      .split("")
      .map((text, index) =>
        isDivisible(run) ? { text, from: run.from + index, to: run.from + index + 1 } : { ...run, text },
      ),
  );
  const start = characters
    .map(({ text }) => text)
    .join("")
    .lastIndexOf(words);
  const { from } = characters[start];
  const { to } = characters[start + words.length - 1];
  return `${source.slice(0, from)}«${source.slice(from, to)}»${source.slice(to)}`;
}

test.each([
  ["Use **the «fast** path» now", "fast path"],
  ["See [docs](https://example.com/docs) and «docs»", "docs"],
  ["> one «two\n> three» four", "two\nthree"],
  ["- [x] «done» and\n  dusted", "done"],
  ["1. a\n   - «b  \n     c»", "bc"],
  ["a «\\*b\\* &amp; &#x1F600;» c", "*b* & 😀"],
  ["\\\\ &amp;amp; &nope; «x»", "x"],
  ["Run `` «`a`» `` or", "`a`"],
  ["> `a\n> «b»`", "b"],
  ["| a | b |\n| - | - |\n| `x \\| «y»` | z |", "y"],
  ["> ```js\n> js\n> «> js»\n> ```", "> js"],
  ["- a\n\n  ```\n    one\n\n  «two»\n  ```", "two"],
  ["    one\n      «two»", "two"],
  ["---\ntitle: «x»\n---\n# y", "x"],
  ["Title «日本語 😀»\n===", "日本語 😀"],
  ["«<script>alert(1)</script>»", "<script>alert(1)</script>"],
  ["www.example.com/a&amp;b «c»", "c"],
])("rendered words are found in the source of %j", (marked, words) => {
  expect(bracketed(marked.replace(/[«»]/g, ""), words)).toBe(marked);
});

test("marks divide a run, and overlap", () => {
  const pieces = markedPieces({ text: "abcd", from: 10, to: 14 }, [
    [0, 12, "x"],
    [11, 13, "y"],
  ]);
  expect(pieces.map(({ text, className }) => `${text}:${className}`)).toEqual(["a:x", "b:x y", "c:y", "d:"]);
});

test("a link leads only to the web or to mail", () => {
  const addresses = [
    "https://a.example/",
    "mailto:a@b.example",
    "javascript:alert(1)",
    " javascript:1",
    "data:text/html,x",
    "//a.example",
    "/agents/x",
    "file:///etc/passwd",
  ];
  expect(addresses.filter(safeAddress)).toEqual(addresses.slice(0, 2));
});
