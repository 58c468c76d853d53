import { findProfile, mergeProfiles } from "@cueloop/agents";
import { expect, test } from "vitest";
import { TurnTracker } from "./turn-tracker.ts";

const claude = findProfile("claude-code");
const robo = (table) => mergeProfiles({ robo: table }).profiles.find(({ kind }) => kind === "robo");
const described = {
  screen: { composers: [{ top: "^─{3}", bottom: "^─{3}" }] },
  rules: [{ name: "working", zone: "footer", match: "stop", state: "running" }],
};

const RUNNING = { state: "running", rule: "footer:working" };
const rest = (text, more = {}) => ({
  state: "done",
  reason: "turn-ended",
  rule: "composer:at-rest",
  output: text.split("|"),
  ...more,
});

const BEHIND = rest("ask|one|more", { fromSignal: true });

/** Each screen stands for two looks, a second apart. */
function missedIn(screens, profile = claude) {
  const turns = new TurnTracker(profile);
  const looks = screens.flatMap((screen) => [screen, screen]);
  looks.forEach((look, at) => turns.see(typeof look === "string" ? rest(look) : look, at * 1000));
  return turns.missed;
}

test.each([
  ["a prompt and a reply", 1, ["ask|one", "ask|one|more|two"]],
  ["the same turn again", 1, ["banner|ask|one", "banner|ask|one|again|one"]],
  ["a turn that scrolls the screen", 1, ["ask|a long reply", "reply|more|two"]],
  ["two turns", 2, ["ask|one", "ask|one|more|two", "more|two|last|three"]],
  ["a turn that was seen to run", 0, ["ask|one", RUNNING, "ask|one|more|two"]],
  ["notices", 0, ["ask|one", "ask|one|recap", "ask|one|recap|update"]],
  ["a resize", 0, ["ask|a long reply", "first|zero|ask|a lo\nng\nreply"]],
  ["scrolling up and down", 0, ["c|d|e", "a|b|c", "c|d|e"]],
  ["a screen behind its signal", 0, [RUNNING, rest("ask", { fromSignal: true }), "ask|one|two"]],
  ["a turn that its signal had ended when a look caught it", 1, ["ask|one", BEHIND, "ask|one|more|two"]],
  ["a first turn, which its reason tells", 0, [rest("hello", { reason: "no-turn-yet" }), "hello|ask|one"]],
])("%s: %i missed", (_, count, screens) => {
  expect(missedIn(screens)).toBe(count);
});

test("a long prompt that shows before its spinner ends no turn", () => {
  const turns = new TurnTracker(claude);
  turns.see(rest("ask|one"), 0);
  for (const now of [1000, 1100]) turns.see(rest("ask|one|first|second"), now);
  turns.see(RUNNING, 1200);
  expect(turns.missed).toBe(0);
});

test("growing output is no turn where a Profile cannot tell work from rest", () => {
  const screens = ["ask|one", "ask|one|more|two"];
  expect([robo({}), robo(described)].map((profile) => missedIn(screens, profile))).toEqual([0, 1]);
});

test.each([
  ["with no rule for an earlier turn", "turn-ended", robo(described)],
  ["with such a rule", "no-turn-yet", claude],
])("after running, an agent %s is %s", (_, reason, profile) => {
  const turns = new TurnTracker(profile);
  const idle = rest("hello", { reason: "no-turn-yet" });
  const reasons = [idle, RUNNING, idle].map((reading) => turns.see(reading, 0).reason);
  expect(reasons).toEqual(["no-turn-yet", undefined, reason]);
});
