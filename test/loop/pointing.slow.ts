/** A review that the person opened can be pointed at an agent that is not in tmux. */
import { expect, test } from "vitest";
import { aWrappedAgent } from "../wrap/wrapped-agent.ts";

async function aVerdictWithNoAgent() {
  const wrapped = await aWrappedAgent();
  const { cueloop, repo } = wrapped;
  repo.write({ "cache.ts": "return null;\n" });
  const review = await cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });
  const verdict = ["--outcome", "changes_requested", "--summary", "Keep undefined"];
  await cueloop.text(["session", "send-message", review, ...verdict]);
  const arrives = () =>
    expect.poll(() => wrapped.fake.recorded("prompt")).toEqual([expect.stringContaining("Keep undefined")]);
  return { ...wrapped, review, arrives };
}

test("the review's screen points it at a wrapped agent", async () => {
  const { cueloop, id, review, arrives } = await aVerdictWithNoAgent();
  await cueloop.text(["agents", "rename", id, "billing"]);
  const screen = cueloop.terminal([review]);
  await screen.shows("no agent has it yet");
  screen.press("a");
  await screen.shows("Claude Code (billing) in");
  screen.press("j", "Enter");
  await screen.shows("(now)");
  await arrives();
});

test("a script points it at a wrapped agent, and not at one that has left", async () => {
  const { cueloop, terminal, review, reaches, arrives } = await aVerdictWithNoAgent();
  const point = (agent: string) => cueloop.run(["session", "bind-pane", review, agent]);
  expect(await point("nobody")).toMatchObject({ code: 1, stderr: expect.stringContaining("cueloop agents") });
  expect(await point("claude")).toMatchObject({ code: 0 });
  await arrives();

  terminal.pty.kill("SIGKILL");
  await reaches({ reason: "exited" });
  expect(await point("claude")).toMatchObject({ code: 1, stderr: expect.stringContaining("has gone") });
});
