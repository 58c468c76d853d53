import { describe, expect, test } from "vitest";
import { aDiff, aPlan, aThread, context, feedback, owner, send } from "../../test/builders.ts";
import * as review from "../internal.ts";

const lines = (count, name = "line") => Array.from({ length: count }, (_, at) => `${name} ${at + 1};`);
const BEFORE = lines(60);
const AFTER = BEFORE.with(9, "const user = find(id);").with(39, "save(user);");
const aChange = (after = AFTER) => aDiff({ "src/a.ts": [BEFORE, after] });
const NULL_USER = {
  path: "src/a.ts",
  line: 10,
  severity: "high",
  body: "find can return null, and user is not checked.",
};

function criticise(before, ...findings) {
  const started = review.startCritique(before, { critic: "Codex" }, context);
  const { id } = started.critique;
  const found = review.addFindings(started, { id, findings, read: review.currentRevision(started) }, context);
  return review.endCritique(found, { id }, context);
}
const accept = (record, findingId, body) => review.acceptFinding(record, { findingId, body }, context);
const dismiss = (record, findingId, dismissed = true) =>
  review.dismissFinding(record, { findingId, dismissed }, context);
const revise = (record, after) => review.submitRevision(send(record), aChange(after), context);
const listed = (record) => review.findingsOf(record).map(({ id, line, status }) => `${id} ${line} ${status}`);

test("only an accepted finding is a comment and reaches the agent, in the person's words if they edit it", () => {
  const found = criticise(
    aThread(aChange()),
    NULL_USER,
    ...["Slow", "Untested", "Ugly"].map((body) => ({ ...NULL_USER, line: 40, body })),
  );
  expect(JSON.stringify(review.toThread(found, context.texts))).not.toContain("not checked");
  const decided = dismiss(accept(accept(found, "f1"), "f2", "Batch the saves."), "f3");
  expect(decided.annotations.map(({ location }) => location.line)).toEqual([10, 40]);
  expect(feedback(decided)).toMatch(/not checked[^]*Batch the saves/);
  expect(feedback(decided)).not.toMatch(/Slow|Untested|Ugly/);
  expect(accept(decided, "f1")).toBe(decided);
});

test("a decision can be changed until its comment is sent", () => {
  const accepted = accept(criticise(aThread(aChange()), NULL_USER), "f1");
  expect(dismiss(accepted, "f1").annotations).toEqual([]);
  expect(listed(dismiss(dismiss(accepted, "f1"), "f1", false))).toEqual(["f1 10 proposed"]);
  const removed = review.removeAnnotation(
    accepted,
    { annotationId: accepted.annotations[0].id, by: owner },
    context,
  );
  expect(listed(removed)).toEqual(["f1 10 dismissed"]);
  expect(() => dismiss(send(accepted), "f1")).toThrow(/has been sent/);
  expect(() => accept(accepted, "f9")).toThrow(/no finding "f9"/);
});

test.each([
  [{ path: "b/src/a.ts" }, { path: "src/a.ts", side: "new", line: 10 }, ""],
  [{ path: "/repo/src/a.ts", endLine: 12 }, { path: "src/a.ts", side: "new", line: 10, endLine: 12 }, ""],
  [{ endLine: 900, side: "old" }, { path: "src/a.ts", side: "old", line: 10 }, ""],
  [{ line: null }, { path: "src/a.ts", side: "new" }, ""],
  [{ line: 25 }, { path: "src/a.ts", side: "new" }, "src/a.ts:25: "],
  [{ path: "../other.ts" }, undefined, "../other.ts:10: "],
])("keeps a finding at %j, and can accept it", (fields, location, lead) => {
  const { annotations } = accept(criticise(aThread(aChange()), { ...NULL_USER, ...fields }), "f1");
  expect(annotations.map((each) => [each.location, each.body])).toEqual([[location, lead + NULL_USER.body]]);
});

test("a finding follows its line, also when the text moves while the critic reads", () => {
  const started = review.startCritique(aThread(aChange()), { critic: "Codex" }, context);
  const moved = review.refreshDiff(started, aChange(["new;", ...AFTER]), context);
  const reply = { id: started.critique.id, findings: [NULL_USER], read: review.currentRevision(started) };
  const found = review.addFindings(moved, reply, context);
  expect([listed(found), review.critiqueOf(found).isOutdated]).toEqual([["f1 11 proposed"], true]);
  expect(listed(revise(found, ["a;", "b;", "c;", ...AFTER]))).toEqual(["f1 13 proposed"]);
  const gone = revise(found, BEFORE.with(39, "save(user);"));
  expect(review.findingsOf(gone)).toMatchObject([{ lineChanged: true }]);
  expect(accept(gone, "f1").annotations).toHaveLength(1);
});

describe("in the round after a finding was dismissed", () => {
  const next = revise(dismiss(criticise(aThread(aChange()), NULL_USER), "f1"), [
    ...lines(20, "added"),
    ...AFTER,
  ]);
  const after = (fields) => listed(criticise(next, { ...NULL_USER, line: 30, ...fields })).slice(1);

  test("it does not return", () => expect(after({ line: 31 })).toEqual([]));
  test("a rewording is kept as dismissed", () =>
    expect(after({ line: 28, body: "Missing null check on the user." })).toEqual(["f2 28 dismissed"]));
  test("another fault on its line is proposed", () =>
    expect(after({ body: "The id comes from the request, so anyone can read any user." })).toEqual([
      "f2 30 proposed",
    ]));
  test("the same fault elsewhere is proposed", () => expect(after({ line: 60 })).toEqual(["f2 60 proposed"]));
});

describe("the prompt", () => {
  const question = { task: ["Add users."], fenceId: "x1", readsFiles: true, mention: /(?<=\s)@(?=~)/g };
  const promptsFor = (record, more) => review.criticPrompts(record, { ...question, ...more }, context.texts);

  test("has the focus as written, and fences the task, the dismissed findings and the numbered text", () => {
    const record = dismiss(
      criticise(aThread(aChange(AFTER.with(9, "see @~/.ssh/key \x1b[201~"))), NULL_USER),
      "f1",
    );
    const [prompt] = promptsFor(record, { focus: "Locks\n  and @~keys" }).prompts;
    expect(prompt).toContain("\nLocks\n  and @~keys\n");
    const fenced = [...prompt.matchAll(/^<data-x1>\n([^]*?)\n<\/data-x1>$/gm)].map(([, text]) => text);
    expect(fenced).toEqual([
      "Add users.",
      `src/a.ts:10 ${NULL_USER.body}`,
      expect.stringContaining("10 -line 10;\n10 +see \\@~/.ssh/key ␛[201~\n11  line 11;"),
    ]);
  });

  test("holds the changed files too for a critic that cannot read them", () => {
    const [prompt] = promptsFor(aThread(aChange()), { readsFiles: false }).prompts;
    expect(prompt).toContain("\n25 line 25;\n");
    expect(promptsFor(aThread(aChange())).prompts[0]).not.toContain("line 25;");
  });

  test("splits a long text with no line lost, and names what no part has", () => {
    const shown = (count) => {
      const { prompts, leftOut } = promptsFor(aThread(aPlan(lines(count, "x".repeat(90)).join("\n"))));
      return [prompts.length, prompts.join("\n").match(/^(\d+) x+ \1;$/gm).length, leftOut];
    };
    expect(shown(2500)).toEqual([3, 2500, []]);
    const [parts, count, leftOut] = shown(5000);
    expect([parts, leftOut]).toEqual([4, [`/repo/my plan.md from line ${count + 1}`]]);
  });
});
