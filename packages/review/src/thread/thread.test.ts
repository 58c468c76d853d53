import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  aDiff,
  aPlan,
  at,
  aThread,
  comment,
  context,
  feedback,
  owner,
  send,
  text,
  workspace,
} from "../../test/builders.ts";
import * as review from "../internal.ts";

const SAME_LINE = [
  ["function read() {", "  return undefined;", "}"],
  ["function read() {", "  return null;", "}"],
];
const twoFiles = () => aThread(aDiff({ "src/auth.ts": SAME_LINE, "src/cache.ts": SAME_LINE }));
const PLAN = text(["# Move", "", "## Steps", "", "- Drop the table", "- Test", "", "## Later", "", "- Test"]);

describe("placing a comment", () => {
  test("quotes the line that a location names, on either side", () => {
    let record = comment(twoFiles(), { location: at("src/cache.ts", 2) });
    record = comment(record, { location: at("src/cache.ts", 2, "old") });
    expect(record.annotations.map(({ anchor }) => anchor.quote)).toEqual([
      "  return null;",
      "  return undefined;",
    ]);
  });

  test("gives a quote its location, and lets what surrounds it choose between twins", () => {
    const record = comment(aThread(aPlan(PLAN)), { quote: "Test", prefix: "## Later\n\n- " });
    expect(record.annotations[0].location.line).toBe(10);
  });

  test("keeps a quote that is not there, as an orphan", () => {
    const [annotation] = comment(aThread(aPlan(PLAN)), { quote: "nothing like it" }).annotations;
    expect(annotation).toMatchObject({ orphan: true, body: "Why?" });
  });

  test.each([
    [at("src/cache.ts", 40), /Line 40 is outside the diff of src\/cache.ts/, /1-3/],
    [at("src/other.ts", 1), /src\/other.ts is not in this diff/, /src\/auth.ts, src\/cache.ts/],
  ])("refuses %j and lists what there is", (location, message, hint) => {
    expect(() => comment(twoFiles(), { location })).toThrow(
      expect.objectContaining({ message: expect.stringMatching(message), hint: expect.stringMatching(hint) }),
    );
  });
});

describe("who may do what", () => {
  const guest = { role: "collaborator", author: "guest" };
  const withOwners = () => comment(aThread(aPlan(PLAN)), { id: "a_own", quote: "Drop" });

  test("a collaborator cannot replace or remove the owner's comment, or write as another", () => {
    const forbidden = expect.objectContaining({ code: "forbidden" });
    expect(() => comment(withOwners(), { id: "a_own", quote: "Drop" }, guest)).toThrow(forbidden);
    expect(() => comment(withOwners(), { quote: "Drop", author: "other" }, guest)).toThrow(forbidden);
    expect(() =>
      review.removeAnnotation(withOwners(), { annotationId: "a_own", by: guest }, context),
    ).toThrow(forbidden);
  });

  test("a nameless agent's comment does not pass for the owner's", () => {
    const record = comment(withOwners(), { replyTo: "a_own" }, { role: "agent" });
    expect(record.annotations[1].author).toBe("agent");
  });

  test("a removed comment is shelved, and a resolved Thread takes no more", () => {
    const record = review.removeAnnotation(withOwners(), { annotationId: "a_own", by: owner }, context);
    expect([record.annotations.length, record.shelvedAnnotations[0].id]).toEqual([0, "a_own"]);
    expect(() => comment(send(record), { quote: "Drop" })).toThrow(/already has its verdict/);
  });
});

