import { expect, test } from "vitest";
import { aLoop, aThreadAt } from "./loop.ts";

test("round two opens when the agent is done, and not while it works", async () => {
  const { cueloop, agent, repo, id, requestChanges, reaches, summary } = await aLoop();
  await requestChanges("@work");
  await reaches({ delivered: true });
  repo.write({ "cache.ts": "return half;\n" });
  await cueloop.text(["panes", "wait", agent.id, "--for", "running"]);
  expect(await summary()).toMatchObject({ revision: 1, status: "resolved" });

  repo.write({ "cache.ts": "return whole;\n" });
  agent.release();
  await reaches({ revision: 2, status: "pending" });
  expect((await cueloop.json(["session", "get", id])).artifact.content).toContain("+return whole;");
});

test("it opens too if the agent finished while the daemon was down", async () => {
  const { cueloop, agent, repo, requestChanges, reaches } = await aLoop();
  await requestChanges("@work");
  await reaches({ delivered: true });
  await cueloop.killDaemon();
  repo.write({ "cache.ts": "return 0;\n" });
  agent.release();
  await agent.shows("Done.");
  await reaches({ revision: 2, status: "pending" });
});

test("a turn that changes nothing is said to, and a later one still opens the round", async () => {
  const { agent, repo, requestChanges, reaches } = await aLoop();
  await requestChanges("Keep undefined");
  await reaches({ revision: 1, aftermath: "unchanged" });
  agent.prompt("@work");
  await agent.shows("esc to interrupt");
  repo.write({ "cache.ts": "return 0;\n" });
  agent.release();
  await reaches({ revision: 2 });
});

test("work that the agent commits is still its next revision", async () => {
  const { cueloop, agent, repo, id, requestChanges, reaches } = await aLoop();
  await requestChanges("@work");
  await reaches({ delivered: true });
  repo.sh("echo 'return 0;' >cache.ts; commit");
  agent.release();
  await reaches({ revision: 2 });
  await cueloop.text(["session", "refresh-diff", id]);
  expect((await cueloop.json(["session", "get", id])).artifact.content).toContain(
    "-return undefined;\n+return 0;",
  );
});

test("an agent that takes all its work back leaves no empty round", async () => {
  const { agent, repo, requestChanges, reaches } = await aLoop();
  await requestChanges("@work");
  await reaches({ delivered: true });
  repo.sh("git checkout .");
  agent.release();
  await reaches({ revision: 1, aftermath: "empty" });
});

test("a plan's file is read again, even if its agent then exits", async () => {
  const { radar, cueloop, agent, repo } = await aLoop();
  repo.write({ "plan.md": "# Plan\n" });
  const id = await cueloop.text(["plan", "plan.md", "--no-tui", "--pane", agent.id], { cwd: repo.dir });
  const { requestChanges, reaches } = aThreadAt(radar, id);
  await requestChanges("@work @exit 0");
  await reaches({ delivered: true });
  repo.write({ "plan.md": "# Better plan\n" });
  agent.release();
  await reaches({ revision: 2, status: "pending" });
  expect((await cueloop.json(["session", "get", id])).artifact.content).toBe("# Better plan\n");
});
