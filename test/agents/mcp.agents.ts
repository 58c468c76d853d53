import { aLab, aTmuxServer } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

test("Claude Code opens a review with a tool, and its wait gives the model the feedback", async () => {
  const [lab, cueloop, tmux] = [await aLab(), aCueloop(), aTmuxServer()];
  const person = await cueloop.connect();
  const [command, ...args] = [...cueloop.argv, "mcp"];
  const config = JSON.stringify({ mcpServers: { cueloop: { command, args } } });
  const pane = lab.start(tmux, "claude-code", {
    args: ["--mcp-config", config, "--allowedTools", "mcp__cueloop"],
    env: { CUELOOP_HOME: cueloop.paths.home },
  });
  await pane.shows("manual mode on");
  const use = (tool, input) => pane.prompt(`Go @tool mcp__cueloop__${tool} ${JSON.stringify(input)}`);
  const threads = () => person.call("session.list", { view: "summary" });

  await use("open_review", { type: "plan", content: "# Greet" });
  await expect.poll(lab.toolResults).toEqual([expect.stringContaining("now open in tmux")]);
  const [{ id, agent }] = await threads();
  expect(agent).toMatchObject({ kind: "claude-code", pane: { id: pane.id } });

  await pane.shows(/done \d/);
  await use("wait_for_verdict", { id });
  await expect.poll(threads).toMatchObject([{ awaited: true }]);
  await person.call("session.sendMessage", { id, outcome: "changes_requested", summary: "Greet whom?" });
  await expect.poll(() => lab.toolResults()[1]).toContain("Greet whom?");
  await expect.poll(threads).toMatchObject([{ delivered: true }]);
  expect(lab.prompts()).toHaveLength(2);
});
