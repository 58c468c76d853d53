import { expect, test } from "vitest";
import { findRoom, placeTurn } from "./placement.ts";

const aSlot = (handle, state, more = {}) => ({
  handle,
  state,
  key: "here",
  conversation: undefined,
  lockedConversations: [],
  question: undefined,
  isReady: state === "idle" || state === "spare",
  isWorking: false,
  isAttached: false,
  usedAt: 0,
  ...more,
});
const holder = (state, more = {}) => aSlot("a", state, { conversation: "c", ...more });
const locker = (state, more = {}) => aSlot("a", state, { lockedConversations: ["c"], ...more });
const FRESH = { type: "fresh" };
const RESUME = { type: "resume", id: "c" };
const FORK = { type: "fork", from: "c" };

/** Returns the decision in a few words, such as "reuse a". */
function decide(decider, conversation, slots, claimed = []) {
  const turn = { key: "here", conversation, limits: { max_parallel: 2, max_agents: 3 } };
  const claims = { conversations: new Set(claimed), handles: new Set(claimed) };
  const { type, slot, poll } = decider(turn, slots, claims);
  return [type, slot?.handle, poll && "and poll"].filter(Boolean).join(" ");
}

test.each([
  ["starts a process in an empty pool", [], "start"],
  ["prefers a spare to one that is being reset", [aSlot("a", "resetting"), aSlot("b", "spare")], "reuse b"],
  ["waits for a reset", [aSlot("a", "resetting")], "await a"],
  [
    "does not wait for a person to leave a spare",
    [aSlot("a", "blocked-spare", { isAttached: true })],
    "start",
  ],
  ["leaves a spare that an earlier Turn waits for", [aSlot("a", "resetting")], "start", ["a"]],
  ["leaves the spare of another launch", [aSlot("a", "spare", { key: "there" })], "start"],
  ["leaves a process that holds a conversation", [holder("idle")], "start"],
  ["replaces a spare that is not at its composer", [aSlot("a", "spare", { isReady: false })], "close a"],
  ["is refused by a dialog at start-up", [aSlot("a", "blocked-spare", { question: "Trust?" })], "refuse a"],
  ["queues at the parallel limit", [aSlot("a", "turn"), aSlot("b", "following")], "queue"],
  [
    "does not count a Turn at a dialog",
    [aSlot("a", "turn"), aSlot("b", "following", { question: "?" })],
    "start",
  ],
])("a fresh Turn %s", (_, slots, expected, claimed) => {
  expect(decide(placeTurn, FRESH, slots, claimed)).toBe(expected);
});

test.each([
  ["goes to the process that holds it", [aSlot("b", "spare"), holder("idle")], "reuse a"],
  ["takes no spare", [aSlot("b", "spare")], "start"],
  ["queues behind its running Turn", [holder("turn")], "queue"],
  ["queues behind an earlier Turn in the queue", [holder("idle")], "queue and poll", ["c"]],
  ["queues behind work that a person began", [holder("idle", { isWorking: true })], "queue and poll"],
  ["is refused by its open dialog", [holder("following", { question: "Allow?" })], "refuse a"],
  ["ends its holder if the launch differs", [holder("idle", { key: "there" })], "close a"],
  [
    "keeps a holder that a person is typing in",
    [holder("idle", { isReady: false, isAttached: true })],
    "reuse a",
  ],
  ["ends a resting process that locks it", [locker("spare")], "close a"],
  ["waits for a locking process that is ending", [locker("closing")], "await a"],
  ["queues behind a locking process in a Turn", [locker("turn")], "queue a"],
  ["queues behind a person in a locking process", [locker("idle", { isAttached: true })], "queue a and poll"],
])("a resumed conversation %s", (_, slots, expected, claimed) => {
  expect(decide(placeTurn, RESUME, slots, claimed)).toBe(expected);
});

test("a fork waits for its source's Turn, and then starts a process of its own", () => {
  expect(decide(placeTurn, FORK, [holder("turn")])).toBe("queue");
  expect(decide(placeTurn, FORK, [holder("idle")])).toBe("start");
});

const other = (handle, state, more = {}) => aSlot(handle, state, { key: "there", ...more });
const BUSY = [other("x", "turn"), other("y", "turn")];

test.each([
  ["is there below both limits", [aSlot("a", "idle"), other("b", "idle")], "available"],
  [
    "is made by the longest unused",
    [other("a", "idle", { usedAt: 2 }), other("b", "spare"), BUSY[0]],
    "close b",
  ],
  [
    "is made among the same launch first",
    [other("a", "idle"), aSlot("b", "idle", { usedAt: 9 }), aSlot("c", "turn")],
    "close b",
  ],
  [
    "comes from a process that is ending anyway",
    [other("a", "idle"), other("b", "closing"), BUSY[0]],
    "await b",
  ],
  [
    "is not taken from an earlier Turn",
    [other("a", "idle"), other("b", "closing"), BUSY[0]],
    "close a",
    ["b"],
  ],
  [
    "is there if only dialogs fill the launch",
    [aSlot("a", "following"), aSlot("b", "following")],
    "available",
  ],
  ["may come once a process has settled", [other("a", "settling"), ...BUSY], "await"],
  ["is never taken from a person", [other("a", "idle", { isAttached: true }), ...BUSY], "full"],
  ["is never taken from a working agent", [other("a", "idle", { isWorking: true }), ...BUSY], "full"],
])("room %s", (_, slots, expected, claimed) => {
  expect(decide(findRoom, FRESH, slots, claimed)).toBe(expected);
});
