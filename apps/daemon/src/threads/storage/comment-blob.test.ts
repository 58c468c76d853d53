import fs from "node:fs";
import { realDisk } from "@cueloop/store";
import { seeded, tempDir } from "@cueloop/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { DaemonCore } from "../../core.ts";
import { inspectRecords } from "../../inspect.ts";

const workspace = { repoRoot: "/repo", branch: "main" };
const PLAN = "# Plan\n\nDo it.\n\nCheck it.\n";

/** A Thread with this many comments, named `a_0` and up. */
async function aThread(comments) {
  const home = tempDir();
  const written = [];
  const disk = { ...realDisk, sync() {} };
  for (const method of ["write", "append"]) {
    disk[method] = (file, data) => {
      written.push(data.length);
      realDisk[method](file, data);
    };
  }
  let core = new DaemonCore({ home, disk });
  onTestFinished(() => core.close());
  const call = (...args) => core.call(...args);
  const create = () => call("session.create", { workspace, artifact: { type: "plan", content: PLAN } });
  const { id } = await create();
  const act = (verb, params = {}) => call(`session.${verb}`, { id, view: "summary", ...params });
  const comment = (name, more = {}) =>
    act("comment", { annotation: { id: name, body: `${name} \ud800`, anchor: { quote: "Do it" }, ...more } });
  for (let count = 0; count < comments; count++) await comment(`a_${count}`);
  const store = `${home}/store`;
  return {
    id,
    store,
    call,
    create,
    act,
    comment,
    whole: () => act("get", { view: "full" }),
    bulkId: () => JSON.parse(fs.readFileSync(`${store}/threads/${id}.json`, "utf8")).data.bulkId,
    restart() {
      core.close();
      core = new DaemonCore({ home, disk });
    },
    async bytesOf(change) {
      written.length = 0;
      await change();
      return written.reduce((sum, bytes) => sum + bytes, 0);
    },
  };
}

test("adding, editing, answering or removing one of 510 comments writes no other, after a restart too", async () => {
  const { act, comment, bytesOf, restart, whole } = await aThread(510);
  for (const run of [1, 2]) {
    const changes = {
      add: () => comment(`new_${run}`),
      edit: () => comment(`a_${run}`, { body: "Edited" }),
      answer: () => comment(`reply_${run}`, { replyTo: "a_300" }),
      remove: () => act("removeAnnotation", { annotationId: `a_${100 * run}` }),
      draft: () => act("setDraft", { draft: { key: "k", body: `${run}` } }),
    };
    for (const [name, change] of Object.entries(changes))
      expect(await bytesOf(change), name).toBeLessThan(8000);
    const before = await whole();
    expect(before.annotations).toHaveLength(510 + run);
    restart();
    expect(await whole()).toEqual(before);
  }
});

test.each([1, 2, 3])("random work on many comments comes back whole, with seed %i", async (seed) => {
  const random = seeded(seed);
  const { act, comment, restart, whole, bulkId } = await aThread(45);
  const anyOf = (items) => items[random(items.length)];
  const commentBlobs = new Set();
  for (let step = 0; step < 150; step++) {
    const { annotations, history } = await whole();
    const { id: annotationId } = anyOf(annotations) ?? {};
    const entryId = history.tips[history.branch];
    await anyOf([
      () => comment(`b_${step}`),
      () => comment(`b_${step}`, { anchor: { quote: "Check it" } }),
      () => annotationId && comment(annotationId, { body: `Edit ${step}` }),
      () => annotationId && act("removeAnnotation", { annotationId }),
      () => act("setWorkingCopy", { workingCopy: `${PLAN}Mine ${step}\n` }),
      () => act("submitRevision", { content: `${"\n".repeat(step)}${PLAN}` }),
      () => act("navigate", { entryId: history.entries.find(({ id }) => id === entryId).parentId }),
    ])();
    commentBlobs.add(bulkId());
    if (random(4) > 0) continue;
    const before = await whole();
    restart();
    expect(await whole(), `step ${step}`).toEqual(before);
  }
  expect(commentBlobs.size).toBeGreaterThan(2);
});

test("a comment blob that was replaced is collected, and a text that only the history names is not", async () => {
  const { store, act, comment, restart, whole, bulkId } = await aThread(0);
  await act("setWorkingCopy", { workingCopy: "An early edit\n" });
  await act("setWorkingCopy", { workingCopy: "A later edit\n" });
  const commentBlobs = new Set();
  for (let count = 0; count < 160; count++) {
    await comment(`a_${count}`);
    if (bulkId()) commentBlobs.add(bulkId());
  }
  expect(commentBlobs.size).toBe(3);
  const before = await whole();
  expect(before.history.entries.map(({ content }) => content)).toContain("An early edit\n");
  restart();
  await expect
    .poll(() => fs.readdirSync(`${store}/blobs`).filter((name) => commentBlobs.has(name)))
    .toEqual([bulkId()]);
  expect(await whole()).toEqual(before);
});

describe.each([
  ["damaged", (file) => fs.truncateSync(file, 500)],
  ["missing", (file) => fs.rmSync(file)],
])("a comment blob that is %s", (how, harm) => {
  async function aHarmedThread() {
    const thread = await aThread(60);
    const other = await thread.create();
    await thread.comment("a_last");
    const before = await thread.whole();
    const commentBlob = `${thread.store}/blobs/${thread.bulkId()}`;
    const backup = fs.readFileSync(commentBlob);
    thread.restart();
    harm(commentBlob);
    return { ...thread, other, before, commentBlob, backup };
  }

  test("costs its Thread alone, until that file is restored", async () => {
    const { id, store, call, restart, whole, other, before, commentBlob, backup } = await aHarmedThread();
    expect(inspectRecords(store).faults.map(String)).toEqual([
      expect.stringMatching(`${commentBlob}.*${id}.*${how}`),
    ]);
    for (const attempt of [1, 2]) {
      await expect(whole(), `attempt ${attempt}`).rejects.toMatchObject({
        code: "damaged",
        message: expect.stringContaining(`The comments of review ${id} cannot be read: ${commentBlob}`),
        hint: expect.stringContaining(`cueloop session delete ${id}`),
      });
    }
    expect(await call("session.list", {})).toEqual([other]);

    fs.writeFileSync(commentBlob, backup);
    restart();
    expect(await whole()).toEqual(before);
    expect(await call("session.list", {})).toEqual([before, other]);
  });

  test("lets its Thread be given up", async () => {
    const { id, store, call, whole, other } = await aHarmedThread();
    await call("session.delete", { id });
    await expect(whole()).rejects.toMatchObject({ code: "not_found" });
    expect(fs.readdirSync(`${store}/threads`)).toEqual([`${other.id}.json`]);
  });
});
