/** What takes long to try with another machine: a link that stays lost or hangs, a restart, and machines of machines. */
import { expect, onTestFinished, test } from "vitest";
import { RELEASES } from "../release/releases.ts";
import { aCueloop } from "../support/cueloop.ts";
import { aMachine } from "../support/machine.ts";
import { aRemoteAgent } from "./remote-agent.ts";

/** This daemon waits 12 s for a lost link to come back, and 25 s for one that hangs. */
const LONG = { timeout: 60_000 };

async function aRemotePlan() {
  const [here, box] = [aCueloop(), aMachine("box")];
  const ownId = await box.cueloop.text(["plan", "-", "--no-tui"], { input: "# Cache\n\nUse Redis." });
  await box.addTo(here);
  const [client, there] = [await here.connect(), await box.cueloop.connect()];
  const stored = () => there.call("session.get", { id: ownId, view: "discussion" });
  async function mend() {
    box.restore();
    await box.until(client, "connected");
  }
  return { here, box, client, there, ownId, id: `box/${ownId}`, stored, mend };
}

test("Enter on the screen, after an answer that never came, doubles no comment and no verdict", async () => {
  const { here, box, there, ownId, id, stored, mend } = await aRemotePlan();
  await there.call("harness.bind", { threadId: ownId, harness: "pi", harnessSessionId: "one" });
  const screen = here.terminal([id]);
  await screen.shows("box: Cache");

  async function sendTwice(key: string, words: string, arrived: object) {
    screen.press(key);
    screen.type(words);
    await screen.shows(words);
    box.hold("replies");
    screen.press("Enter");
    await expect.poll(stored).toMatchObject(arrived);
    box.cut();
    await expect.poll(() => screen.screen(), LONG).toContain("may or may not be done");
    await mend();
    screen.press("Enter");
    await expect.poll(() => screen.screen()).not.toMatch(/may or may not|is lost|Esc keeps/);
    await expect.poll(stored).toMatchObject({ ...arrived, drafts: [] });
  }
  await sendTwice("c", "Why Redis?", { annotations: [{ body: "Why Redis?" }] });
  await sendTwice("s", "One question.", { message: { summary: "One question." } });
  expect(await there.call("delivery.pendingForThread", { threadId: ownId })).toHaveLength(1);
});

test("the card of a verdict whose answer never came closes by itself, once the verdict shows", async () => {
  const { here, box, id, stored, mend } = await aRemotePlan();
  const screen = here.terminal([id]);
  await screen.shows("box: Cache");
  screen.type("s\t\t");
  await screen.shows("changes requested");
  screen.type("One question.");
  await screen.shows("One question.");
  box.hold("replies");
  screen.press("Enter");
  await expect.poll(stored).toMatchObject({ message: { summary: "One question." } });
  box.cut();
  await expect.poll(() => screen.screen(), LONG).toContain("may or may not be done");
  await mend();
  await expect.poll(() => screen.screen()).not.toContain("Tab chooses");
  await expect.poll(stored).toMatchObject({ drafts: [] });
});

test("a command whose link hangs says how to repeat it safely, and the lists do not wait", async () => {
  const { here, box, id, stored, mend } = await aRemotePlan();
  const comment = ["session", "annotate", id, "--quote", "Redis", "--body", "Why?"];
  box.hold("replies");
  const first = here.start(comment);
  await expect.poll(stored).toMatchObject({ annotations: [{ body: "Why?" }] });
  expect(await here.text([])).toContain(id);
  expect(await here.json(["session", "list", "--view", "summary"])).toMatchObject([{ id }]);
  expect(first.child.exitCode).toBeNull();

  const { code, stderr } = await first.ended;
  const [, key = ""] = /--request-key (\S+)/.exec(stderr) ?? [];
  expect([code, stderr]).toEqual([1, expect.stringContaining("The link to box was lost before it answered")]);
  await mend();
  await here.text([...comment, "--request-key", key]);
  expect((await stored()).annotations).toHaveLength(1);
});

test("a draft that waits for the link outlives this daemon", async () => {
  const { here, box, client, id, stored } = await aRemotePlan();
  box.cut();
  await box.until(client, "lost");
  const draft = { key: "summary", body: "Half a thought" };
  await client.call("session.setDraft", { id, draft });
  await here.killDaemon();
  box.restore();
  // The first command after a start waits for the link.
  expect(await here.json(["session", "get", id, "--view", "discussion"])).toMatchObject({
    id,
    drafts: [draft],
  });
  expect((await stored()).drafts).toEqual([draft]);
});

