import { aGitHub, aRepo, tempDir } from "@cueloop/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { DaemonCore } from "../core.ts";

const spec = { staged: false, base: false, paths: [] };
const KERNEL_TICK_MS = 10;

function aCore(home = tempDir()) {
  const core = new DaemonCore({ home });
  onTestFinished(() => core.close());
  const get = (id) => core.call("session.get", { id });
  return {
    call: (...args) => core.call(...args),
    get,
    shows: (id, text) => expect.poll(async () => (await get(id)).artifact.content).toContain(text),
    async open(repo, more = {}) {
      const { patch: content, files } = await core.call("repo.diff", { cwd: repo.dir });
      const params = {
        workspace: { repoRoot: repo.dir, branch: "main" },
        artifact: { type: "diff", content, files },
        ...more,
      };
      const { id } = await core.call(params.source ? "session.open" : "session.create", params);
      await core.call("session.watch", { id });
      return id;
    },
    restart(meanwhile) {
      core.close();
      meanwhile();
      return aCore(home);
    },
  };
}

function anEditedRepo() {
  const repo = aRepo({ a: "one\n" });
  repo.write({ a: "one\ntwo\n" });
  return repo;
}

test("an edit shows within the round, and a comment keeps to its line", async () => {
  const [core, repo] = [aCore(), anEditedRepo()];
  const id = await core.open(repo, { source: { kind: "git", repoRoot: repo.dir, spec } });
  await core.call("session.comment", {
    id,
    annotation: { id: "a_1", body: "?", location: { path: "a", side: "new", line: 2 } },
  });
  repo.write({ a: "zero\none\ntwo\n" });
  await core.shows(id, "+zero");
  expect(await core.get(id)).toMatchObject({
    revisions: { length: 1 },
    annotations: [{ location: { line: 3 } }],
  });
});

test("it stops at the verdict, starts again with a revision, and catches up after a restart", async () => {
  let core = aCore();
  const repo = anEditedRepo();
  const [id, witness] = [await core.open(repo), await core.open(repo)];
  const { artifact } = await core.call("session.sendMessage", { id, outcome: "changes_requested" });
  // Whether an edit came after an adapter's text is read off the file's time, which lags by a tick of the kernel.
  const submitted = Date.parse((await core.get(witness)).createdAt);
  await expect.poll(() => Date.now() - submitted).toBeGreaterThan(KERNEL_TICK_MS + 1);
  repo.write({ a: "three\n" });
  await core.shows(witness, "+three");
  expect((await core.get(id)).artifact).toEqual(artifact);

  await core.call("session.submitRevision", { id, content: artifact.content });
  const revised = Date.now();
  await expect.poll(() => Date.now() - revised).toBeGreaterThan(KERNEL_TICK_MS + 1);
  repo.write({ a: "four\n" });
  await core.shows(id, "+four");
  core = core.restart(() => repo.write({ a: "five\n" }));
  await core.shows(id, "+five");
});

test("an adapter's diff that was taken again catches up, also on an edit that is older than that capture", async () => {
  const [core, repo] = [aCore(), anEditedRepo()];
  const id = await core.open(repo);
  repo.write({ a: "three\n" });
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect(await core.call("session.refreshDiff", { id })).toEqual({ changed: true });
  vi.useRealTimers();
  await core.restart(() => repo.write({ a: "four\n" })).shows(id, "+four");
});

test("a snapshot and a patch from stdin are left as they are", async () => {
  const [core, repo] = [aCore(), anEditedRepo()];
  const artifact = { type: "diff", content: "given", meta: { snapshot: true } };
  const ids = [await core.open(repo, { artifact }), await core.open(repo, { source: { kind: "stdin" } })];
  repo.write({ a: "three\n" });
  for (const id of ids) expect(await core.call("session.refreshDiff", { id })).toEqual({ changed: false });
});

test("a staged diff follows the index", async () => {
  const [core, repo] = [aCore(), anEditedRepo()];
  repo.sh("git add a");
  const id = await core.open(repo, {
    source: { kind: "git", repoRoot: repo.dir, spec: { ...spec, staged: true } },
  });
  for (const word of ["three", "four"]) {
    repo.sh(`git update-index --cacheinfo 100644,$(echo ${word} | git hash-object -w --stdin),a`);
    await core.shows(id, `+${word}`);
  }
});

test("a pull request is fetched when its head moves, also while no daemon ran, and a failing gh changes nothing", async () => {
  const github = await aGitHub();
  for (const [name, value] of Object.entries({ ...github.env, CUELOOP_PR_POLL_MS: "200" }))
    vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const repo = anEditedRepo();
  const push = (word) => github.push(repo.sh(`echo ${word} >a; git diff`));
  push("first");
  let core = aCore();
  const id = await core.open(repo, {
    artifact: { type: "diff", content: "as submitted", meta: { pr: "7" } },
  });
  await expect.poll(() => github.requests.length).toBeGreaterThan(1);
  expect(github.requests.filter((request) => request.endsWith(" diff"))).toEqual([]);

  push("second");
  await core.shows(id, "+second");
  github.faults.offline = true;
  push("third");
  await expect(core.call("session.refreshDiff", { id })).rejects.toThrow(/gh pr view failed/);
  await core.shows(id, "+second");
  core = core.restart(() => (github.faults.offline = false));
  await core.shows(id, "+third");
});
