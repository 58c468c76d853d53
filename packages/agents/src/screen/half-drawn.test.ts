import { expect, test } from "vitest";
import { readAgent } from "../read-agent.ts";

test("Gemini CLI at work under a tool's box is no dialog, though its composer is not drawn yet", () => {
  const screen = [
    " > run it",
    "▀".repeat(60),
    `╭${"─".repeat(58)}╮`,
    `│ ⊶  Shell echo hi${" ".repeat(41)}│`,
    `╰${"─".repeat(58)}╯`,
    " ⠋ Thinking... (esc to cancel, 0s)           ? for shortcuts",
  ].join("\n");
  expect(readAgent({ screen, argv: ["gemini"] })).toMatchObject({ state: "running" });
});
