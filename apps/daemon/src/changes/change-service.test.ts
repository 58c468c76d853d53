import fs from "node:fs";
import { aRepo, tempDir } from "@cueloop/testkit";
import { CueloopError } from "@cueloop/schema";
import { expect, onTestFinished, test, vi } from "vitest";
import { AgentRegistry } from "../agents/registry.ts";
import { listAgentTurns, readAgentChanges } from "./agent-changes.ts";
import { ChangeService } from "./change-service.ts";

/** A file's time can be a tick of the kernel's clock behind, so events that must be told apart are a little apart. */
const tick = () => new Promise((resolve) => setTimeout(resolve, 15));

/** One agent that keeps no record, on a host whose states the test sets. */
function aService({ repo = aRepo({ f: "one\ntwo\nthree\n" }), settings = "", cwd = repo.dir } = {}) {
  const home = tempDir();
  const configure = (toml) => fs.writeFileSync(`${home}/config.toml`, `[snapshots]\n${toml}`);
  configure(settings);
  vi.stubEnv("CUELOOP_CONFIG", `${home}/config.toml`);
  onTestFinished(() => void vi.unstubAllEnvs());
  let agent = { id: "robot-1", kind: "robo", name: "robo", cwd, state: "done", reason: "no-turn-yet" };
  const logged = [];
  const timers = [];
  let current;

  function start() {
    current?.changes.close();
    let announce;
    const list = () => (agent ? [agent] : []);
    const agents = new AgentRegistry({
      robot: (onChange) => ((announce = onChange), { list, send: async () => ({ type: "sent" }) }),
    });
    const getAgent = async () => agent ?? Promise.reject(new CueloopError("not_found", "No agent."));
    const clock = { now: () => 0, after: (_, action) => (timers.push(action), () => {}) };
    current = {
      agents,
      announce,
      changes: new ChangeService({ agents, getAgent, home, clock, log: (line) => logged.push(line) }),
    };
    announce();
    return find();
  }
  onTestFinished(() => current.changes.close());
  const find = () => current.changes.findAgent("robot-1", {}, {});
  function show(fields) {
    agent = fields && { ...agent, ...fields };
    current.announce();
  }
  const type = (text) => current.agents.list()[0].host.send("robot-1", text);

  return {
    home,
    repo,
    logged,
    configure,
    start,
    show,
    type,
    find,
    treeAt: (root) => current.changes.treeAt(root),
    stop: () => current.changes.close(),
    enforceLimits: () => timers.splice(0).at(-1)(),
    async turn(script) {
      await type(script);
      show({ state: "running", reason: undefined });
      await tick();
      repo.sh(script);
      show({ state: "done", reason: "turn-ended", excerpt: script });
      await (await find()).tree.taker.take();
      await tick();
    },
    files: async () =>
      (await listAgentTurns((await find()).tree, "robot-1")).map(({ files }) =>
        files.map(({ path, shared }) => path + (shared ? " shared" : "")),
      ),
    async review() {
      const { content, about } = await readAgentChanges((await find()).tree, "robot-1", undefined, {});
      return { lines: content.match(/^[+-](?![+-]).*/gm) ?? [], ...about };
    },
  };
}

test("what a rebase brought in is named, and the agent's committed lines stay its own", async () => {
  const service = aService();
  service.repo.sh(
    "git checkout -qb upstream; sed -i s/three/UP/ f; echo up > up; commit; git checkout -q main",
  );
  await service.start();
  await service.turn("sed -i s/one/ONE/ f; commit");
  await service.turn("git rebase -q upstream; echo own > own");
  expect(await service.review()).toEqual({
    lines: ["-one", "+ONE", "+own"],
    shared: [],
    turns: [1, 2],
    notices: [{ type: "brought-in", operation: expect.stringContaining("rebase"), paths: ["f", "up"] }],
  });
});

