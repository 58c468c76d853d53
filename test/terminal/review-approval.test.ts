/** Approval by accident, through a real terminal. `packages/tui/src/approval.test.ts` covers every state. */
import { aTmuxServer } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aDocument, anEditor, KEY } from "./review-screen.ts";

const PLAN = "# Plan\n\nUse Redis.\n\n## Docs\n\nWrite them.\n";

async function anOpenPlan(env = {}) {
  const cueloop = aCueloop({ env });
  const id = await cueloop.text(["plan", "-", "--no-tui"], { input: PLAN });
  const pane = aTmuxServer(cueloop.env).open([...cueloop.argv, id]);
  await pane.shows("Use Redis.");
  return { pane, thread: () => cueloop.json(["session", "get", id]) };
}

test("prose and pastes approve nothing, and Tab and then Enter does", async () => {
  const { pane, thread } = await anOpenPlan();
  pane.paste("s\t\n");
  pane.type("odocs\r");
  await pane.shows(/›.*Docs/);
  pane.type("his\r");
  await pane.shows(/nothing chosen[^]*Summary: +│[^]*Nothing was sent/);
  pane.press("Tab");
  await pane.shows("typing clears the choice");
  pane.type("and the tests\r");
  await pane.shows(/nothing chosen[^]*and the tests[^]*Nothing was sent/);
  pane.paste(" too\t");
  pane.press("Enter");
  await pane.shows(/nothing chosen[^]*tests too[^]*Nothing was sent/);
  expect(await thread()).toMatchObject({ status: "pending" });

  pane.press("Tab", "Enter");
  await pane.shows("approved · stored");
});

test("keys that the editor left unread approve nothing", async () => {
  // It takes one byte, and exits with the rest still waiting in the terminal.
  const EDITOR = anEditor("stty raw -echo; echo editing; dd bs=1 count=1 >/dev/null 2>&1");
  const { pane, thread } = await anOpenPlan({ EDITOR });
  pane.press("s", "Tab", "C-g");
  await pane.shows("editing");
  pane.type("q\r\t\r");
  await pane.shows(/nothing chosen[^]*Nothing was sent/);
  expect(await thread()).toMatchObject({ status: "pending" });
  pane.press("Tab", "Enter");
  await pane.shows("approved · stored");
});

test("an approval that could not be sent has to be chosen again", async () => {
  const plan = await aDocument(PLAN);
  const screen = await plan.open();
  await plan.daemon.stop();
  await screen.shows("daemon lost");
  screen.type(`s${KEY.tab}\r`);
  await screen.shows(/nothing chosen[^]*│ .*daemon.*\n/i);
  await plan.daemon.start();
  await screen.hides("daemon lost");
  screen.type("\r");
  await screen.shows("Nothing was sent");
});
