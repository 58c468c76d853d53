import { cutBlock, setWorkingCopy } from "@cueloop/review";
import fc from "fast-check";
import { expect, test } from "vitest";
import { aPlan, context, load, workingCopyOf } from "../../test/reviews.ts";
import { cutAt } from "./cut.ts";

/** Cuts at the line that `pick` chooses among those with words, and applies the result as the daemon would. */
async function toggle(record, pick) {
  const { content } = await load(record);
  const line = pick(content.files[0].body().lines.filter(({ text }) => text !== ""));
  const result = cutAt(content, [line], false);
  return result.type === "cut-block"
    ? cutBlock(record, result, context)
    : setWorkingCopy(record, { workingCopy: result.text }, context);
}
const holding = (word) => (lines) => lines.find(({ text }) => text.includes(word));

const BLOCKS = [
  "# Title",
  "#### Deep",
  "Some\ntext",
  "- a\n  - b\n- c",
  "* d\n* e",
  "+ f",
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

test("any block of any document can be cut, and is restored as it was", async () => {
  const property = fc.asyncProperty(
    fc.shuffledSubarray(BLOCKS, { minLength: 1 }),
    fc.constantFrom("\n\n", "\n\n\n"),
    fc.nat(),
    async (blocks, gap, pick) => {
      const text = `${blocks.join(gap)}\n`;
      const cut = await toggle(aPlan(text), (lines) => lines[pick % lines.length]);
      expect(workingCopyOf(cut).length).toBeLessThan(text.length);
      expect(workingCopyOf(await toggle(cut, (lines) => lines.find(({ edit }) => edit)))).toBeUndefined();
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 300 });
});

const PLAN = "#### Steps\n* star\n* wrapped\n  item\n\n+ plus\n  + nested\n\n| head |\n|-|\n| row |\n";

test.each([
  ["Steps", 0],
  ["star", 1],
  ["item", 2],
  ["plus", 3],
  ["nested", 4],
  ["head", 5],
])("the line with %j cuts block %i, as session cut would", async (word, blockIndex) => {
  const { content } = await load(aPlan(PLAN));
  const line = holding(word)(content.files[0].body().lines);
  expect(cutAt(content, [line], false)).toEqual({ type: "cut-block", blockIndex });
});

test("blocks are counted in the working copy, so a second cut takes the right one", async () => {
  const first = await toggle(aPlan("one\n\ntwo\n\nthree\n\nfour\n"), holding("one"));
  expect(workingCopyOf(await toggle(first, holding("three")))).toBe("two\n\nfour\n");
});

test("one of two neighbouring cuts is restored alone, and apart from the text above it", async () => {
  const both = await toggle(await toggle(aPlan("one\n\ntwo\n\nthree\n"), holding("two")), holding("three"));
  expect(workingCopyOf(both)).toBe("one\n");
  expect(workingCopyOf(await toggle(both, holding("two")))).toBe("one\n\ntwo\n\n");
  expect(workingCopyOf(await toggle(both, holding("three")))).toBe("one\n\nthree\n");
});

test("a selection cuts its own lines and not their block", async () => {
  const { content } = await load(aPlan("one\ntwo\nthree\n"));
  expect(cutAt(content, [content.files[0].body().lines[1]], true)).toEqual({
    type: "cut-lines",
    text: "one\nthree\n",
  });
});
