import { createTwoFilesPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { align, changedWords } from "../differences/changes.ts";
import { withWholeText } from "./content.ts";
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
