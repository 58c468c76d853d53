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
])("%s's hooks print nothing, start no daemon, and are heard by one that starts later", async (row) => {
  const [name, file, start, end] = row;
  const { cueloop, fire, reported } = await aHookedAgent(name, file);
  const hooks = `${cueloop.paths.home}/hooks`;
  for (const event of [start, end, start, end]) expect(await fire(event)).toBe("");
  expect(fs.readdirSync(cueloop.paths.home)).toEqual(["hooks", "setup-folders.json"]);
  expect(fs.readdirSync(hooks).map((left) => fs.statSync(`${hooks}/${left}`).mode & 0o777)).toEqual([
    0o600, 0o600,
  ]);

  await cueloop.connect();
  expect(reported()).toMatchObject({ state: "done", sessionId: "one" });
  expect(reported().env?.HOME).toBe(name === "codex" ? cueloop.env.HOME : undefined);
  await fire(start);
  await expect.poll(reported).toMatchObject({ state: "running" });
  await expect.poll(() => fs.readdirSync(hooks)).toEqual([]);
});

test("hooks are still heard after bad input, and after their folder was removed", async () => {
  const { cueloop, fire, reported } = await aHookedAgent("gemini", ".gemini/settings.json");
  await cueloop.connect();
  await fire("AfterAgent", "not JSON");
  await expect.poll(() => cueloop.text(["daemon", "logs"])).toContain("cannot take what a hook left");
  fs.rmSync(`${cueloop.paths.home}/hooks`, { recursive: true });
  await fire("BeforeAgent");
  await expect.poll(reported).toMatchObject({ state: "running" });
  await fire("AfterAgent");
  await expect.poll(reported).toMatchObject({ state: "done" });
});

test("a hook runs no cueloop, and succeeds in silence where it cannot write", async () => {
  const { cueloop, agent, commandOf } = await aHookedAgent("gemini", ".gemini/settings.json");
  expect(commandOf("AfterAgent")).not.toContain(cueloop.argv.at(-1));
  const command = [
    "env",
    "CUELOOP_HOME=/dev/null/home",
    "sh",
    "-c",
    `(${commandOf("AfterAgent")}) 2>&1; echo $?`,
  ];
  expect((await agent.run(command, { input: "{}" })).trim()).toBe("0");
});

test("setup replaces the hooks that a release installed, which still work until then", async () => {
  const { cueloop, at, read } = aHome({}, { PATH: "/usr/bin:/bin" });
  const command = `exec sh -c 'exec 3<&0; "$@" --parent $PPID <&3 >/dev/null 2>&1 & exit 0' sh ${cueloop.argv.join(" ")} hook codex`;
  const agent = await aStandIn("codex", cueloop.env);
  await agent.run(["sh", "-c", command], { input: '{"hook_event_name":"Stop"}' });
  await expect.poll(() => fs.existsSync(`${cueloop.paths.home}/agents/${agent.child.pid}.json`)).toBe(true);

  fs.mkdirSync(at(".codex"), { recursive: true });
  const hooks = { Stop: [{ hooks: [{ type: "command", command }] }] };
  fs.writeFileSync(at(".codex/hooks.json"), JSON.stringify({ hooks }));
  await cueloop.text(["setup", "codex"]);
  expect(JSON.parse(read(".codex/hooks.json")).hooks.Stop).toEqual([
    { hooks: [{ type: "command", command: expect.stringContaining("$PPID.Stop") }] },
  ]);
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
