import { createTwoFilesPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { align, changedWords } from "../differences/changes.ts";
import { readMarkdown } from "../markdown/markdown.ts";
import { withWholeText } from "./content.ts";
import { documentContent, toggleCut } from "./document.ts";
import { patchSections } from "./patch-files.ts";
import { filesSince } from "./since-round.ts";

const SEEDED = { seed: 6, numRuns: 200 };
const BASE = Array.from({ length: 40 }, (_, index) => (index % 5 === 4 ? "}" : `line ${index}`));
const anEdit = fc.array(
  fc.tuple(fc.nat(40), fc.nat(3), fc.array(fc.constantFrom("}", "x", "y", "line 7"), { maxLength: 3 })),
  { maxLength: 4 },
);
const edited = (lines, edits) =>
  edits.reduce((now, [at, count, added]) => now.toSpliced(at, count, ...added), lines);
const textOf = (lines) => lines.map((line) => `${line}\n`).join("");
const patchTo = (lines) =>
  patchSections(
    createTwoFilesPatch("a/f", "b/f", textOf(BASE), textOf(lines), "", "", { context: 3 }),
    false,
  );

test("what changed between two patches, filled out, is the one round on its old side and the other on its new", () => {
  fc.assert(
    fc.property(anEdit, anEdit, (first, second) => {
      const before = edited([...BASE, "added"], first);
      const after = edited(before, second);
      const [file] = filesSince(patchTo(before), patchTo(after), 1);
      fc.pre(file !== undefined && patchTo(after).length > 0);
      const { lines } = withWholeText(file, after).body();
      const side = (number) => lines.filter((line) => line[number]).map((line) => [line[number], line.text]);
      expect(side("oldLine")).toEqual(before.map((text, index) => [index + 1, text]));
      expect(side("newLine")).toEqual(after.map((text, index) => [index + 1, text]));
    }),
    SEEDED,
  );
});

const BLOCKS = [
  "# Title",
  "Some\ntext",
  "- a\n  - b\n- c",
  "1. a\n\n   more",
  "> q\n>\n> r",
  "```js\n\nx\n```",
  "| a |\n|-|\n| b |",
  "---",
  "Under\n===",
  "    code",
  "`a\nb`",
  "[x]: /url",
];

test("any block of any document can be cut, and is restored as it was", () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(BLOCKS, { minLength: 1 }), fc.nat(), (blocks, pick) => {
      const text = `${blocks.join("\n\n")}\n`;
      const linesOf = (workingCopy) =>
        documentContent({ type: "whole" }, { path: "p", text, workingCopy }, readMarkdown).files[0].body()
          .lines;
      const all = linesOf(undefined);
      const written = all.filter((line) => line.text !== "");
      const cut = toggleCut(all, [written[pick % written.length]], false).text;
      expect(cut.length).toBeLessThan(text.length);
      const shown = linesOf(cut);
      expect(toggleCut(shown, [shown.find((line) => line.edit && line.text !== "")], false)).toEqual({
        text,
        restored: true,
      });
    }),
    SEEDED,
  );
});

test("a line is set beside its edit, however far down the change that is", () => {
  const lines = (...texts) => texts.map((text) => ({ text }));
  const rows = align(
    lines(...BASE.slice(0, 20), "paint(row, colour);"),
    lines("import x;", "paint(row, theme);"),
  );
  expect(rows.at(-1).map((line) => line.text)).toEqual(["paint(row, colour);", "paint(row, theme);"]);
});

test("changed words are whole words and whole emoji, and unlike lines have none", () => {
  const words = (own, other) =>
    changedWords(own, other, "addedWord").map(([start, end]) => own.slice(start, end));
  expect(words("say(größer, '👍🏽') + rest", "say(größe, '👍🏿') + rest")).toEqual(["größer", "👍🏽"]);
  expect(words("return total;", "import fs from 'fs'")).toEqual([]);
});
