/** Every kind of change, stopped at each of its disk calls by a power cut, a failing call, and a kill. */
import fs from "node:fs";
import { DaemonCore } from "@cueloop/daemon";
import { faultyDisk, seeded, tempDir, VolatileDisk } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";

const workspace = { repoRoot: "/repo", branch: "main" };
const plan = (content = "# Move\n\nCopy the rows.\n\nDrop the table.\n") => ({
  workspace,
  artifact: { type: "plan", content },
});
const PATCH = "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-old\n+new\n";
const comment = (id) => ({ id, body: "Why?", anchor: { quote: "Drop" } });
const agent = { harness: "pi", harnessSessionId: "s" };

/** Sets a Thread up with `earlier` methods, and gives the request that is to be tried on it. */
const onThread =
  (verb, params = {}, earlier = {}, thread = plan()) =>
  async (call) => {
    const { id } = await call("session.create", thread);
    for (const [step, given] of Object.entries(earlier)) await call(`session.${step}`, { id, ...given });
    return [`session.${verb}`, { id, ...params }];
  };
const onDiff = (verb, params) =>
  onThread(verb, params, {}, { workspace, artifact: { type: "diff", content: PATCH } });
const onVerdict = (request) => async (call) => {
  const { id } = await call("session.create", plan());
  const { id: bindingId } = await call("harness.bind", { threadId: id, ...agent });
  const { message } = await call("session.sendMessage", { id, outcome: "approved" });
  const [{ delivery }] = await call("delivery.pending", { bindingId });
  const acknowledge = () => call("delivery.acknowledge", { deliveryId: delivery.id });
  return request({ id, bindingId, messageId: message.id, deliveryId: delivery.id, acknowledge });
};

const afterComments = (count) => async (call) => {
  const { id } = await call("session.create", plan());
  for (let each = 0; each < count; each++)
    await call("session.comment", { id, annotation: comment(`b${each}`) });
  return ["session.comment", { id, annotation: comment("a") }];
};

const CHANGES = {
  "the first Thread of a home": undefined,
  "another Thread": async (call) => {
    await call("session.create", plan());
    return ["session.open", { ...plan("# Other"), source: { kind: "stdin" } }];
  },
  "an import": async (call) => {
    const thread = await call("session.create", plan());
    return ["session.import", { thread: { ...thread, id: "ses_elsewhere" } }];
  },
  "a comment": onThread("comment", { annotation: comment("a") }),
  "a comment that makes a bulk": afterComments(49),
  "a comment beside a bulk": afterComments(50),
  "a comment that replaces a bulk": afterComments(100),
  "a comment's removal": onThread(
    "removeAnnotation",
    { annotationId: "a" },
    { comment: { annotation: comment("a") } },
  ),
  "a draft": onThread("setDraft", { draft: { key: "k", body: "half a th" } }),
  "a name": onThread("setParticipantName", { author: "x", name: "X" }),
  "a title": onThread("setTitle", { title: "New" }),
  "an edit": onThread("setWorkingCopy", { workingCopy: "Mine\n" }),
  "a cut": onThread("cutBlock", { blockIndex: 1 }),
  "a restored block": onThread("restoreBlock", { baseBlockIndex: 1 }, { cutBlock: { blockIndex: 1 } }),
  "a rejected hunk": onDiff("curate", { basis: "patch", rejections: [{ path: "f", hunkIndex: 0 }] }),
  "a viewed file": onDiff("setViewed", { viewedPaths: ["f"] }),
  "a branch": onThread("branch", { name: "aside" }),
  "a switch": onThread("switch", { branch: "main" }, { branch: { name: "aside" } }),
  "a step back": async (call) => {
    const { id, history } = await call("session.create", plan());
    await call("session.comment", { id, annotation: comment("a") });
    return ["session.navigate", { id, entryId: history.entries[0].id }];
  },
  "a label": onThread("label", { label: "seen" }),
  "a fork": onThread("fork"),
  "a share": onThread("setShareId", { shareId: "p_1" }),
  "a merge": onThread("mergeShared", {
    annotations: [{ ...comment("a"), kind: "comment", createdAt: "2025-01-01T00:00:00.000Z" }],
  }),
  "a revision": onThread(
    "submitRevision",
    { content: "# Again\n" },
    { sendMessage: { outcome: "changes_requested" } },
  ),
  "a deletion": onThread("delete"),
  "a Binding": async (call) => [
    "harness.bind",
    { threadId: (await call("session.create", plan())).id, ...agent },
  ],
  "a verdict with its Delivery": async (call) => {
    const { id } = await call("session.create", plan());
    await call("harness.bind", { threadId: id, ...agent });
    return ["session.sendMessage", { id, outcome: "approved" }];
  },
  "an acknowledgement": onVerdict(({ deliveryId }) => ["delivery.acknowledge", { deliveryId }]),
  "a resend": onVerdict(async ({ id, acknowledge }) => {
    await acknowledge();
    return ["delivery.resend", { threadId: id }];
  }),
  "an approved retry": onVerdict(async ({ bindingId, messageId, acknowledge }) => {
    await acknowledge();
    return ["harness.consumeApprovedRetry", { bindingId, messageId, content: plan().artifact.content }];
  }),
  "a change that trims the journal": async (call) => {
    const { id } = await call("session.create", plan());
    for (let count = 1; count < 1500; count++)
      await call("session.setDraft", { id, draft: { key: "k", body: `${count}` } });
    return ["session.setTitle", { id, title: "New" }];
  },
};

