import { annotate } from "@cueloop/review";
import { expect, test } from "vitest";
import { aDiff, context, load } from "../../test/reviews.ts";
import { reviewSections } from "../layout/sections.ts";
import { annotationFor } from "./annotation.ts";
import { cannedComments } from "./canned.ts";
import { commentPreview } from "./describe.ts";
import { draftKeyOf, parseDraftKey } from "./draft-target.ts";
import { commentTargetFor } from "./selection.ts";

const OPTIONS = { split: false, whitespace: true, filter: "", folds: new Map(), opened: new Map() };
const RECORD = aDiff({
  f: [
    ["keep", "old one", "old two"],
    ["keep", "open(path, 30);"],
  ],
});

/** Selects the lines with these texts, and returns the comment that the daemon would store for them. */
async function stored(texts, words) {
  const { thread, content } = await load(RECORD);
  const [, section] = reviewSections(content, thread, OPTIONS);
  const lines = section.layout().lines.filter(({ text }) => texts.includes(text));
  const { target } = commentTargetFor(content, { section, lines, words, side: "new" });
  // A draft keeps its target only as its key, so the comment is built from that.
  const annotation = annotationFor(parseDraftKey(draftKeyOf(target)), { id: "a_1", body: "Why?" });
  return annotate(RECORD, { annotation, by: { role: "owner" } }, context).annotations[0];
}

test.each([
  [["old one", "old two"], undefined, { side: "old", line: 2, endLine: 3 }, "old one\nold two"],
  [["old two", "open(path, 30);"], undefined, { side: "new", line: 2 }, "open(path, 30);"],
  [["open(path, 30);"], [11, 13], { side: "new", line: 2 }, "30"],
])("a comment on %j, words %j, is stored at %j", async (texts, words, location, quote) => {
  expect(await stored(texts, words)).toMatchObject({
    location: { path: "f", ...location },
    anchor: { quote },
  });
});

test("a reply or an edit whose comment has been deleted keeps its words, on the whole review", () => {
  const existing = { id: "a_0", body: "Old", resolution: { revision: 2 } };
  const words = { id: "a_1", body: "New" };
  expect(annotationFor({ type: "reply", id: "a_0" }, { ...words, existing })).toMatchObject({
    ...words,
    replyTo: "a_0",
  });
  expect(annotationFor({ type: "edit", id: "a_0" }, { ...words, existing })).toEqual({
    id: "a_0",
    body: "New",
  });
  for (const type of ["reply", "edit"])
    expect(annotationFor({ type, id: "a_0" }, words)).toEqual({
      ...words,
      kind: "comment",
      anchor: { quote: "", prefix: "", suffix: "" },
    });
});

test("a draft's key keeps the form that is already stored, and a foreign key is no target", () => {
  const key = '{"type":"comment","location":{"path":"f","side":"new","line":2},"on":"text"}';
  expect(parseDraftKey(key)).toEqual({
    type: "comment",
    location: { path: "f", side: "new", line: 2 },
    on: "text",
  });
  expect(draftKeyOf({ type: "summary" })).toBe('{"type":"summary"}');
  expect(["", "{", '{"type":"other"}'].map(parseDraftKey)).toEqual([undefined, undefined, undefined]);
});

test.each([
  ["\n  First\nsecond", "First"],
  ["Shorter.\n```suggestion\nx = 1\n```", "Shorter. · suggests: x = 1"],
  ["```suggestion\n```", "suggests removing it"],
  ["mona wrote:\n> Why warm?\n> It is slow.", "mona wrote: Why warm?"],
])("%j is listed as %j", (body, preview) => {
  expect(commentPreview(body)).toBe(preview);
});

test("the settings' canned comments replace the built-in ones, and are named by their first words", () => {
  expect(cannedComments([]).map(({ name }) => name)).toContain("simplify");
  expect(
    cannedComments([{ prompt: "Größe prüfen, bitte sofort", metadata: "More" }, { prompt: "?" }]),
  ).toEqual([
    { name: "größe-prüfen-bitte", body: "Größe prüfen, bitte sofort\n\nMore" },
    { name: "2", body: "?" },
  ]);
});
