import fs from "node:fs";
import { realDisk } from "@cueloop/store";
import { faultyDisk, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test } from "vitest";
import { DaemonCore } from "./core.ts";

const workspace = { repoRoot: "/repo", branch: "main" };
const code = (code) => expect.objectContaining({ code });

function aCore(home = tempDir()) {
  const { disk, calls, fail } = faultyDisk(realDisk);
  const core = new DaemonCore({ home, disk });
  onTestFinished(() => core.close());
  const events = [];
  core.onEvent((event) => events.push(event));
  const call = (...args) => core.call(...args);
  return {
    home,
    calls,
    fail,
    events,
    call,
    create: async (content = "# Plan\n\nDo it.\n", type = "plan") =>
      (await call("session.create", { workspace, artifact: { type, content }, view: "summary" })).id,
    comment: (id, name, options) =>
      call(
        "session.comment",
        { id, annotation: { id: name, body: name, anchor: { quote: "Do it" } }, view: "discussion" },
        options,
      ),
    /** With `crash`, nothing more reaches the disk. */
    restart({ crash = false } = {}) {
      fail(crash ? "EIO" : undefined);
      core.close();
      return aCore(home);
    },
  };
}

const bodies = ({ annotations }) => annotations.map(({ body }) => body);

test("a Thread comes back whole after a restart", async () => {
  const core = aCore();
  const id = await core.create("# 計画\r\n\r\nDo it. \ud800");
  await core.comment(id, "a_1");
  const before = await core.call("session.sendMessage", { id, outcome: "changes_requested" });
  expect(before.artifact).toMatchObject({ content: "# 計画\r\n\r\nDo it. \ud800", meta: { title: "計画" } });
  expect(await core.restart({ crash: true }).call("session.get", { id })).toEqual(before);
});

test("a second core on one home is refused", () => {
  expect(() => new DaemonCore({ home: aCore().home })).toThrow(code("locked"));
});

test("a retry returns the first result and changes nothing, after later changes and a crash too", async () => {
  let core = aCore();
  const id = await core.create();
  const first = await core.comment(id, "a_1", { requestKey: "k" });
  await core.call("session.removeAnnotation", { id, annotationId: "a_1" });
  await core.comment(id, "a_2");
  core = core.restart({ crash: true });

  expect(await core.comment(id, "a_1", { requestKey: "k" })).toEqual(first);
  expect(bodies(await core.call("session.get", { id }))).toEqual(["a_2"]);
  expect(core.events).toEqual([]);
  await expect(core.call("session.delete", { id }, { requestKey: "k" })).rejects.toThrow(/already used/);
});

test.each([
  ["session.label", { label: "good" }],
  ["session.branch", { name: "other" }],
])("a retry returns the first result after %s has added a name", async (method, params) => {
  let core = aCore();
  const id = await core.create();
  const first = await core.comment(id, "a_1", { requestKey: "k" });
  await core.call(method, { id, ...params });
  expect(await core.comment(id, "a_1", { requestKey: "k" })).toEqual(first);
  core = core.restart({ crash: true });
  expect(await core.comment(id, "a_1", { requestKey: "k" })).toEqual(first);
});

test("a retried create makes one Thread, and a retried verdict is no error", async () => {
  const core = aCore();
  const create = () =>
    core.call("session.create", { workspace, artifact: { type: "plan", content: "x" } }, { requestKey: "c" });
  const [{ id }] = [await create(), await create()];
  const send = (requestKey) => core.call("session.sendMessage", { id, outcome: "approved" }, { requestKey });
  expect(await send("s")).toEqual(await send("s"));
  expect(await core.call("session.list", {})).toHaveLength(1);
  await expect(send("another")).rejects.toThrow(code("resolved"));
});

test("a subscriber is sent what followed its cursor, across a crash", async () => {
  let core = aCore();
  const id = await core.create();
  await core.comment(id, "a_1");
  await core.call("session.sendMessage", { id, outcome: "approved" });
  const [first, ...rest] = core.events;
  expect(rest.map(({ event }) => event)).toEqual([
    "inbox.changed",
    "session.updated",
    "message.sent",
    "inbox.changed",
  ]);

  core = core.restart({ crash: true });
  expect((await core.call("events.subscribe", { since: first.cursor })).fresh).toBeUndefined();
  expect(core.events).toEqual(rest);
  expect(await aCore().call("events.subscribe", { since: first.cursor })).toMatchObject({ fresh: true });
});