test("a machine's own machines are not passed through, and one that is removed leaves no rows", async () => {
  const { here, box, id } = await aRemotePlan();
  const third = aMachine("third");
  await aRemoteAgent(third, { "a.txt": "a\n" });
  const farId = await third.cueloop.text(["plan", "-", "--no-tui"], { input: "Use files." });
  await third.addTo(box.cueloop);
  expect((await box.cueloop.json(["agents", "--json"])).agents).toMatchObject([{ machine: "third" }]);
  // Adding it again fetches everything afresh.
  await box.addTo(here);

  expect(await here.json(["agents", "--json"])).toEqual({ agents: [] });
  expect(await here.json(["--json"])).toMatchObject({ panes: [], threads: [{ id }] });
  expect((await here.run(["session", "get", `box/third/${farId}`])).stderr).toContain("names nothing on box");
  expect((await here.run(["session", "get", `third/${farId}`])).stderr).toContain(
    'There is no machine "third"',
  );
  await here.text(["machines", "remove", "box"]);
  expect(await here.json(["--json"])).toMatchObject({ threads: [] });
});

test("the inbox replies to, names, dismisses and binds an agent of another machine", async () => {
  const [here, box] = [aCueloop(), aMachine("box")];
  const agent = await aRemoteAgent(box, { "a.txt": "a\n" });
  await box.addTo(here);
  const inbox = here.terminal([]);
  await inbox.shows(/box:[^]*for shortcuts/);
  inbox.press("r");
  inbox.type("@say Hello from afar\r");
  await inbox.shows("● Hello from afar");
  await here.text(["agents", "rename", "box/claude", "billing"]);
  await inbox.shows("billing");
  inbox.press("x");
  await inbox.shows("1 dismissed");

  const ownId = await box.cueloop.text(["plan", "-", "--no-tui"], { input: "# Use Redis" });
  await inbox.shows("to review  plan");
  await here.text(["session", "send-message", "box/Redis", "--outcome", "approved"]);
  await inbox.shows("approved");
  inbox.press("a");
  await inbox.shows("Point this review at");
  inbox.press("j", "Enter");
  await expect.poll(agent.feedback).toEqual([expect.stringContaining(ownId)]);
});

test("a reply whose answer never came closes its box, so that Enter cannot type it twice", async () => {
  const [here, box] = [aCueloop(), aMachine("box")];
  const agent = await aRemoteAgent(box, { "a.txt": "a\n" });
  await box.addTo(here);
  const inbox = here.terminal([]);
  await inbox.shows("box:");
  box.hold("replies");
  inbox.type("rRun the tests\r");
  await expect.poll(() => agent.recorded("prompt")).toEqual(["Run the tests"]);
  box.cut();
  await expect.poll(() => inbox.screen(), LONG).toContain("may or may not be done");
  expect(inbox.screen()).not.toContain("Enter send");
});

test("the other commands that take an agent or a Thread take NAME/ID", async () => {
  const [here, box] = [aCueloop(), aMachine("box.example")];
  const agent = await aRemoteAgent(box, { "a.txt": `far\n${"same\n".repeat(20)}old\n` });
  await box.addTo(here);
  const name = "box.example/claude";
  expect(await here.json(["agents", "turns", name, "--json"])).toEqual({ turns: [] });
  await here.text(["agents", "send", name, "@edit a.txt old new"]);
  await here.text(["agents", "wait", name, "--for", "done"]);
  await here.text(["undo", name]);
  await here.text(["redo", name]);
  const id = await here.text(["diff", "--by", name, "--turn", "1"]);
  expect(await here.text(["diff", id, "--no-tui"])).toBe(id);
  expect(await here.text(["export", id])).not.toBe("");

  const screen = here.terminal([id], { rows: 40 });
  await screen.shows("+ new");
  expect(screen.screen()).not.toContain("far");
  screen.press("F");
  await screen.shows(/1 +1 +far/);
  const suggestion = "```suggestion\nnewer\n```";
  await here.text(["session", "annotate", id, "--file", "a.txt", "--line", "22", "--body", suggestion]);
  await here.text(["apply", id]);
  expect(agent.text("a.txt")).toMatch(/same\nnewer\n$/);
  expect((await here.run(["review-post", id, "12"])).stderr).toContain("cannot post a review on box.example");

  const jump = here.terminal(["agents", "focus", name]);
  await jump.shows("for shortcuts");
  agent.tmux("detach-client", "-s", "0");
  await jump.shows("exit 0");
});

test.for(RELEASES)(
  "the client of $name lists only this machine, and reviews NAME/ID",
  async ({ library }) => {
    const { here, id, stored } = await aRemotePlan();
    const client = await library.DaemonClient.connect({ home: here.paths.home });
    onTestFinished(() => client.close());
    expect(await client.call("session.list", { view: "summary" })).toEqual([]);
    const waiting = client.wait(id);
    await client.call("session.sendMessage", { id, outcome: "approved" });
    expect(await waiting).toMatchObject({ thread: { id }, message: { id: (await stored()).message?.id } });
  },
);
