import fs from "node:fs";
import { aTmuxServer, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aStandIn } from "../loop/stand-in.ts";
import { aCueloop } from "../support/cueloop.ts";
import { aHome } from "./home.ts";

async function aHookedAgent(name, file) {
  const { cueloop, read } = aHome({}, { PATH: "/usr/bin:/bin" });
  await cueloop.text(["setup", name]);
  const agent = await aStandIn(name, cueloop.env);
  const report = `${cueloop.paths.home}/agents/${agent.child.pid}.json`;
  const commandOf = (event) => JSON.parse(read(file)).hooks[event][0].hooks[0].command;
  return {
    cueloop,
    agent,
    commandOf,
    reported: () => (fs.existsSync(report) ? JSON.parse(fs.readFileSync(report, "utf8")) : {}),
    fire: (event, input = JSON.stringify({ hook_event_name: event, session_id: "one" })) =>
      agent.run(["sh", "-c", commandOf(event)], { input }),
  };
}

test.for([
  ["claude", ".claude/settings.json", "UserPromptSubmit", "Stop"],
  ["codex", ".codex/hooks.json", "UserPromptSubmit", "Interrupt"],
  ["gemini", ".gemini/settings.json", "BeforeAgent", "AfterAgent"],
])("%s's hooks note its turns, print nothing and start no daemon", async ([name, file, start, end]) => {
  const { cueloop, fire, reported } = await aHookedAgent(name, file);
  expect(await fire(start)).toBe("");
  await expect.poll(reported).toMatchObject({ state: "running", sessionId: "one" });
  expect(await fire(end)).toBe("");
  await expect.poll(reported).toMatchObject({ state: "done" });
  expect(fs.readdirSync(cueloop.paths.home)).toEqual(["agents", "setup-folders.json"]);
});

test("a hook that the agent waits for returns though cueloop hangs, or has been uninstalled", async () => {
  const { cueloop, agent, commandOf } = await aHookedAgent("gemini", ".gemini/settings.json");
  const gate = `${tempDir()}/gate`;
  await agent.run(["mkfifo", gate]);
  for (const program of [`sh -c 'cat ${gate}'`, "/no/such/cueloop"]) {
    const command = commandOf("AfterAgent").replace(cueloop.argv.join(" "), program);
    expect(await agent.run(["sh", "-c", command], { input: "{}" })).toBe("");
  }
  await fs.promises.writeFile(gate, "");
});

test("what a hook reports is the radar's own signal, and gives a state where the screen has none", async () => {
  const cueloop = aCueloop();
  const tmux = aTmuxServer(cueloop.env);
  const gemini = `${tempDir()}/gemini`;
  const hook = `${cueloop.argv.join(" ")} hook gemini`;
  fs.writeFileSync(
    gemini,
    `#!/bin/sh\necho ready\nwhile read -r line; do echo "$line" | ${hook}; echo noted; done\n`,
    { mode: 0o755 },
  );
  const pane = tmux.open([gemini]);
  await pane.shows("ready");
  const explain = () => cueloop.json(["panes", "explain", pane.id, "-S", tmux.socket, "--json"]);
  expect(await explain()).toMatchObject({ state: "unknown" });
  pane.type('{"hook_event_name":"BeforeAgent"}\r');
  await expect.poll(explain).toMatchObject({ state: "running", rule: "signal:hook" });
  pane.type('{"hook_event_name":"Notification","notification_type":"ToolPermission"}\r');
  await expect
    .poll(explain)
    .toMatchObject({ state: "needs-input", reason: "permission", rule: "signal:hook" });
});
