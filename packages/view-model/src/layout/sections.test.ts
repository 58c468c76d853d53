import { setDraft, setViewed, submitRevision } from "@cueloop/review/internal";
import { expect, test } from "vitest";
import {
  aDiff,
  aPlan,
  comment,
  context,
  diffOf,
  load,
  numbered,
  requestChanges,
} from "../../test/reviews.ts";
import { commentStatus } from "../comments/describe.ts";
import { draftKeyOf } from "../comments/draft-target.ts";
import { reviewSections } from "./sections.ts";

const SIGNS = { added: "+", removed: "-", context: " " };
const BASE = numbered(30);
const EDITED = BASE.with(14, "line fifteen");
const on = (path, line, side = "new") => ({ path, line, side });

/** Returns what the review shows, with a string for each item and for each comment or draft under it. */
async function shown(record, options = {}, scope) {
  const { thread, content } = await load(record, scope);
  const defaults = { split: false, whitespace: true, filter: "", folds: new Map(), opened: new Map() };
  return reviewSections(content, thread, { ...defaults, ...options }).flatMap(({ file, layout }) =>
    layout().items.flatMap((item, index) => {
      const { comments = [], drafts = [] } = layout().discussions.get(index) ?? {};
      return [
        ...(item.kind === "title" ? (file ? [`# ${file.path}`] : []) : [textOf(item)]),
        ...comments.map((each) => `${commentStatus(each, thread) ?? "comment"}: ${each.root.body}`),
        ...drafts.map(({ body, orphaned }) => `${orphaned ? "orphaned" : "draft"}: ${body}`),
      ];
    }),
  );
}

function textOf(item) {
  if (item.kind === "gap") return `… ${item.range.join("-")}`;
  if (item.kind === "note") return `(${item.text})`;
  return (item.paired && item.counterpart ? [item.counterpart, item.line] : [item.line])
    .map(({ kind, text }) => SIGNS[kind] + text)
    .join(" | ");
}
const changes = (texts) => texts.filter((text) => !/^[ …]/.test(text));

test("a change shows with three lines around it, stacked or side by side", async () => {
  const record = aDiff({ f: [BASE, EDITED] });
  expect(await shown(record)).toEqual([
    "# f",
    "… 1-11",
    " line 12",
    " line 13",
    " line 14",
    "-line 15",
    "+line fifteen",
    " line 16",
    " line 17",
    " line 18",
  ]);
  expect(changes(await shown(record, { split: true }))).toEqual(["# f", "-line 15 | +line fifteen"]);
});

test("a comment hangs under its own side's line, and one with no line under its file or above all", async () => {
  let record = aDiff({ f: [BASE, EDITED] });
  record = comment(record, { location: on("f", 15), body: "new" });
  record = comment(record, { location: on("f", 15, "old"), body: "old" });
  record = comment(record, { location: on("f"), body: "file" });
  record = comment(record, { anchor: { quote: "", prefix: "", suffix: "" }, body: "all" });
  expect(changes(await shown(record))).toEqual([
    "comment: all",
    "# f",
    "comment: file",
    "-line 15",
    "comment: old",
    "+line fifteen",
    "comment: new",
  ]);
});

test("a draft follows its line to a new number, and is kept at its file when the line has gone", async () => {
  const draftOn = (text) => ({
    key: draftKeyOf({ type: "comment", location: on("f", 3), on: text }),
    body: text,
  });
  let record = aDiff({ f: [BASE, EDITED] });
  for (const text of ["line fifteen", "gone"]) record = setDraft(record, draftOn(text));
  expect(changes(await shown(record))).toEqual([
    "# f",
    "orphaned: gone",
    "-line 15",
    "+line fifteen",
    "draft: line fifteen",
  ]);
});

test("a second round opens on what is new, and says what became of each comment", async () => {
  const other = [["a"], ["b"]];
  let record = aDiff({ same: other, commented: other, f: [BASE, EDITED] });
  record = comment(record, { location: on("commented", 1) });
  const next = diffOf({ same: other, commented: other, f: [BASE, EDITED.with(1, "line two")] });
  record = submitRevision(requestChanges(record), next, context);
  expect(changes(await shown(record))).toEqual([
    "# f",
    "-line 2",
    "+line two",
    "# commented",
    "still open: Why?",
  ]);
  expect(await shown(record, {}, { type: "whole" })).toEqual(
    expect.arrayContaining(["# same", "+line two", "+line fifteen"]),
  );
});

test("generated and viewed files start folded, and a comment or the person unfolds them", async () => {
  const edit = [["a"], ["b"]];
  const record = setViewed(aDiff({ "pnpm-lock.yaml": edit, seen: edit }), { viewedPaths: ["seen"] });
  expect(await shown(record)).toEqual([
    "# pnpm-lock.yaml",
    "(generated, 2 changed lines folded)",
    "# seen",
    "(viewed, 2 changed lines folded)",
  ]);
  const commented = comment(record, { location: on("pnpm-lock.yaml", 1) });
  expect(await shown(commented, { folds: new Map([["seen", false]]) })).toEqual([
    "# pnpm-lock.yaml",
    "-a",
    "+b",
    "comment: Why?",
    "# seen",
    "-a",
    "+b",
  ]);
});

test("a change of whitespace can be hidden, and the review then says so", async () => {
  const record = aDiff({ f: [["a(1)"], ["  a( 1 )"]] });
  expect(await shown(record)).toEqual(["# f", "-a(1)", "+  a( 1 )"]);
  expect(await shown(record, { whitespace: false })).toEqual(["# f", "(only whitespace changed)"]);
});

test("a filter keeps or leaves out files by words of their paths", async () => {
  const edit = [["a"], ["b"]];
  const record = aDiff({ "src/a.ts": edit, "src/a.test.ts": edit, "README.md": edit });
  expect(await shown(record, { filter: "SRC !test" })).toEqual(["# src/a.ts", "-a", "+b"]);
  expect(await shown(record, { filter: "docs" })).toEqual(["(no file passes the filter)"]);
});

test("the lines of a paragraph are joined only if one is too wide, and never with the next paragraph", async () => {
  const record = aPlan("> one\n> two\n>\n> three\n");
  expect(await shown(record, { isTooWide: () => false })).toHaveLength(5);
  expect(await shown(record, { isTooWide: () => true })).toEqual([
    "# plan.md",
    " > one > two",
    " >",
    " > three",
  ]);
});
