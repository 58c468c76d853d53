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
