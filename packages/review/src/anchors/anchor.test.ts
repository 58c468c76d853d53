import { expect, test } from "vitest";
import { aDiff, aPlan, aThread, at, comment, context, feedback, text } from "../../test/builders.ts";
import { submitRevision } from "../index.ts";

const LONG = `x${"🎉".repeat(200)}${Array.from({ length: 20_000 }, (_, n) => `call(${n});`).join("")}`;

test.each([
  ["a diff", "f", (lines) => aDiff({ f: [["old"], lines] })],
  ["a plan", "my plan.md", (lines) => aPlan(text(lines))],
])("a comment on a very long line of %s keeps its opening, and follows the line", (_, path, make) => {
  const record = comment(aThread(make(["first", LONG])), { location: at(path, 2) });
  expect(record.annotations[0].anchor).toEqual({
    quote: `x${"🎉".repeat(100)}`,
    prefix: "first\n",
    suffix: "🎉".repeat(12),
  });
  expect(feedback(record)).toContain(`> x${"🎉".repeat(100)}`);

  const next = { ...make(["first", "added", LONG]), addressedAnnotationIds: [] };
  const [followed] = submitRevision(record, next, context).annotations;
  expect([followed.location.line, followed.orphan]).toEqual([3, undefined]);
});

test("a suggestion quotes all that it replaces, however long", () => {
  const body = "```suggestion\nshort();\n```";
  const record = comment(aThread(aDiff({ f: [["old"], [LONG]] })), { body, location: at("f", 1) });
  expect(record.annotations[0].anchor.quote).toBe(LONG);
});

test("a note finds its file though the accents of its path are written apart", () => {
  const record = comment(aThread(aDiff({ "a/cafe": [["1"], ["2"]], "caf\u00e9": [["1"], ["2"]] })), {
    kind: "note",
    quote: "cafe\u0301",
  });
  expect(record.annotations[0].location).toEqual({ path: "caf\u00e9", side: "new" });
});

test.each([
  ["second\nthird", { path: "b", side: "new", line: 2, endLine: 3 }],
  ["+second\n+third", { path: "b", side: "new", line: 2, endLine: 3 }],
  ["moved", at("b", 1)],
  ["gone", at("a", 2, "old")],
  ["secund\nthird", { path: "b", side: "new", line: 2, endLine: 3 }],
])("a comment by the quote %j alone is found, on the new side first", (quote, location) => {
  const diff = aDiff({ a: [["moved", "gone"], ["x"]], b: [["y"], ["moved", "second", "third"]] });
  expect(comment(aThread(diff), { quote }).annotations[0].location).toEqual(location);
});
