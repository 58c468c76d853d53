/** What the schemas take, refuse and fill in. Stored Threads and the wire both depend on it. */
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { ProfileSchema, ThreadSchema } from "./index.ts";
import {
  describeIssue,
  ForeignThreadSchema,
  LocationSchema,
  NewAnnotationSchema,
  RejectionSchema,
  SourceSchema,
} from "./internal.ts";

/** Returns the first problem as the daemon would word it, or undefined when there is none. */
function problemWith(schema, value) {
  const { issues } = v.safeParse(schema, value);
  return issues && describeIssue(issues[0]);
}

const aThread = (fields = {}) => ({
  schemaVersion: "1",
  id: "ses_1",
  workspace: { repoRoot: "/repo", branch: "main" },
  artifact: { type: "plan", content: "# Move" },
  revisions: [{ revision: 1, content: "# Move", submittedAt: "2025-01-01T00:00:00.000Z" }],
  annotations: [],
  message: null,
  status: "pending",
  createdAt: "2025-01-01T00:00:00.000Z",
  ...fields,
});

describe("a Thread", () => {
  test("needs only the fields of the first release, and drops those of a later one", () => {
    const parsed = v.parse(ThreadSchema, aThread({ fromTheFuture: 1 }));
    expect(parsed).toEqual(aThread({ artifact: { type: "plan", content: "# Move", meta: {} } }));
  });

  test.each([
    [{ status: "open" }, /^status: /],
    [{ artifact: { type: "plan" } }, /^artifact.content is missing$/],
    [{ message: { id: "m", outcome: "maybe", summary: "", body: "", sentAt: "" } }, /^message.outcome: /],
  ])("with %j is refused, by the path of the field", (fields, problem) => {
    expect(problemWith(ThreadSchema, aThread(fields))).toMatch(problem);
  });

  test("from elsewhere cannot have an id that leads out of a folder", () => {
    expect(problemWith(ForeignThreadSchema, aThread())).toBeUndefined();
    for (const id of ["../x", "a/b", ""])
      expect(problemWith(ForeignThreadSchema, aThread({ id })), id).toMatch(/^id: /);
  });

  test("from elsewhere is kept when only its history cannot be read", () => {
    const parsed = v.parse(ForeignThreadSchema, aThread({ history: "garbled" }));
    expect([parsed.id, parsed.history]).toEqual(["ses_1", undefined]);
  });
});

describe("a new comment", () => {
  const comment = { id: "a", body: "Why?" };

  test("gets its kind and the text around its quote by default, and cannot say that its line changed", () => {
    expect(v.parse(NewAnnotationSchema, { ...comment, anchor: { quote: "x" }, lineChanged: true })).toEqual({
      ...comment,
      kind: "comment",
      anchor: { quote: "x", prefix: "", suffix: "" },
    });
  });

  test("needs an anchor, a location or a comment to reply to", () => {
    expect(problemWith(NewAnnotationSchema, comment)).toMatch(/^anchor/);
    for (const place of [{ replyTo: "b" }, { location: { path: "f", side: "new" } }])
      expect(problemWith(NewAnnotationSchema, { ...comment, ...place })).toBeUndefined();
  });
});

test.each([
  [{}, true],
  [{ line: 1, endLine: 1 }, true],
  [{ line: 0 }, false],
  [{ line: 1.5 }, false],
  [{ line: 3, endLine: 2 }, false],
  [{ endLine: 2 }, false],
  [{ side: "left" }, false],
])("a location with %j is valid: %s", (fields, isValid) => {
  expect(v.is(LocationSchema, { path: "f", side: "old", ...fields })).toBe(isValid);
});

test("a rejection counts its hunks from 0", () => {
  expect([0, -1, 0.5].map((hunkIndex) => v.is(RejectionSchema, { path: "f", hunkIndex }))).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  {
    kind: "git",
    repoRoot: "/repo",
    spec: { staged: false, base: true, paths: ["src"], revision: "main" },
    from: "abc",
  },
  { kind: "file", path: "/plan.md" },
  { kind: "pr", url: "https://example.invalid/o/r/pull/1" },
  { kind: "stdin" },
])("a stored Source of the kind $kind is read as it was written", (source) => {
  expect(v.parse(SourceSchema, source)).toEqual(source);
});

test("a Profile refuses a key that it does not know, so that a slip in TOML is reported", () => {
  const profile = { kind: "robo", label: "Robo", identity: { commands: ["robo"] } };
  expect(problemWith(ProfileSchema, profile)).toBeUndefined();
  expect(problemWith(ProfileSchema, { ...profile, identity: { comands: ["robo"] } })).toMatch(
    /^identity.comands/,
  );
});

test("a problem does not quote all of a huge value", () => {
  expect(problemWith(v.number(), "x".repeat(10_000)).length).toBeLessThan(300);
});
