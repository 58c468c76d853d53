import { expect, test } from "vitest";
import { Attention } from "./attention.ts";

const aPane = (state, more = {}) => ({ instance: "a", state, inView: false, ...more });

function newsOf(states) {
  const attention = new Attention();
  return states.flatMap((state, at) =>
    attention.observe([aPane(state)], { firstLook: at === 0 }).map(() => state),
  );
}

test.each([
  ["running needs-input needs-input running done done", "needs-input done"],
  ["done unknown done", ""],
  ["running unknown done", "done"],
  ["needs-input unknown needs-input", ""],
  ["unknown done", ""],
  ["unknown needs-input", "needs-input"],
  ["running gone", ""],
])("of the looks %j, the news is %j", (states, news) => {
  expect(newsOf(states.split(" ")).join(" ")).toBe(news);
});

test("a Pane stays seen through a restart and a pager, until its next turn", () => {
  const before = new Attention();
  expect(before.observe([aPane("needs-input", { inView: true })])).toEqual([]);
  const attention = new Attention(before.seen);
  for (const state of ["unknown", "needs-input"]) attention.observe([aPane(state)]);
  expect(attention.isUnseen(aPane("needs-input"))).toBe(false);
  for (const state of ["running", "needs-input"]) attention.observe([aPane(state)]);
  expect(attention.isUnseen(aPane("needs-input"))).toBe(true);
});

test("an agent that has had no turn wants nobody", () => {
  expect(new Attention().isUnseen(aPane("done", { reason: "no-turn-yet" }))).toBe(false);
});

test.each([
  ["turn-ended", 1],
  ["error", 1],
  ["exited", 0],
])("an idle agent that is next seen as %s makes %i news", (reason, count) => {
  const attention = new Attention();
  attention.observe([aPane("done", { reason: "no-turn-yet" })]);
  expect(attention.observe([aPane("done", { reason })])).toHaveLength(count);
});

test.each([
  ["turn-ended", true],
  ["exited", false],
])("a Pane that was seen, and is done anew as %s, is news: %s", (reason, news) => {
  const attention = new Attention();
  attention.observe([aPane("done", { id: "%1", inView: true })]);
  const pane = aPane("done", { id: "%1", reason });
  expect(attention.observe([pane], { renewedIds: ["%1"] })).toEqual(news ? [pane] : []);
  expect(attention.isUnseen(pane)).toBe(news);
});
