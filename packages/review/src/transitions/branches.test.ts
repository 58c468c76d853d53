import { describe, expect, test } from "vitest";
import { aPlan, at, aThread, comment, context, send } from "../../test/builders.ts";
import * as review from "../internal.ts";

const whole = (record) => review.toThread(record, context.texts);
const tip = ({ history }) => history.tips[history.branch];
const shown = (record) => {
  const { artifact, workingCopy, annotations, status } = whole(record);
  return [
    status,
    artifact.content,
    workingCopy,
    annotations.map(({ id, location }) => `${id}:${location.line}`),
  ];
};

/** Two rounds, with a comment in each and an edit in the second. */
function aStory() {
  const first = comment(aThread(aPlan("Copy rows\n")), { id: "one", location: at("", 1) });
  const second = review.submitRevision(send(first), { content: "Back up\n\nCopy rows\n" }, context);
  const last = review.cutBlock(
    comment(second, { id: "two", location: at("", 1) }),
    { blockIndex: 0 },
    context,
  );
  return { first, last };
}

test("text and comments follow the path back, and come again with the branch that kept them", () => {
  const { first, last } = aStory();
  const aside = review.createBranch(last, { name: "aside" }, context);
  const back = review.navigate(aside, { entryId: tip(first), summary: "A wrong turn" }, context);
  expect(shown(back)).toEqual(["pending", "Copy rows\n", undefined, ["one:1"]]);
  expect(back.history.entries.at(-1)).toMatchObject({
    type: "branch-summary",
    parentId: tip(first),
    abandoned: { length: 4 },
  });
  expect(shown(review.switchBranch(back, { branch: "main" }, context))).toEqual(shown(last));
  expect(() => review.navigate(back, { entryId: tip(last) }, context)).toThrow(
    /not on the path of branch aside/,
  );
});

test("a revision lands on main, with the comments that the agent was sent from another branch", () => {
  const aside = review.createBranch(aThread(aPlan("Copy rows\n")), { name: "aside" }, context);
  const sent = send(comment(aside, { id: "one", location: at("", 1) }));
  const revised = review.submitRevision(sent, { content: "Back up\nCopy rows\n" }, context);
  expect([revised.history.branch, shown(revised)[3]]).toEqual(["main", ["one:2"]]);
});

test("a fork has the path's revisions, comments and labels, and no verdict or edit", () => {
  const { last } = aStory();
  const fork = whole(review.forkThread(send(review.labelTip(last, { label: "good" }, context)), context));
  expect(fork).toMatchObject({ parentSessionId: last.id, status: "pending", revisions: { length: 2 } });
  expect(fork.history.entries.map(({ type }) => type)).toEqual([
    "revision",
    "comment",
    "revision",
    "comment",
  ]);
  expect([fork.workingCopy, Object.values(fork.history.labels)]).toEqual([undefined, ["good"]]);
});

describe("a Thread from elsewhere", () => {
  const adopt = (thread) => whole(review.adoptThread(thread, undefined, context));

  test("comes back as it was", () => {
    const { first, last } = aStory();
    const back = review.navigate(
      review.createBranch(last, { name: "b" }, context),
      { entryId: tip(first) },
      context,
    );
    for (const record of [last, send(last), back]) expect(adopt(whole(record))).toEqual(whole(record));
  });

  test("gets a straight history if its own does not hold together", () => {
    const thread = whole(send(aStory().last));
    const entries = thread.history.entries.map((entry) => ({ ...entry, parentId: entry.id }));
    const adopted = adopt({ ...thread, history: { ...thread.history, entries } });
    expect(adopted.history.entries.map(({ type }) => type)).toEqual([
      "revision",
      "revision",
      "comment",
      "comment",
      "message",
    ]);
    expect({ ...adopted, history: undefined }).toEqual({ ...thread, history: undefined });
  });

  test("has its comments placed in the text as it is here, and brings back none that was removed", () => {
    const { first, last } = aStory();
    const theirs = comment(first, { id: "three", location: at("", 1) });
    const here = review.removeAnnotation(last, { annotationId: "one", by: { role: "owner" } }, context);
    const merged = review.mergeShared(here, theirs, context);
    expect(shown(merged)[3]).toEqual(["two:1", "three:3"]);
    expect(review.mergeShared(merged, theirs, context)).toBe(merged);
  });
});
