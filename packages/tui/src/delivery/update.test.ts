import fc from "fast-check";
import { expect, test } from "vitest";
import { update } from "./update.ts";

const agent = { kind: "codex", label: "Codex" };
const WAITING = {
  size: { cols: 80, rows: 24 },
  thread: { message: { outcome: "changes_requested" }, delivered: false, hold: { reason: "busy" }, agent },
  agents: [{ id: "%1", key: "one", name: "Codex", kind: "Codex", workspace: "shop" }],
};

function effectsOf(keys) {
  let state = WAITING;
  return keys.flatMap((key) => {
    const step = update(state, { type: "key", key, text: key.length === 1 ? key : undefined });
    state = step.state;
    return step.effect ?? [];
  });
}

test("no words and Enter drop feedback, repeat it or move it", () => {
  const keys = fc.array(fc.constantFrom("a", "m", "r", "j", "k", "/", "c", " ", "enter"), { size: "medium" });
  fc.assert(
    fc.property(keys, (typed) => {
      expect(effectsOf(typed)).toEqual([]);
    }),
    { seed: 13, numRuns: 1000 },
  );
});

test("Tab confirms each of those", () => {
  expect(effectsOf(["m", "tab", "r", "tab", "j", "enter", "tab"])).toEqual([
    "acknowledge",
    "resend",
    "point",
  ]);
});
