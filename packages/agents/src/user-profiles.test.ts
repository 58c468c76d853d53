import { recordedScreen } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { builtInProfiles, mergeProfiles, readAgent } from "./index.ts";
import { profileFault } from "./user-profiles.ts";

const rule = (fields) => ({
  rules: [{ name: "x", zone: "footer", match: "x", state: "running", ...fields }],
});

test("a new kind needs no more than its name", () => {
  const { profiles, warnings } = mergeProfiles({ robo: {} });
  const read = (screen) => readAgent({ argv: ["node", "/usr/bin/robo"], screen }, { profiles });
  expect(warnings).toEqual([]);
  expect(read("Hello\n──────────\n> \n──────────")).toMatchObject({ agent: "robo", state: "done" });
  expect(read("Delete it?\n❯ 1. Yes\n  2. No").state).toBe("needs-input");
  expect(read("Hello").state).toBe("unknown");
});

test("an override keeps the keys that it does not name", () => {
  const { profiles } = mergeProfiles({ codex: { identity: { commands: ["cx"] } } });
  const recorded = { ...recordedScreen("codex-streaming-80"), command: "cx", argv: ["cx"] };
  expect(readAgent(recorded, { profiles })).toMatchObject({ recognisedBy: "process", state: "running" });
  expect(profiles.find(({ kind }) => kind === "codex").identity.paths).toEqual(["@openai/codex"]);
});

test("a user's rule goes first, and replaces a built-in one of its name", () => {
  const rules = [{ name: "spinner", zone: "footer", match: ".", state: "unknown" }];
  const { profiles } = mergeProfiles({ pi: { rules } });
  expect(readAgent(recordedScreen("pi-short-reply-80"), { profiles }).rule).toBe("footer:spinner");
  const kept = profiles.find(({ kind }) => kind === "pi").rules.map(({ name }) => name);
  expect(kept.filter((name) => name === "spinner")).toHaveLength(1);
  expect(kept).toContain("error");
});

test("no rule can call a screen with no composer done", () => {
  const { profiles } = mergeProfiles({ codex: rule({ zone: "screen", match: ".", state: "done" }) });
  expect(readAgent(recordedScreen("codex-trust-80"), { profiles }).state).toBe("needs-input");
});

test.for([
  ["agents.codex: Expected a table", "codex"],
  ["agents.codex.lable: There is no such key", { lable: "X" }],
  ["agents.codex.identity.commands: Invalid type", { identity: { commands: "cx" } }],
  ["agents.codex.rules.0.state: It is missing", { rules: [{ name: "x", zone: "tail", match: "x" }] }],
  ["agents.codex.rules.0.reason: Expected a reason that belongs", rule({ reason: "trust" })],
  ["agents.codex.rules.0.match: Invalid regular expression", rule({ match: "(" })],
  ["agents.codex.rules.0.match: A repeated group", rule({ match: "(a+)+$" })],
  ["agents.codex.rules.0.unless: So many repeats", rule({ unless: "a*a*a*a*b" })],
  ["agents.codex.screen.composers.0: Nothing marks it", { screen: { composers: [{}] } }],
])("a broken override leaves the built-in Profile: %s", ([warning, codex]) => {
  expect(mergeProfiles({ codex })).toEqual({
    profiles: builtInProfiles,
    warnings: [expect.stringContaining(warning)],
  });
});

test("a bad entry of a list costs no other entry, and not the Profile", () => {
  const rules = [...rule({ name: "good" }).rules, ...rule({ match: "(" }).rules];
  const { profiles, warnings } = mergeProfiles({ robo: { rules, identity: { commands: [3, "röbo"] } } });
  expect(profiles[0]).toMatchObject({
    kind: "robo",
    rules: [{ name: "good" }],
    identity: { commands: ["röbo"] },
  });
  expect(warnings).toEqual([
    expect.stringMatching(/^agents.robo.rules.1.match: .* this entry is skipped/),
    expect.stringMatching(/^agents.robo.identity.commands.0: .* this entry is skipped/),
  ]);
});

test("a broken Profile does not take a good one with it, nor put control codes in its warning", () => {
  const { profiles, warnings } = mergeProfiles({ "bad\x1b[2J": {}, good: {} });
  expect(profiles.map(({ kind }) => kind)).toEqual(["good", ...builtInProfiles.map(({ kind }) => kind)]);
  expect(warnings).toEqual([expect.stringContaining("this profile is skipped")]);
  expect(warnings[0]).not.toContain("\x1b");
});

test("`agents` that is no table is reported", () => {
  expect(mergeProfiles([{}]).warnings).toEqual([expect.stringContaining("[agents.KIND]")]);
});

test.for(builtInProfiles)("$kind passes the checks that a user's Profile must", (profile) => {
  expect(profileFault(profile)).toBeUndefined();
});
