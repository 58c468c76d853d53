import { applyPatch } from "diff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { aDiff, aPlan, at, aThread, comment, context, feedback, send, text } from "../../test/builders.ts";
import * as review from "../internal.ts";

const whole = (record) => review.toThread(record, context.texts);
const cut = (record, blockIndex) => review.cutBlock(record, { blockIndex }, context);
const PLAN = text([
  "# Move",
  "",
  "Why we do it,",
  "in two lines.",
  "",
  "- Copy",
  "- Drop",
  "",
  "```sh",
  "a",
  "",
  "b",
  "```",
]);
const blockTexts = (document) => {
  const lines = document.split(/\r?\n/);
  return review
    .blocksOf(lines)
    .map(({ firstLine, lastLine }) => lines.slice(firstLine - 1, lastLine).join("\n"));
};

describe("blocks", () => {
  test("any cuts leave the other blocks, and restoring them in any order leaves no working copy", () => {
    const block = fc.constantFrom(
      "# A\n",
      "- b\n",
      "- c\n",
      "1. d\n",
      "e\nf\n\n",
      "> g\n",
      "\n",
      "```\nh\n\n```\n",
      "---\n",
      "i\n",
    );
    const property = fc.property(
      fc.array(block),
      fc.array(fc.nat(), { maxLength: 5 }),
      fc.boolean(),
      (parts, picks, crlf) => {
        const submitted = parts.join("").replaceAll("\n", crlf ? "\r\n" : "\n");
        let record = aThread(aPlan(submitted));
        const working = () => whole(record).workingCopy ?? submitted;
        for (const pick of picks) {
          const before = blockTexts(working());
          if (before.length === 0) break;
          record = cut(record, pick % before.length);
          expect(blockTexts(working())).toEqual(before.toSpliced(pick % before.length, 1));
        }
        for (const pick of picks) {
          const fates = review.compareBlocks(submitted, working());
          const gone = fates.flatMap((fate, baseBlockIndex) =>
            fate.cut ? { baseBlockIndex, line: fate.line } : [],
          );
          if (gone.length > 0) record = review.restoreBlock(record, gone[pick % gone.length], context);
        }
        expect(whole(record).workingCopy).toBeUndefined();
      },
    );
    fc.assert(property, { seed: 5, numRuns: 300 });
  });

  test("a block goes back at the end unless a line is given, and only if it is cut", () => {
    const record = cut(aThread(aPlan("# A\n\nb\n\nc\n")), 1);
    expect(whole(record).workingCopy).toBe("# A\n\nc\n");
    expect(whole(review.restoreBlock(record, { baseBlockIndex: 1 }, context)).workingCopy).toBe(
      "# A\n\nc\n\nb\n",
    );
    expect(() => review.restoreBlock(record, { baseBlockIndex: 2 }, context)).toThrow("Block 2 is not cut.");
    expect(() => cut(record, 2)).toThrow("The working copy has no block 2.");
  });

  test("a line names its block", () => {
    const blocks = review.blocksOf(PLAN.split("\n"));
    expect([1, 2, 4, 7, 11].map((line) => review.blockIndexAt(blocks, line))).toEqual([
      0,
      undefined,
      1,
      3,
      4,
    ]);
  });
});

describe("the feedback document", () => {
  test("carries the edits as a patch that gives the working copy, in a fence that the plan cannot close", () => {
    const record = cut(cut(aThread(aPlan(PLAN)), 3), 1);
    const [, fence, patch] = /## Plan edits\n\n.*\n\n(`+)diff\n([^]*)\n\1\n/.exec(feedback(record));
    expect([fence, patch.split("\n")[0]]).toEqual(["````", "--- a/my plan.md"]);
    expect(applyPatch(PLAN, `${patch}\n`)).toBe(whole(record).workingCopy);
    expect(feedback(record)).not.toContain("left no annotations");
  });

  test("tells a span from a line and from the whole review, and explains a suggestion", () => {
    let record = aThread(aDiff({ f: [["a"], ["open(path, 30);"]] }));
    const body = review.withSuggestion("Too short.", "60 /tests");
    record = comment(record, { location: at("f", 1), quote: "30", body });
    record = comment(record, { anchor: { quote: "", prefix: "", suffix: "" }, body: "/tests" });
    const sent = feedback(record, "changes_requested", { actionBodies: { tests: "Add tests." } });
    expect(sent).toContain("### 1. Comment on the whole review\n\nAdd tests.\n");
    expect(sent).toContain(
      "> 30\n\nThese words are part of:\n\n> open(path, 30);\n\nToo short.\n\n```suggestion\n60 /tests\n```",
    );
    expect(sent).toContain("in place of the quoted words");
    expect([review.suggestionIn(body), review.suggestionIn("```suggestion\n```")]).toEqual(["60 /tests", ""]);
  });
});

test("a revision clears the working copy, and an edit of text that has moved on is refused", () => {
  const record = review.submitRevision(send(cut(aThread(aPlan(PLAN)), 0)), { content: "New\n" }, context);
  expect(whole(record)).not.toHaveProperty("workingCopy");
  expect(() => review.cutBlock(record, { blockIndex: 0, contentId: PLAN }, context)).toThrow(/changed while/);
});

test("a viewed mark lasts until its file's change does", () => {
  const diff = (b) => aDiff({ a: [["1"], ["2"]], b: [["1"], [b]] });
  const record = review.setViewed(aThread(diff("2")), { viewedPaths: ["a", "b"] });
  expect(review.refreshDiff(record, diff("3"), context).viewedPaths).toEqual(["a"]);
  expect(review.submitRevision(send(record), diff("3"), context).viewedPaths).toEqual(["a"]);
  expect(review.setViewed(record, { viewedPaths: ["a"], viewed: false }).viewedPaths).toEqual(["b"]);
});

test("a line that the diff does not show takes a comment that quotes it", () => {
  const lines = Array.from({ length: 20 }, (_, index) => `line ${index + 1}`);
  const record = aThread(aDiff({ f: [lines, lines.with(0, "first")] }));
  expect(() => comment(record, { location: at("f", 15) })).toThrow(/outside the diff/);
  const target = { kind: "file", path: "f", rev: "head" };
  expect(comment(record, { target, quote: "line 15" }).annotations[0].location).toEqual(at("f", 15, "old"));
  expect(() => comment(record, { target: { ...target, path: "../f" }, quote: "x" })).toThrow(
    /not a path inside/,
  );
  expect(comment(record, { location: at("f", 15), quote: "line 15" }).annotations[0].location).toEqual(
    at("f", 15),
  );
});
