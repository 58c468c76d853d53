import { findProfile, readAgent } from "@cueloop/agents";
import { recordedScreens } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { StateReader } from "./state-reader.ts";

const SCREENS = recordedScreens().filter(
  (one) => readAgent(one).agent === "claude-code" && one.reason !== "exited",
);

function aReader({ screen, title = "" }, status) {
  const reader = new StateReader(findProfile("claude-code"), () => screen);
  reader.onTitle(title);
  if (status) reader.onStatus({ state: status });
  return reader;
}

test.each([
  [undefined, undefined],
  ["working", { state: "running", at: 0 }],
  ["idle", { state: "done", at: 0 }],
])("a still agent whose status is %s has the state that its Pane would have", (status, signal) => {
  const states = SCREENS.map((one) => aReader(one, status).state(Infinity));
  expect(states).toEqual(SCREENS.map((one) => readAgent(one, { signal, now: 0 }).state));
  expect(states).toContain("needs-input");
});

test("a dialog on the screen does not count while the agent says that it works, and is drawing", () => {
  const reader = aReader(
    SCREENS.find(({ state }) => state === "needs-input"),
    "working",
  );
  expect([reader.state(2999), reader.state(3000)]).toEqual(["running", "needs-input"]);
});
