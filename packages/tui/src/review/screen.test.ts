/** The review screen's pure `update` and `view`, with no terminal and no daemon. */
import { annotate, refreshDiff } from "@cueloop/review/internal";
import { receive } from "@cueloop/view-model/internal/screen";
import { expect, test } from "vitest";
import { aRecord, context, loadRecord, openScreen } from "../../test/reviews.ts";
import { parseInput } from "../terminal/input.ts";
import { rowCells } from "../text/row.ts";
import { update } from "./update.ts";
import { view } from "./view.ts";
import fc from "fast-check";

const patchOf = (path, lines) =>
  `--- a/${path}\n+++ b/${path}\n@@ -1,${lines.filter((line) => line[0] !== "+").length} +1,${lines.filter((line) => line[0] !== "-").length} @@\n${lines.join("\n")}\n`;
const CART = [" function total() {", "-  return price;", "+  return price * count;", " }"];
const LONG = Array.from({ length: 60 }, (_, index) => `+row ${index + 1}`).concat(" end");
const DIFF = aRecord("diff", patchOf("cart.ts", CART) + patchOf("long.txt", LONG));
const PLAN = aRecord("plan", "# Plan\n\n* **Copy** it\n* Drop 漢字\n\n| a | b |\n|-|-|\n| 1 | 2 |\n");
const TWO_CHANGES = aRecord("diff", patchOf("cart.ts", [...CART, "+total();"]));
const ON_NEW_LINE = { path: "cart.ts", side: "new", line: 2 };
const COMMENTED = annotate(
  DIFF,
  {
    annotation: { id: "a_1", kind: "comment", body: "Why\x1b[2J count?", location: ON_NEW_LINE },
    by: { role: "owner" },
  },
  context,
);

/** Presses each key in turn, and returns the last step. */
const press = (state, keys) =>
  Array.from(keys)
    .flatMap(parseInput)
    .reduce((step, input) => update(step.state, input), { state });
const textOf = (state) =>
  view(state)
    .map((row) => row.map(({ text }) => text).join(""))
    .join("\n");
const cursorRow = (state) =>
  textOf(state)
    .split("\n")
    .find((row) => row.includes("›"));

test("opens with the cursor on the first changed line, and marks the words that changed", async () => {
  const state = await openScreen(DIFF);
  expect(cursorRow(state)).toMatch(/2 +- +return price;/);
  const marked = view(state)
    .flat()
    .filter(({ styles }) => styles.includes("addedWord"));
  expect(marked.map(({ text }) => text.trim())).toEqual(["* count"]);
});

test.each([
  ["j", "price * count"],
  [".", "+ row 1 "],
  ["G", " end"],
  ["Gg", "function total"],
  ["/row 45\r", "+ row 45"],
  ["olong\r", "+ row 1 "],
])("%j brings %j under the cursor", async (keys, text) => {
  expect(cursorRow(press(await openScreen(DIFF), keys).state)).toContain(text);
});

test("a comment is typed under its line, saved by Enter and kept as a draft by Esc", async () => {
  const { state } = press(await openScreen(DIFF), "jcWhy q?");
  expect(textOf(state)).toMatch(/price \* count;.*\n.*Comment on cart\.ts:2.*\n.*Why q\?/);
  expect(press(state, "\r").effect).toMatchObject({
    type: "save-comment",
    target: { location: ON_NEW_LINE },
    body: "Why q?",
  });
  expect(press(state, "\x1b").effect).toMatchObject({ type: "keep-draft", draft: { body: "Why q?" } });
});

test("the verdict card lists the comments, and Enter sends the summary with them", async () => {
  const { state } = press(await openScreen(COMMENTED), "sSee above");
  expect(textOf(state)).toMatch(
    /Verdict[^]*changes requested[^]*With 1 comment[^]*cart\.ts:2[^]*Summary: See above/,
  );
  expect(press(state, "\r").effect).toMatchObject({
    type: "send-verdict",
    outcome: "changes_requested",
    draft: { body: "See above" },
  });
});

test.each([
  ["x", TWO_CHANGES, { type: "curate", rejections: [{ path: "cart.ts", hunkIndex: 0 }] }],
  ["X", TWO_CHANGES, { type: "curate", rejections: [{ path: "cart.ts", hunkIndex: 0, changeIndex: 0 }] }],
  ["jjx", PLAN, { type: "cut-block", blockIndex: 2 }],
])("%j asks the daemon for the right change", async (keys, record, change) => {
  expect(press(await openScreen(record), keys).effect.change).toEqual(change);
});

test("Markdown is rendered, and M shows its source", async () => {
  const state = await openScreen(PLAN);
  expect(textOf(state)).toMatch(/• Copy it[^]*a │ b/);
  expect(textOf(press(state, "M").state)).toContain("* **Copy** it");
});

test("the cursor stays on its line when the diff changes above it", async () => {
  const { state } = press(await openScreen(DIFF), "/row 45\r");
  const content = patchOf("cart.ts", CART) + patchOf("long.txt", ["+new", "+newer", ...LONG]);
  const next = receive(state, await loadRecord(refreshDiff(DIFF, { content }, context)));
  expect(cursorRow(next)).toMatch(/47 \+ row 45/);
  expect(textOf(next)).toContain("The diff has changed.");
});

test("after any keys, at any size, the rows fill the screen exactly and hold no control code", async () => {
  const keys = fc.string({
    unit: fc.constantFrom(...Array.from("jkGg].}vwlcCsSoLmfzW|MB?/漢\r\x1b")),
    maxLength: 12,
  });
  const size = fc.record({ cols: fc.integer({ min: 30, max: 200 }), rows: fc.integer({ min: 8, max: 50 }) });
  const property = fc.asyncProperty(
    fc.constantFrom(COMMENTED, PLAN),
    size,
    keys,
    async (record, size, keys) => {
      const rows = view(press(await openScreen(record, size), keys).state);
      expect(rows.map(rowCells)).toEqual(Array(size.rows).fill(size.cols));
      expect(rows.flat().filter(({ text }) => /[\0-\x1f]/.test(text))).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