test("what is saved while the agent waits at a dialog is shared, and what follows the answer is the agent's", async () => {
  const service = aService();
  const { tree } = await service.start();
  await expect.poll(() => tree.taker.watch.isWatching).toBe(true);
  await service.type("Go on");
  service.show({ state: "needs-input", reason: "permission" });
  await service.find();
  await tick();
  service.repo.sh("echo x > mine");
  await expect.poll(service.files).toEqual([["mine shared"]]);
  service.show({ state: "running", reason: undefined });
  await tick();
  service.repo.sh("echo x > own");
  expect(await service.files()).toEqual([["mine shared", "own"]]);
});

test.each([
  ["new output", "Another reply.", "second"],
  ["the same output", "echo x > first", "second shared"],
])(
  "a short turn with %s, which is reported a look after its end, keeps its work",
  async (_, excerpt, file) => {
    const service = aService();
    const { tree } = await service.start();
    await expect.poll(() => tree.taker.watch.isWatching).toBe(true);
    await service.turn("echo x > first");
    // The write is earlier than the look that shows the reply. The pause blocks, so that no other look comes between.
    service.repo.sh("echo x > second; sleep 0.015");
    service.show({ excerpt });
    await tick();
    await service.files();
    service.show({ turnMark: 1 });
    expect(await service.files()).toEqual([["first"], [file]]);
  },
);

test("a file that a turn deletes while a snapshot is being taken is that turn's alone", async () => {
  const service = aService();
  const { tree } = await service.start();
  await expect.poll(() => tree.taker.watch.isWatching).toBe(true);
  await tree.taker.take();
  await tick();
  await service.type("Tidy up");
  service.show({ state: "running", reason: undefined });
  await service.find();
  await tick();
  await tree.taker.alone(() => {
    const taken = tree.taker.takeNow();
    service.repo.sh("rm f");
    return taken;
  });
  expect(await service.files()).toEqual([["f"]]);
});

test("a file that the person saved before a snapshot failed, and that a turn then deletes, is shared", async () => {
  const service = aService();
  const { tree } = await service.start();
  await expect.poll(() => tree.taker.watch.isWatching).toBe(true);
  await tree.taker.take();
  service.repo.sh("mv .git .git-away; echo mine >> f");
  await expect.poll(() => service.logged).toHaveLength(1);
  await tick();
  await service.turn("sleep 0.2; rm f; mv .git-away .git");
  expect(await service.files()).toEqual([["f shared"]]);
});

test("an agent that appears during its tree's first snapshot is recorded from that snapshot on", async () => {
  const service = aService({ cwd: "" });
  await expect(service.start()).rejects.toThrow("not in a git repository");
  const { taker, timeline } = await service.treeAt(service.repo.dir);
  taker.takeSoon();
  service.show({ cwd: service.repo.dir });
  await service.find();
  expect(timeline.agents.get("robot-1").entry.firstSeen.at).toBe(timeline.startedAt);
});

test("a file over the limit is named and not recorded", async () => {
  const service = aService({ settings: "max_file_megabytes = 1" });
  await service.start();
  await service.turn("head -c 2000000 /dev/zero > big; echo x > small");
  expect(await service.review()).toMatchObject({
    lines: ["+x"],
    notices: [{ type: "left-out", paths: ["big"] }],
  });
});

test("a turn whose only file is left out is listed with it, and no earlier turn is undone in its place", async () => {
  const service = aService({ settings: "max_file_megabytes = 1" });
  const { tree } = await service.start();
  await service.turn("echo x > small");
  await service.turn("head -c 2000000 /dev/zero > big");
  expect(await listAgentTurns(tree, "robot-1")).toMatchObject([
    { leftOut: [], beforeSnapshots: false },
    { leftOut: ["big"], files: [] },
  ]);
  await expect(tree.planUndo("robot-1", {})).rejects.toMatchObject({
    message: expect.stringContaining("turn 2 changed: big"),
    hint: expect.stringContaining("--turn 1"),
  });
  expect((await tree.planUndo("robot-1", { turn: 1 })).files).toMatchObject([{ path: "small" }]);
});

