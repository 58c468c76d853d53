import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { aDiff, aPlan, at, aThread, comment, context, text } from "../../test/builders.ts";
import * as review from "../internal.ts";

const diffOf = (lines, path = "f") => aDiff({ [path]: [["base"], lines] });
const placeOf = ({ annotations: [{ orphan, location }] }) => (orphan ? "outdated" : location.line);
const revise = (record, ...artifacts) =>
  artifacts.reduce((each, artifact) => review.submitRevision(each, artifact, context), record);
const follow = (before, line, ...afters) =>
  placeOf(
    revise(
      comment(aThread(diffOf(before)), { location: at("f", line) }),
      ...afters.map((lines) => diffOf(lines)),
    ),
  );

/** Functions that differ only in their names. */
const fn = (name) => ["/** @internal */", `function ${name}() {`, "  count++;", "  return null;", "}", ""];
const NAMES = [
  "readCache",
  "authorise",
  "flushQueue",
  "parseHeader",
  "walkTree",
  "spawnWorker",
  "mergeRows",
  "zip",
];

describe("among functions with the same lines", () => {
  const arrangement = fc.record({
    before: fc.subarray(NAMES, { minLength: 1 }),
    after: fc.subarray(NAMES),
    pick: fc.nat(),
    offset: fc.integer({ min: 1, max: 3 }),
  });

  test("a comment stays with its own function, and is outdated once that is gone", () => {
    const property = fc.property(arrangement, ({ before, after, pick, offset }) => {
      const index = pick % before.length;
      const now = after.indexOf(before[index]);
      // Where one function goes and its like comes, it has been renamed.
      fc.pre(now >= 0 || after.every((name) => before.includes(name)));
      const found = follow(before.flatMap(fn), index * 6 + offset + 1, after.flatMap(fn));
      expect(found).toBe(now < 0 ? "outdated" : now * 6 + offset + 1);
    });
    fc.assert(property, { seed: 2, numRuns: 200 });
  });

  test("it goes along when its function moves", () => {
    const property = fc.property(fc.shuffledSubarray(NAMES, { minLength: 8 }), fc.nat(7), (after, index) => {
      const body = (name) => [`function ${name}() {`, `  log("${name}");`, "  return null;", "}", ""];
      expect(follow(NAMES.flatMap(body), index * 5 + 3, after.flatMap(body))).toBe(
        after.indexOf(NAMES[index]) * 5 + 3,
      );
    });
    fc.assert(property, { seed: 3 });
  });

  test("the line above a function stays with that function", () => {
    expect(follow(["zip", "walkTree"].flatMap(fn), 7, ["zip", "authorise", "walkTree"].flatMap(fn))).toBe(13);
  });
});

const CODE = ["}", "", "  return 1;", "  x++;", "if (a) {", "// note"];

test.each([
  ["left as it is", "const timeout = readTimeout(30);", CODE, CODE],
  ["indented", "    const timeout = readTimeout(30);", CODE, CODE],
  ["lightly edited", "const timeout = readTimeout(45);", CODE.slice(0, 3), CODE.slice(3)],
])("a line that is %s keeps its comment through any edits above and below it", (_, line, top, bottom) => {
  const [upper, lower] = [top, bottom].map((lines) => fc.array(fc.constantFrom(...lines), { maxLength: 15 }));
  const property = fc.property(upper, lower, upper, lower, (above, below, newAbove, newBelow) => {
    const found = follow([...above, "const timeout = readTimeout(30);", ...below], above.length + 1, [
      ...newAbove,
      line,
      ...newBelow,
    ]);
    expect(found).toBe(newAbove.length + 1);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test("a line that went from one function and came to another is not the same line", () => {
  const file = (first, second) => [
    "function readCache() {",
    first,
    "}",
    "function authorise() {",
    second,
    "}",
  ];
  expect(
    follow(file("  return null;", "  grant();"), 2, file("  throw new Missing();", "  return null;")),
  ).toBe("outdated");
});

test("an outdated comment comes back with its text, and does not settle for a twin meanwhile", () => {
  const [both, one] = [["zip", "walkTree"].flatMap(fn), fn("walkTree")];
  expect(follow(both, 4, one, [...one, "more"])).toBe("outdated");
  expect(follow(both, 4, one, both)).toBe(4);
});

test("a range shrinks and grows with its lines", () => {
  const record = comment(aThread(diffOf(["one", "two", "three", "four"])), {
    location: { ...at("f", 1), endLine: 3 },
  });
  const [{ location }] = revise(record, diffOf(["zero", "two", "between", "three", "four"])).annotations;
  expect(location).toEqual({ ...at("f", 2), endLine: 4 });
});

test("a comment follows a new file to its new name", () => {
  const added = (path) => ({
    type: "diff",
    meta: {},
    content: `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,2 @@\n+one\n+two\n`,
  });
  const record = revise(comment(aThread(added("old")), { location: at("old", 2) }), added("new"));
  expect(record.annotations[0]).not.toHaveProperty("orphan");
  expect(record.annotations[0].location).toEqual(at("new", 2));
});

test("with only hunks to go by, a twin in another hunk is not taken for the line", () => {
  const base = Array.from({ length: 60 }, (_, index) => `${NAMES[index % 8]}${"!".repeat(index >> 3)}`);
  const patch = (index) => ({ ...aDiff({ f: [base, base.with(index, "return null;")] }), files: undefined });
  expect(placeOf(revise(comment(aThread(patch(4)), { location: at("f", 5) }), patch(50)))).toBe("outdated");
});

describe("in a document", () => {
  const plan = (...lines) => aPlan(text(lines));

  test("a comment on a step that was removed does not move to the same step of another section", () => {
    const record = comment(aThread(plan("# Now", "- Test", "# Later", "- Test")), { location: at("", 2) });
    const next = revise(
      record,
      plan("# Now", "# Later", "- Test"),
      plan("# Now", "# Later", "- Test", "- Ship"),
    );
    expect(next.annotations[0]).toMatchObject({ orphan: true, resolution: { source: "drift" } });
  });

  test("words are found in a paragraph that was wrapped again, and missed when they have gone from it", () => {
    const [start, end] = [
      "We copy every row to the new store, check the counts,",
      "and tell the team on Monday.",
    ];
    const record = comment(aThread(plan(`${start} drop the old table, ${end}`)), {
      quote: "drop the old table",
    });
    expect(placeOf(revise(record, plan(start, `drop the old table, ${end}`)))).toBe(2);
    expect(placeOf(revise(record, plan(`${start} ${end}`)))).toBe("outdated");
  });
});

test("a comment that was begun before a refresh lands on its line, also outside the hunks", () => {
  const base = NAMES.flatMap(fn);
  const diff = (...added) => aDiff({ f: [base, [...added, ...base]] });
  const record = review.refreshDiff(aThread(diff("one")), diff("one", "two", "three"), context);
  const annotation = {
    id: "a_1",
    kind: "comment",
    body: "?",
    location: at("f", 23),
    anchor: { quote: "return null;", prefix: "", suffix: "" },
  };
  const remark = { annotation, by: { role: "owner" }, contentId: diff("one").content };
  expect(placeOf(review.annotate(record, remark, context))).toBe(25);
});
