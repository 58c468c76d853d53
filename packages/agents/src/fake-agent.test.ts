import fs from "node:fs";
import { aFakeAgent, aTmuxServer, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { findProfile, parseSignal, readAgent, signalPath } from "./index.ts";

const claude = findProfile("claude-code");

test("follows the fake agent through a draft, work, a dialog and its reply, by screen and by signal", async () => {
  const home = tempDir();
  const fake = aFakeAgent({ home });
  const pane = aTmuxServer().open([fake.command], { cols: 40 });
  const look = () =>
    readAgent({ command: pane.format("#{pane_current_command}"), screen: pane.screen({ colour: true }) });
  await expect
    .poll(look)
    .toMatchObject({ recognisedBy: "process", reason: "no-turn-yet", composer: { type: "empty" } });
  const pid = Number(fake.recorded("started")[0]);
  const signal = () => parseSignal(claude, fs.readFileSync(signalPath(claude, { pid, home }), "utf8"), pid);

  pane.paste("@work\n@shell make @say All built.");
  await expect
    .poll(look)
    .toMatchObject({ composer: { type: "draft", text: "@work\n@shell make @say All built." } });
  pane.press("Enter");
  await expect.poll(look).toMatchObject({ state: "running" });
  expect(signal()).toMatchObject({ state: "running" });

  fake.release();
  await expect.poll(look).toMatchObject({ reason: "permission", excerpt: "Do you want to proceed?" });
  expect(signal()).toMatchObject({ state: "needs-input", reason: "permission" });

  pane.paste("this text is lost");
  pane.press("Enter");
  await expect.poll(look).toMatchObject({ state: "done", reason: "turn-ended", excerpt: "All built." });
  expect(fake.recorded("approved")).toEqual(["make"]);
  expect(fake.recorded("prompt")).toEqual(["@work\n@shell make @say All built."]);
});
