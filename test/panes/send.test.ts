import fs from "node:fs";
import { expect, test } from "vitest";
import { aLoop } from "../loop/loop.ts";
import { aRadar } from "./radar.ts";

test("the path of an image between two lines arrives as text, in its place", async () => {
  const { cueloop, agent } = aRadar();
  const pane = await agent();
  fs.writeFileSync(`${cueloop.dir}/shot.png`, "");
  const text = `Look at this:\n${cueloop.dir}/shot.png\nIt is too wide.`;
  await cueloop.text(["panes", "send", pane.id, text]);
  expect(pane.recorded("prompt")).toEqual([text]);
});

test("feedback and a prompt are sent with the key that the user has bound", async () => {
  const { radar, cueloop, agent, requestChanges, reaches } = await aLoop();
  const bindings = { enter: "chat:newline", "meta+enter": "chat:submit" };
  fs.mkdirSync(`${cueloop.dir}/.claude`, { recursive: true });
  const file = `${cueloop.dir}/.claude/keybindings.json`;
  fs.writeFileSync(file, JSON.stringify({ bindings: [{ context: "Chat", bindings }] }));
  fs.utimesSync(file, 1, 1);
  await cueloop.text(["panes", "send", agent.id, "Go on"]);
  await radar.reaches(agent, "done");
  // Just after an edit, Enter is tried first.
  fs.utimesSync(file, new Date(), new Date());
  await requestChanges("Keep undefined");
  await reaches({ delivered: true });
  expect(agent.recorded("prompt")).toEqual(["Go on", expect.stringContaining("Keep undefined")]);
});