test("a failed write changes nothing and wakes nobody, whichever step fails", async () => {
  const verdict = (core, id) =>
    core.call("session.sendMessage", { id, outcome: "approved", view: "summary" });
  const probe = aCore();
  const probed = await probe.create();
  probe.calls.length = 0;
  await verdict(probe, probed);
  const steps = probe.calls.length;
  expect(steps).toBeGreaterThan(5);

  for (let step = 0; step < steps; step++) {
    let core = aCore();
    const id = await core.create();
    let woken = false;
    void core.call("session.wait", { id }).then((thread) => (woken = thread !== null));
    core.events.length = 0;
    core.fail("ENOSPC", (_, index) => index === step);
    await expect(verdict(core, id)).rejects.toThrow(/ENOSPC|full/);
    expect([(await core.call("session.get", { id })).status, woken, core.events]).toEqual([
      "pending",
      false,
      [],
    ]);
    core = core.restart({ crash: true });
    expect((await core.call("session.list", { view: "summary" }))[0].status).toBe("pending");
    expect((await verdict(core, id)).status).toBe("resolved");
  }
});

test("a wait ends with the verdict, with null on time-out, and with an error on deletion", async () => {
  const core = aCore();
  const [judged, deleted] = [await core.create(), await core.create()];
  expect(await core.call("session.wait", { id: judged, timeoutMs: 1 })).toBeNull();
  const waits = Promise.allSettled([judged, deleted].map((id) => core.call("session.wait", { id })));
  await core.call("session.sendMessage", { id: judged, outcome: "approved" });
  await core.call("session.delete", { id: deleted });
  expect(await waits).toMatchObject([
    { value: { message: { outcome: "approved" } } },
    { reason: { code: "not_found" } },
  ]);
});

test("a comment on a large diff neither reads nor writes the diff", async () => {
  const core = aCore();
  const lines = Array.from({ length: 50_000 }, (_, line) => `+line ${line}\n`).join("");
  const id = await core.create(`--- /dev/null\n+++ b/big\n@@ -0,0 +1,50000 @@\n${lines}`, "diff");
  const comment = (line) =>
    core.call("session.comment", {
      id,
      annotation: { id: `a_${line}`, body: "?", location: { path: "big", side: "new", line } },
      view: "discussion",
    });
  await comment(1);
  core.calls.length = 0;
  expect((await comment(40_000)).annotations[1].anchor.quote).toBe("line 39999");
  expect(core.calls.filter(({ path }) => path.includes("/blobs"))).toEqual([]);
  expect(fs.statSync(`${core.home}/store/threads/${id}.json`).size).toBeLessThan(4096);
});

test("starting reads no Thread, and a list reads only the one that changed last", async () => {
  let core = aCore();
  for (let count = 0; count < 20; count++) await core.create(`# Plan ${count}`);
  const before = await core.call("session.list", { view: "summary" });
  core = core.restart();
  const threadsRead = () =>
    core.calls.filter(({ method, path }) => method === "read" && path.includes("/threads/")).length;
  await core.call("daemon.ping", {});
  expect(threadsRead()).toBe(0);
  expect(await core.call("session.list", { view: "summary" })).toEqual(before);
  expect(threadsRead()).toBe(1);
});

test("the list is right after a crash, and after its saved copy is lost", async () => {
  let core = aCore();
  const ids = [await core.create("# One"), await core.create("# Two")];
  await core.call("session.list", {});
  core = core.restart();
  await core.call("session.delete", { id: ids[0] });
  await core.call("session.sendMessage", { id: ids[1], outcome: "approved" });
  await core.create("# Three");

  const listed = async () =>
    (await core.call("session.list", { view: "summary" })).map(({ title, status }) => `${title} ${status}`);
  core = core.restart({ crash: true });
  expect(await listed()).toEqual(["Two resolved", "Three pending"]);
  core = core.restart();
  fs.writeFileSync(`${core.home}/store/derived/catalog.json`, "{");
  expect(await listed()).toEqual(["Two resolved", "Three pending"]);
});

test("a damaged Thread is set aside and costs no other", async () => {
  let core = aCore();
  const [damaged, whole] = [await core.create("# One"), await core.create("# Two")];
  core = core.restart();
  fs.truncateSync(`${core.home}/store/threads/${damaged}.json`, 40);
  expect((await core.call("session.list", {})).map(({ id }) => id)).toEqual([whole]);
  expect(fs.readdirSync(`${core.home}/store/damaged`).join()).toContain(damaged);
  expect(fs.readFileSync(`${core.home}/daemon.log`, "utf8")).toContain(damaged);
});

test("the log of changes is trimmed, and an old cursor is then told to fetch everything", async () => {
  const home = tempDir();
  const core = new DaemonCore({ home, disk: { ...realDisk, sync() {} } });
  onTestFinished(() => core.close());
  const { cursor } = await core.call("events.subscribe", { since: "now" });
  const { id } = await core.call("session.create", { workspace, artifact: { type: "plan", content: "x" } });
  for (let count = 0; count < 1600; count++) {
    await core.call("session.setDraft", { id, draft: { key: "k", body: String(count) } });
  }
  expect(fs.readFileSync(`${home}/store/changes.jsonl`, "utf8").split(/\n+/).length).toBeLessThan(1500);
  expect(await core.call("events.subscribe", { since: cursor })).toMatchObject({ fresh: true });
});
