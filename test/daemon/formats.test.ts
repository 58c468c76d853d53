/** Homes that earlier versions wrote. They are never changed: a new format gets a folder of its own. */
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { openChangesHome, writeChangesHome } from "../fixtures/changes-home.ts";
import { openChecksHome, writeChecksHome } from "../fixtures/checks-home.ts";
import { openMachinesHome, writeMachinesHome } from "../fixtures/machines-home.ts";
import { openWebHome, writeWebHome } from "../fixtures/web-home.ts";
import { writeHome } from "../fixtures/write-home.ts";
import { aCueloop } from "../support/cueloop.ts";
import { visit } from "../web/wire.ts";

const FIXTURES = fileURLToPath(new URL("../fixtures", import.meta.url));
const { NEW_FIXTURE } = process.env;

test.runIf(NEW_FIXTURE)("this version writes a fixture", async () => {
  expect(fs.readdirSync(FIXTURES)).not.toContain(NEW_FIXTURE);
  const writers = {
    format: writeHome,
    changes: writeChangesHome,
    checks: writeChecksHome,
    machines: writeMachinesHome,
    web: writeWebHome,
  };
  const write = writers[NEW_FIXTURE.replace(/-\d+$/, "")];
  await write(`${FIXTURES}/${NEW_FIXTURE}`);
});

const names = fs.readdirSync(FIXTURES).filter((name) => name.startsWith("format-"));

test.each(
  names.flatMap((name) => [
    [name, "as it is"],
    [name, "with nothing derived"],
  ]),
)("a home in %s, %s, gives the answers that it gave then, and can be worked in", async (name, how) => {
  const { dir, paths, connect } = aCueloop();
  fs.cpSync(`${FIXTURES}/${name}/home`, paths.home, { recursive: true });
  if (how !== "as it is") fs.rmSync(`${paths.store}/derived`, { recursive: true });
  // Its verdicts only get older.
  fs.mkdirSync(`${dir}/.config/cueloop`, { recursive: true });
  fs.writeFileSync(`${dir}/.config/cueloop/config.toml`, "[cleanup]\nperiod_days = 0\n");

  const client = await connect();
  const answers = JSON.parse(fs.readFileSync(`${FIXTURES}/${name}/answers.json`, "utf8"));
  for (const { method, params, requestKey, result } of answers)
    expect(await client.call(method, params, { requestKey }), method).toMatchObject(result);

  for (const { id, artifact, revisions } of await client.call("session.list", {})) {
    const revised = await client.call("session.submitRevision", { id, content: `${artifact.content}\n` });
    expect(revised.revisions).toHaveLength(revisions.length + 1);
  }
  expect(fs.readdirSync(paths.store)).not.toContain("damaged");
});

test.each(fs.readdirSync(FIXTURES).filter((name) => /^changes-\d+$/.test(name)))(
  "a home in %s keeps its turns, approvals, undos, notes, names and dismissals",
  async (name) => {
    const { radar, cueloop, repo, named, answers } = await openChangesHome(`${FIXTURES}/${name}`);
    const { agent, approved, open, undone, turns } = answers;
    const client = await cueloop.connect();

    // The daemon was killed in the middle of an undo, which is taken back.
    expect((await client.call("agent.turns", { agent })).turns).toMatchObject(turns);
    expect(repo.sh("cat pages/* | uniq; git status --porcelain | grep -v '^ M' || true")).toBe("new\n");
    expect(await client.call("agent.undo", { agent }, { requestKey: "undo-1" })).toMatchObject(undone);

    const { items } = await client.call("inbox.list", { all: true, tmuxSocket: radar.tmux.socket });
    expect(items.filter(({ dismissed }) => dismissed)).toMatchObject([
      { agentId: named, givenName: "docs" },
      { thread: { id: approved } },
    ]);

    await client.call("session.refreshDiff", { id: open });
    const { content } = await client.call("session.content", { id: open });
    expect(new Set(content.match(/^[-+]\w+/gm))).toEqual(new Set(["-old", "+new"]));

    // A redo cancels the note of its undo, which it can do only if it has read that note.
    const notes = () => fs.readFileSync(`${cueloop.paths.store}/notes/untold.json`, "utf8");
    expect(notes()).toContain("turn 4");
    await client.call("agent.redo", { agent });
    expect(notes()).not.toContain("turn 4");
    await client.call("agent.undo", { agent, turn: 1 });
    expect(repo.sh("cat made.txt f.txt")).toBe("made\none\ntwo\nmine\n");
    expect(fs.readdirSync(cueloop.paths.store)).not.toContain("damaged");
  },
);

test.each(fs.readdirSync(FIXTURES).filter((name) => /^machines-\d+$/.test(name)))(
  "a home in %s connects to its machine, and sends the draft that was waiting",
  async (name) => {
    const { here, box, threadId } = await openMachinesHome(`${FIXTURES}/${name}`);
    const client = await here.connect();
    await box.until(client, "connected");
    expect((await client.call("machines.list", {})).machines).toMatchObject([
      { name: "box", sshArgs: box.sshArgs },
    ]);
    expect(await client.call("session.get", { id: `box/${threadId}`, view: "discussion" })).toMatchObject({
      drafts: [{ key: "summary", body: "Half a thought" }],
    });
    expect(fs.readdirSync(here.paths.store)).not.toContain("damaged");
  },
);

test.each(fs.readdirSync(FIXTURES).filter((name) => /^web-\d+$/.test(name)))(
  "a home in %s serves its device at its address, and withdraws what it had pushed",
  async (name) => {
    const { cueloop, service, answers, origin } = await openWebHome(`${FIXTURES}/${name}`);
    const { credential, publicKey, tag } = answers;
    const client = await cueloop.connect();
    const headers = { Host: "laptop.test", Origin: "https://laptop.test" };
    await expect.poll(async () => (await visit(origin, { credential, headers })).outcome).toBe("welcome");
    // The Thread that was pushed is not in this home, which the daemon notices at its next event.
    const source = { kind: "stdin", type: "plan", content: "Use Redis." };
    await client.call("session.openSource", { source, cwd: "/" });
    await expect.poll(() => service.received).toMatchObject([{ type: "withdraw", tag, signer: publicKey }]);
  },
);

test.each(fs.readdirSync(FIXTURES).filter((name) => /^checks-\d+$/.test(name)))(
  "a home in %s keeps its allowed checks, their results, and the decisions on its findings",
  async (name) => {
    const { cueloop, answers } = openChecksHome(`${FIXTURES}/${name}`);
    const { id, checks, findings } = answers;
    const client = await cueloop.connect();
    expect(await client.call("session.proposedChecks", { cwd: cueloop.repo.dir })).toMatchObject({
      checks: [{ name: "tests", isAllowed: true }],
    });
    expect((await client.call("session.checks", { id })).checks).toMatchObject(checks);
    expect(await cueloop.findings(id)).toMatchObject(findings);
    expect(fs.readdirSync(cueloop.paths.store)).not.toContain("damaged");
  },
);