/** All that a client can see. */
async function stateOf(core) {
  const summaries = await core.call("session.list", { view: "summary" });
  const threads = [];
  for (const { id } of summaries) {
    threads.push(
      await core.call("session.get", { id }),
      (await core.call("session.get", { id, view: "discussion" })).drafts,
      await core.call("delivery.pendingForThread", { threadId: id }),
    );
  }
  return JSON.stringify(
    [summaries, threads, await core.call("harness.bindingsForSession", agent)],
    inOneOrder,
  );
}

const inOneOrder = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Two runs of one change differ in these alone. */
const lessChance = (state) =>
  state.replace(/\bses_\d{14}_\w+|\b[a-z]+_[0-9a-f]{16}\b|\d{4}-\d\d-\d\dT[\d:.]+Z/g, "*");

async function aTrial(prepare, look = stateOf) {
  const home = `${tempDir()}/home`;
  // Only the lock is a real file.
  fs.mkdirSync(`${home}/store`, { recursive: true });
  async function using(disk, use) {
    const core = new DaemonCore({ home, disk });
    try {
      return await use(core);
    } finally {
      core.close();
    }
  }
  const base = new VolatileDisk();
  const [method, params] = prepare
    ? await using(base, async (core) => {
        await core.call("session.list", {});
        return prepare((...args) => core.call(...args));
      })
    : ["session.create", plan()];
  const aDisk = () => base.afterPowerCut("kept");
  const change = (core) => core.call(method, params, { requestKey: "the change" });
  const retried = async (core) => change(core).then(() => look(core));
  const before = await using(aDisk(), look);
  const counted = faultyDisk(aDisk());
  const steps = await using(counted.disk, (core) => change(core).then(() => [...counted.calls]));
  const after = lessChance(await using(aDisk(), retried));
  expect(after).not.toBe(lessChance(before));
  const damaged = (disk) => disk.list(`${home}/store`).includes("damaged");
  return { using, aDisk, change, retried, before, after, steps, damaged };
}

/** What is wrong after each power cut. A sync of a path that is `omitted` does nothing. */
async function powerCuts({ using, aDisk, change, retried, before, after, damaged }, omitted?: RegExp) {
  const disk = aDisk();
  const chance = seeded(1);
  const cuts = [];
  let isAcknowledged = false;
  function cut(where) {
    for (const fate of ["lost", "kept", "names", chance, chance])
      cuts.push({ where, isAcknowledged, left: disk.afterPowerCut(fate) });
  }
  const watched = new Proxy(disk, {
    get: (_, method: string) => (path, data) => {
      if (method !== "read" && method !== "list") cut(`before ${method} ${path}`);
      return method === "sync" && omitted?.test(path) ? undefined : disk[method](path, data);
    },
  });
  await using(watched, async (core) => {
    await change(core);
    isAcknowledged = true;
    cut("after the answer");
    await stateOf(core);
  });

  const faults = [];
  const seen = new Set();
  for (const { where, isAcknowledged, left } of cuts) {
    const likeness = `${isAcknowledged} ${contentsOf(left, "/")}`;
    if (seen.has(likeness)) continue;
    seen.add(likeness);
    const fault = await using(left, async (core) => {
      const found = await stateOf(core);
      if (found === before && isAcknowledged) return "an acknowledged change is lost";
      if (found !== before && lessChance(found) !== after) return "neither the old state nor the new";
      const again = await retried(core);
      if (found === before ? lessChance(again) !== after : again !== found) return "a retry goes wrong";
      return damaged(left) ? "a file is damaged" : undefined;
    }).catch(String);
    if (fault) faults.push(`${where}: ${fault}`);
  }
  return faults;
}

function contentsOf(disk, file) {
  try {
    return disk.read(file).toString("latin1");
  } catch {
    return disk
      .list(file)
      .map((name) => `${name}(${contentsOf(disk, `${file === "/" ? "" : file}/${name}`)})`)
      .join();
  }
}

