import { expect, test } from "vitest";
import { aPlan, aThread, context } from "../../test/builders.ts";
import * as review from "../internal.ts";
import { blocksOf, headingsOf } from "./parse.ts";

function blocks(text) {
  const lines = text.split("\n");
  return blocksOf(lines).map(
    ({ kind, firstLine, lastLine }) => `${kind}: ${lines.slice(firstLine - 1, lastLine).join("\n")}`,
  );
}

test("a document that version 0.1 read correctly keeps its block numbers", () => {
  const text =
    "# A\ntext\nmore\n\n- a\n- b\n\n1. c\n\n   under c\n\n> q\n>\n> - r\n\n```\n# no\n\n```\n---\n| h |\n|-|\n| r |\n\n[x]: /url\n[y]: /url";
  expect(blocks(text)).toEqual([
    "heading: # A",
    "paragraph: text\nmore",
    "item: - a",
    "item: - b",
    "item: 1. c",
    "paragraph:    under c",
    "quote: > q\n>\n> - r",
    "code: ```\n# no\n\n```",
    "rule: ---",
    "paragraph: | h |\n|-|\n| r |",
    "paragraph: [x]: /url\n[y]: /url",
  ]);
});

test.each([
  ["* a\n* b", ["item: * a", "item: * b"]],
  ["+ a\n+ b", ["item: + a", "item: + b"]],
  ["1) a\n2) b", ["item: 1) a", "item: 2) b"]],
  ["#### A\ntext\n###### B", ["heading: #### A", "paragraph: text", "heading: ###### B"]],
  ["A\n---\ntext", ["heading: A\n---", "paragraph: text"]],
  ["- a\n  wrapped\n  - b\n-\n- c", ["item: - a\n  wrapped", "item:   - b", "item: -", "item: - c"]],
  ["---\nkey: 1\n---\ntext", ["code: ---\nkey: 1\n---", "paragraph: text"]],
])("%j has the blocks %j", (text, expected) => {
  expect(blocks(text)).toEqual(expected);
});

test("a list item is cut and restored with what is nested in it", () => {
  const workingCopy = (record) => review.toThread(record, context.texts).workingCopy;
  const cut = (record, blockIndex) => review.cutBlock(record, { blockIndex }, context);
  const record = cut(cut(aThread(aPlan("* a\n  * b\n  * c\n* d\n* e\n")), 0), 1);
  expect(workingCopy(record)).toBe("* d\n");
  expect(workingCopy(review.restoreBlock(record, { baseBlockIndex: 0, line: 1 }, context))).toBe(
    "* a\n  * b\n  * c\n* d\n",
  );
});

test("headings are those of the document itself, and not of its code, quotes or front matter", () => {
  const lines = "---\nkey: 1\n# note\n---\nOne\n===\n```\n# code\n```\n> # quoted\n\n#### Two ##".split("\n");
  expect(headingsOf(lines)).toEqual([
    { line: 5, text: "One" },
    { line: 12, text: "Two" },
  ]);
});
