import { builtInProfiles } from "@cueloop/agents";
import { expect, test } from "vitest";
import { drivenProfile } from "./launch.ts";
import { promptFormOf } from "./prompt-form.ts";

const form = (agent, text, slash = false) => promptFormOf(text, drivenProfile(agent, builtInProfiles), slash);

test.each([
  ["claude", "hello", "paste", "hello"],
  ["claude", "1\n2\n3\n4", "editor", "1\n2\n3\n4"],
  ["claude", "see shot.png", "editor", "see shot.png"],
  ["pi", " !ls", "swap", " !ls"],
  ["pi", "exit", "swap", "exit"],
  ["codex", "!ls", "paste", " !ls"],
  ["codex", "\u200b!ls", "paste", " \u200b!ls"],
  ["codex", "ask @name", "paste", "ask @name "],
  ["gemini", "a\x1b[201~\r!ls", "paste", "a␛[201~\n!ls"],
])("%s is given %j by %s", (agent, source, route, text) => {
  expect(form(agent, source)).toMatchObject({ route, text });
});

test.each([
  ["claude", " \n\u200b", /empty/],
  ["claude", "exit", /order to exit/],
  ["codex", "  /model", /slash command/],
])("%s is not given %j", (agent, source, message) => {
  expect(() => form(agent, source)).toThrow(message);
});

test("a slash command ends in what closes the agent's picker", () => {
  expect([form("claude", "/compact", true).text, form("gemini", "/stats", true).text]).toEqual([
    "/compact ",
    "/stats\n",
  ]);
});