describe("the feedback document", () => {
  test("names the file, line and side of each comment, and quotes the code", () => {
    let record = comment(twoFiles(), { id: "a_2", location: at("src/cache.ts", 2), body: "Keep undefined" });
    record = comment(record, { id: "a_1", location: at("src/auth.ts", 2, "old"), body: "Was this used?" });
    const body = feedback(record, "changes_requested", { summary: "Nearly." });
    expect(body).toMatch(/^# Review: Changes requested\n\nNearly\.\n/);
    expect(body).toContain("### 1. Comment at src/auth.ts:2 (old side)\n\n>   return undefined;\n\nWas this");
    expect(body).toContain(
      "### 2. Comment at src/cache.ts:2 (new side)\n\n>   return null;\n\nKeep undefined",
    );
    expect(body).toContain("Add --addressed with the ids");
    expect(body).not.toContain("a_1,a_2");
  });

  test("gives a plan's section, replies in order, and a command that a shell can run", () => {
    let record = comment(aThread(aPlan(PLAN)), { id: "a_1", quote: "Drop the table", body: "/backup" });
    record = comment(record, { replyTo: "a_1", author: "agent", body: "It is empty." });
    record = comment(record, { replyTo: "a_1", body: "Not in production." });
    const body = feedback(record, "changes_requested", { actionBodies: { backup: "Back it up first." } });
    expect(body).toContain("(§ Steps) at /repo/my plan.md:5\n\n> Drop the table\n\nBack it up first.");
    expect(body).toContain("Replies:\n- agent: It is empty.\n- reviewer: Not in production.");
    expect(body).toContain("--content-file '/repo/my plan.md'");
  });

  test("leaves out the agent's notes and what it has addressed", () => {
    let record = comment(twoFiles(), { id: "a_1", location: at("src/auth.ts", 2) });
    record = comment(record, { kind: "note", quote: "src/cache.ts", body: "A remark" });
    const { content } = review.toThread(record, context.texts).artifact;
    record = review.submitRevision(send(record), { content, addressedAnnotationIds: ["a_1"] }, context);
    expect(feedback(record, "approved")).toBe(
      "# Review: Approved\n\n_The reviewer left no annotations or edits._\n",
    );
  });

  test("carries no control code", () => {
    const record = comment(aThread(aPlan("a \x1b]0;title\x07 b\n")), {
      location: at("", 1),
      body: "\x1b[201~\x9b2J",
    });
    expect(feedback(record)).not.toMatch(/[\0-\x08\x0b-\x1f\x7f-\x9f]/);
  });

  test("is refused if the text has changed since it was read", () => {
    expect(() => send(twoFiles(), "approved", { contentId: "another" })).toThrow(/changed while you were/);
  });
});

describe("revisions", () => {
  test("a comment stays on its line after any edit elsewhere in the file", () => {
    const lines = fc.array(fc.constantFrom("}", "", "  return 1;", "  x++;"), { maxLength: 12 });
    const property = fc.property(lines, lines, lines, lines, (above, below, added, appended) => {
      const own = ["// start", "  return null;", "// end"];
      const diffOf = (after) => aDiff({ f: [["base"], after] });
      const record = comment(aThread(diffOf([...above, ...own, ...below])), {
        location: at("f", above.length + 2),
      });
      const next = review.submitRevision(
        record,
        diffOf([...added, ...above, ...own, ...below, ...appended]),
        context,
      );
      expect(next.annotations[0].location).toEqual(at("f", added.length + above.length + 2));
      expect(next.annotations[0].orphan).toBeUndefined();
    });
    fc.assert(property, { seed: 1 });
  });

  test("a comment whose line is gone is outdated, not moved to a twin, and is still sent", () => {
    const record = comment(twoFiles(), { location: at("src/cache.ts", 2) });
    const rewritten = [SAME_LINE[0], ["function read() {", "  throw new Missing();", "}"]];
    const next = review.submitRevision(
      record,
      aDiff({ "src/auth.ts": SAME_LINE, "src/cache.ts": rewritten }),
      context,
    );
    expect(next.annotations[0]).toMatchObject({ orphan: true, location: at("src/cache.ts", 2) });
    expect(feedback(next)).toMatch(/last seen at src\/cache.ts:2 \(new side\) \[outdated/);
  });

  describe("on a line that was lightly edited", () => {
    const withLine = (line) =>
      aDiff({
        "a.ts": [
          ["start();", "end();"],
          ["start();", line, "end();"],
        ],
      });
    const commented = (fields) =>
      comment(aThread(withLine("const size = measure(all);")), { location: at("a.ts", 2), ...fields });
    const edit = (record) => review.submitRevision(record, withLine("const size = measure(few);"), context);

    test("the feedback gives the line as it was and as it is", () => {
      expect(feedback(commented())).not.toContain("now reads");
      expect(feedback(edit(commented()))).toContain(
        "> const size = measure(all);\n\nThe text there now reads:\n\n> const size = measure(few);",
      );
    });

    test("a pull request is not offered a suggestion for words that have gone", () => {
      const record = commented({ quote: "all", body: "```suggestion\nrows\n```" });
      const posted = (each) => review.toPullRequestReview(send(each), context.texts);
      expect(posted(record).comments).toMatchObject([{ body: expect.stringContaining("measure(rows);") }]);
      expect(posted(edit(record))).toMatchObject({
        comments: [],
        body: "**a.ts:2** (outdated)\n\n> all\n\n```suggestion\nrows\n```",
      });
    });
  });

  test("a comment that is deleted and put back keeps its date", () => {
    const record = comment(twoFiles(), { location: at("src/cache.ts", 2) });
    const [annotation] = record.annotations;
    const later = { ...context, now: "2026-02-01T00:00:00.000Z" };
    const removed = review.removeAnnotation(record, { annotationId: annotation.id, by: owner }, later);
    expect(review.annotate(removed, { annotation, by: owner }, later).annotations).toEqual([annotation]);
  });

  const reopen = (record, artifact) => review.continueThread(record, { workspace, artifact }, context);
  const roundOf = (record) => [review.toSummary(record).revision, review.toSummary(record).status];

  test("opening the same text again changes nothing, with or without a verdict", () => {
    const pending = aThread(aPlan(PLAN));
    for (const record of [pending, send(pending), send(pending, "approved")]) {
      expect(reopen(record, aPlan(PLAN))).toBe(record);
    }
  });

  test("changed text is the next round after requested changes, and new work after an approval", () => {
    const changed = aPlan(`${PLAN}- More\n`);
    expect(roundOf(reopen(send(aThread(aPlan(PLAN))), changed))).toEqual([2, "pending"]);
    expect(reopen(send(aThread(aPlan(PLAN)), "approved"), changed)).toBeUndefined();
  });

  test("a diff that has no verdict yet is brought up to date within its round", () => {
    const changed = aDiff({ "src/auth.ts": SAME_LINE });
    const record = reopen(twoFiles(), changed);
    expect(roundOf(record)).toEqual([1, "pending"]);
    expect(review.toThread(record, context.texts).artifact.content).toBe(changed.content);
  });
});