/** One call fails, and the daemon goes on. */
async function failEachCall({ using, aDisk, change, retried, before, after, steps }, code) {
  for (const [step, { method, path }] of steps.entries()) {
    const where = `${code} at ${method} ${path}`;
    const disk = aDisk();
    const faulty = faultyDisk(disk);
    faulty.fail(code, (_, index) => index === step);
    let isOpen = false;
    async function failAndRetry(core) {
      isOpen = true;
      const events = [];
      core.onEvent((event) => events.push(event));
      // A call that only tidies up can fail without the change failing.
      const error = await change(core).then(() => undefined, String);
      const left = ["lost", "kept"].map((fate) => disk.afterPowerCut(fate));
      const found = await stateOf(core);
      expect(error ? [error, found, events] : lessChance(found), where).toEqual(
        error ? [expect.stringContaining(code), before, []] : after,
      );
      const state = await retried(core);
      expect(lessChance(state), where).toBe(after);
      return [...left.map((each) => [each, found]), [disk.afterPowerCut("lost"), state]];
    }
    const expected = await using(faulty.disk, failAndRetry).catch((error) => {
      if (isOpen || error.code !== "disk_failed") throw error;
      return [[disk, before]];
    });
    for (const [left, state] of expected) expect(await using(left, stateOf), where).toBe(state);
  }
}

/** Nothing reaches the disk from one call on, as after a kill. The next daemon answers the retry, and then the power goes. */
async function killThenCut({ using, aDisk, change, retried, after, steps }) {
  for (const [step, { method, path }] of steps.entries()) {
    const where = `killed before ${method} ${path}`;
    const disk = aDisk();
    const faulty = faultyDisk(disk);
    faulty.fail("EIO", (_, index) => index >= step);
    await expect(using(faulty.disk, change), where).rejects.toThrow("EIO");
    const [left, state] = await using(disk, async (core) => {
      await change(core);
      return [disk.afterPowerCut("lost"), await stateOf(core)];
    });
    expect(lessChance(state), where).toBe(after);
    expect(await using(left, retried), where).toBe(state);
  }
}

test.each(Object.keys(CHANGES))(
  "%s is made wholly or not at all, and once",
  async (kind) => {
    const trial = await aTrial(CHANGES[kind]);
    expect(await powerCuts(trial)).toEqual([]);
    await failEachCall(trial, "ENOSPC");
    await failEachCall(trial, "EIO");
    await killThenCut(trial);
  },
  300_000,
);

describe("the power cuts catch a store that does not sync", () => {
  test.each([
    ["a file before its rename", "a revision", /\/store\/tmp\//],
    ["the folder of Threads", "a revision", /\/threads$/],
    ["the folder of Threads after a deletion", "a deletion", /\/threads$/],
    ["the folder of blobs", "a revision", /\/blobs$/],
    ["the folder of blobs after a first bulk", "a comment that makes a bulk", /\/blobs$/],
    ["the folder of blobs after a later bulk", "a comment that replaces a bulk", /\/blobs$/],
    ["the journal", "a revision", /\/changes\.jsonl$/],
    ["its own folder", "the first Thread of a home", /\/store$/],
    ["the home", "the first Thread of a home", /\/home$/],
    ["the folder above the home", "the first Thread of a home", /\/cueloop-test-\w+$/],
  ])("%s", async (_, kind, omitted) => {
    const trial = await aTrial(CHANGES[kind]);
    expect(await powerCuts(trial)).toEqual([]);
    expect(await powerCuts(trial, omitted)).not.toEqual([]);
  });
});

test("a power cut while the catalog moves rows to its archive leaves the list right", async () => {
  const list = async (core) =>
    JSON.stringify(await core.call("session.list", { view: "summary" }), inOneOrder);
  const { using, aDisk, change } = await aTrial(async (call) => {
    for (let count = 1; count < 200; count++) await call("session.create", plan(`# ${count}`));
    return ["session.create", plan()];
  }, list);
  const disk = aDisk();
  const cuts = [];
  const faulty = faultyDisk(disk);
  const listed = await using(faulty.disk, async (core) => {
    await change(core);
    faulty.fail(undefined, ({ method }) => {
      if (method === "sync") cuts.push(disk.afterPowerCut("lost"), disk.afterPowerCut("names"));
      return false;
    });
    return list(core);
  });
  expect(contentsOf(disk, "/")).toContain("archive.json(");
  expect(cuts.length).toBeGreaterThan(0);
  for (const left of cuts) expect(await using(left, list)).toBe(listed);
});
