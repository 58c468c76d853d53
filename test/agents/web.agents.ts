import { askToCreate } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aBrowser } from "../support/browser.ts";
import { tapTwice } from "../web/inbox.ts";
import { aWatchedAgent } from "./watched-agent.ts";

test("a phone prompts Claude Code, allows its command after a restart of the daemon, and is then revoked", async () => {
  const { cueloop, becomes, made } = await aWatchedAgent("claude-code");
  await becomes({ state: "done" });
  const { page, shows, screenshot, expectAccessible } = await aBrowser({ cueloop, size: "phone" });
  const prompt = page.getByRole("textbox", { name: "Prompt" });
  await page.getByRole("navigation").getByRole("link").click();
  await page.getByRole("region", { name: "The agent's screen" }).locator(".tone-faint").first().waitFor();
  await screenshot("real-idle");
  await prompt.fill(`Go ${askToCreate("made")}`);
  await page.getByRole("button", { name: "Send" }).click();
  const asked = await page.getByRole("region", { name: "What is asked" }).elementHandle();
  await screenshot("real-dialog");
  await expectAccessible();

  await cueloop.text(["daemon", "restart"]);
  await shows("The daemon was restarted.");
  await asked.waitForElementState("hidden");
  await screenshot("real-restarted");
  await tapTwice(page.getByRole("button", { name: "Yes", exact: true }).or(page.locator(".armed")));
  await expect.poll(() => made("made")).toBe(true);
  await shows(/^done$/);
  await prompt.fill("Now add a test.");
  await screenshot("real-done");

  await cueloop.text(["web", "revoke", "all"]);
  await shows("pairing was revoked");
  expect(await page.getByRole("textbox", { name: "Draft 1" }).inputValue()).toBe("Now add a test.");
});