test("an ignored file that a turn edits and stops ignoring is shared, so an undo does not delete it", async () => {
  const service = aService({ repo: aRepo({ ".gitignore": ".env\n" }) });
  service.repo.sh("echo mine > .env; sleep 0.05");
  const { tree } = await service.start();
  await service.turn("echo more >> .env; : > .gitignore");
  expect(await tree.planUndo("robot-1", {})).toMatchObject({
    files: [{ path: ".gitignore" }],
    sharedLeft: [".env"],
  });
});

test("with snapshots off no file or turn is stored, the review is of the whole tree, and the turns say how to turn them on", async () => {
  const service = aService({ settings: "enabled = false" });
  service.repo.sh("echo mine > mine");
  await service.start();
  expect(await service.review()).toMatchObject({
    lines: ["+mine"],
    notices: [{ type: "whole-tree", reason: "snapshots-off" }],
  });
  await expect(service.files()).rejects.toMatchObject({ hint: expect.stringContaining("[snapshots]") });
  const stored = fs.readdirSync((await service.find()).tree.folder, { recursive: true, encoding: "utf8" });
  expect(stored.sort()).toEqual(["timeline", "timeline/format.json", "timeline/lock", "timeline/tmp"]);
});

test("a folder that is no repository is explained, and recorded once it is one", async () => {
  const repo = aRepo();
  repo.sh("rm -rf .git");
  const service = aService({ repo });
  await expect(service.start()).rejects.toMatchObject({
    code: "not_a_repository",
    hint: expect.stringContaining("git init"),
  });
  repo.sh("git init -q");
  await service.start();
  await service.turn("echo x > made");
  expect(await service.files()).toEqual([["made"]]);
});

test("with no record, what changed while no daemon ran is shared if the agent's output changed, and otherwise the person's", async () => {
  const service = aService();
  await service.start();
  await service.turn("echo x > first");
  service.stop();
  service.repo.sh("echo x > mine");
  await service.start();
  expect(await service.files()).toEqual([["first"]]);

  service.stop();
  await tick();
  service.repo.sh("echo x > whose");
  service.show({ excerpt: "I have made a file." });
  await service.start();
  expect(await service.files()).toEqual([["first"], ["whose shared"]]);
});

test("an agent that has left is found by its id, also by the next daemon", async () => {
  const service = aService();
  await service.start();
  await service.turn("echo x > made");
  service.show(undefined);
  await service.find();
  await service.start();
  expect((await service.review()).lines).toEqual(["+x"]);
});

test("over the size budget the oldest snapshots go, the last turn stays, and the review says that it is of the whole tree", async () => {
  const service = aService({ settings: "max_megabytes = 1" });
  await service.start();
  for (let n = 0; n < 3; n++) await service.turn("head -c 400000 /dev/urandom > data");
  await service.turn("echo x > last");
  service.enforceLimits();
  await expect.poll(service.files).toEqual([[], [], expect.anything(), ["last"]]);
  expect((await service.review()).notices).toEqual([{ type: "whole-tree", reason: "expired" }]);
  const turns = await listAgentTurns((await service.find()).tree, "robot-1");
  expect(turns[0].beforeSnapshots).toBe(true);
});

test("the snapshots of a tree with no agent are removed at the age limit", async () => {
  const service = aService();
  await service.start();
  await service.turn("echo x > made");
  service.show(undefined);
  await service.find();
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 15 * 86_400_000 });
  onTestFinished(() => void vi.useRealTimers());
  service.enforceLimits();
  await expect.poll(() => fs.readdirSync(`${service.home}/snapshots`)).toEqual([]);
});

test("a snapshot that fails is logged once, the prompt is typed all the same, and the next snapshot catches up", async () => {
  const service = aService();
  await service.start();
  service.repo.sh("mv .git .git-away; echo x > mine");
  await expect(service.files()).rejects.toMatchObject({ code: "not_a_repository" });
  expect(await service.type("Go on")).toEqual({ type: "sent" });
  service.show({ state: "running" });
  service.show({ state: "done", reason: "turn-ended" });
  await expect.poll(() => service.logged).toHaveLength(1);
  service.repo.sh("mv .git-away .git");
  await service.turn("echo x > made");
  expect(await service.files()).toEqual([[], ["made"]]);
});
