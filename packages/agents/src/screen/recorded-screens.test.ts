import { recordedScreens } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";
import { readAgent } from "../index.ts";

const withoutColour = (screen) => screen.replace(/\x1b\[[\d;:]*m|\x1b\]8;[^\x1b]*\x1b\\/g, "");

/** Scrolled back in mid-turn, Codex shows no sign of the turn. */
const ONLY_THE_TITLE_TELLS = ["codex-scrolled-streaming-120x36"];

describe.each(recordedScreens())("$name", (recorded) => {
  const { agent, reason, draft } = recorded;
  const state = recorded.state === "idle" ? "done" : recorded.state;

  test("is read as labelled", () => {
    expect(readAgent(recorded)).toMatchObject({
      agent,
      state,
      ...(reason && { reason }),
      ...(recorded.state === "idle" && { reason: "no-turn-yet" }),
      ...(state === "needs-input" && { composer: { type: "absent" } }),
      ...(draft !== undefined && { composer: draft ? { type: "draft", text: draft } : { type: "empty" } }),
    });
  });

  test("is read the same with no title and no colour", () => {
    const screen = withoutColour(recorded.screen);
    const title = ONLY_THE_TITLE_TELLS.includes(recorded.name) ? recorded.title : "";
    expect(readAgent({ ...recorded, title, screen })).toMatchObject({ agent, state });
  });

  test("is read the same behind ssh", () => {
    expect(readAgent({ ...recorded, command: "ssh", argv: ["ssh", "box"] })).toMatchObject({ agent, state });
  });
});

test.for(["●", "⏺"])("Claude Code's failed turn is an error with the bullet %s too", (bullet) => {
  const recorded = recordedScreens().find(({ name }) => name === "claude-code-api-error-120");
  const screen = recorded.screen.replace("∷ API Error", `${bullet} API Error`);
  expect(screen).not.toBe(recorded.screen);
  expect(readAgent({ ...recorded, screen })).toMatchObject({ state: "done", reason: "error" });
});

const dialogs = recordedScreens().filter(({ state }) => state === "needs-input");

test.for(dialogs)("$name stays a dialog against a fresh idle signal, and at an unknown size", (recorded) => {
  const evidence = { ...recorded, cols: undefined, rows: undefined };
  const reading = readAgent(evidence, { signal: { state: "done", at: 1 }, now: 1 });
  expect(reading).toMatchObject({ state: "needs-input", composer: { type: "absent" } });
});
