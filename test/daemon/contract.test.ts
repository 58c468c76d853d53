/** The fifty methods of `@cueloop/daemon` 0.1.0-alpha.81, called as a client of that version would: none of our code, none of our additions. */
import fs from "node:fs";
import { aRepo, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop, isAlive } from "../support/cueloop.ts";
import { aRawSocket } from "../support/raw-socket.ts";

const words = (text) => text.trim().split(/\s+/);
const OPEN_TO_ALL = words(`daemon.ping daemon.hello events.subscribe session.get session.list session.wait
  session.comment session.annotate session.removeAnnotation session.setParticipantName`);
const OWNER_ONLY =
  words(`daemon.shutdown session.create session.setWorkingCopy session.cutBlock session.restoreBlock
  session.curate session.setViewed session.setTitle session.sendMessage session.submitRevision session.refreshDiff
  session.delete session.navigate session.branch session.switch session.label session.fork session.setShareId
  session.setAccess session.setShares session.mergeShared session.workbench session.projectFiles repo.files
  session.fileContents repo.fileContents repo.changes repo.diff harness.bind harness.getBinding
  harness.bindingsForSession harness.consumeApprovedRetry delivery.pending delivery.acknowledge
  herdr.getThreadSurface herdr.setThreadSurface ghostty.getThreadSurface ghostty.setThreadSurface
  ghostty.claimThreadSurface ghostty.releaseThreadSurface`);

const PLAN = "# Move\n\nCopy the rows.\n\n- Drop the table\n- Test\n";
const workspace = { repoRoot: "/no/such/repo", branch: "main" };
const aComment = (id, quote = "Drop the table", more = {}) => ({
  id,
  kind: "comment",
  anchor: { quote },
  body: "Why?",
  ...more,
});
const idsOf = (items) => items.map(({ id }) => id);
const tipOf = ({ history }) => history.tips[history.branch];

/** Each method that needs a pending Thread, with the rest of its params. */
const NEEDS_PENDING = {
  comment: { annotation: aComment("a_1") },
  annotate: { annotation: aComment("a_1") },
  removeAnnotation: { annotationId: "a_1" },
  setParticipantName: { author: "x", name: "X" },
  setWorkingCopy: { workingCopy: "x" },
  cutBlock: { blockIndex: 0 },
  restoreBlock: { baseBlockIndex: 0 },
  curate: { rejections: [] },
  setViewed: { viewedPaths: [] },
  setTitle: { title: "x" },
  sendMessage: { outcome: "approved" },
  refreshDiff: {},
  navigate: { entryId: "x" },
  branch: { name: "x" },
  switch: { branch: "main" },
  label: { label: "x" },
  setShareId: { shareId: "x" },
  setAccess: { githubLogins: [] },
  setShares: { shares: [] },
  mergeShared: { annotations: [] },
};

async function aDaemon() {
  const cueloop = aCueloop({ env: { CUELOOP_REPORT_VERSION: "0.1.0-alpha.81" } });
  await cueloop.text(["session", "list"]);
  const home = cueloop.env.CUELOOP_HOME;

  async function connect(hello) {
    const socket = await aRawSocket(`${home}/cueloop.sock`);
    async function call(method, params) {
      const { result, error } = await socket.ask(method, params);
      if (error) throw new Error(`${method}: ${error.code}: ${error.message}`);
      return result;
    }
    if (hello) expect(await call("daemon.hello", hello)).toEqual({});
    return {
      call,
      next: socket.next,
      codeOf: async (method, params) => (await socket.ask(method, params)).error?.code,
    };
  }
  const owner = await connect({ role: "owner", token: fs.readFileSync(`${home}/owner.token`, "utf8") });
  const create = async (artifact = { type: "plan", content: PLAN }, place = workspace) => {
    const thread = await owner.call("session.create", { workspace: place, artifact });
    return { ...thread, do: (verb, params) => owner.call(`session.${verb}`, { id: thread.id, ...params }) };
  };
  return { home, connect, create, ...owner };
}

test("every method has its role, and its errors come in order", async () => {
  const { connect, codeOf, create } = await aDaemon();
  expect(new Set([...OPEN_TO_ALL, ...OWNER_ONLY]).size).toBe(50);
  const codes = async (client, methods, params) => {
    const found = {};
    for (const method of methods) found[method] = await client(method, params?.(method));
    return found;
  };
  const all = (methods, code) => Object.fromEntries(methods.map((method) => [method, code]));
  for (const guest of [await connect(), await connect({ role: "agent", author: "x" })]) {
    expect(await codes(guest.codeOf, OWNER_ONLY)).toEqual(all(OWNER_ONLY, "forbidden"));
    expect(Object.values(await codes(guest.codeOf, OPEN_TO_ALL))).not.toContain("forbidden");
    expect(await guest.codeOf("daemon.hello", { role: "owner", token: "0".repeat(64) })).toBe("forbidden");
    expect(await guest.codeOf("session.resolve")).toBe("unknown_method");
  }
  const takingParams = [...OPEN_TO_ALL, ...OWNER_ONLY].filter(
    (method) => !/ping|shutdown|subscribe|\.list/.test(method),
  );
  expect(await codes(codeOf, takingParams)).toEqual(all(takingParams, "invalid_params"));

  const { id, ...thread } = await create();
  await thread.do("sendMessage", { outcome: "approved" });
  const ask = (verb, params) => codeOf(`session.${verb}`, params);
  const changes = Object.keys(NEEDS_PENDING);
  expect(await codes(ask, changes, (verb) => ({ id, ...NEEDS_PENDING[verb] }))).toEqual(
    all(changes, "resolved"),
  );
  const byId = [...changes, ...words("get wait submitRevision delete fork projectFiles fileContents")];
  const unknown = (verb) => ({ id: "ses_none", content: "x", path: "x", ...NEEDS_PENDING[verb] });
  expect(await codes(ask, byId, unknown)).toEqual(all(byId, "not_found"));
});

test("a plan goes round the loop, with its events and its Delivery", async () => {
  const { call, codeOf, connect, create } = await aDaemon();
  expect(await call("daemon.ping")).toMatchObject({ pid: expect.any(Number), version: "0.1.0-alpha.81" });
  const listener = await connect();
  expect(await listener.call("events.subscribe")).toEqual({});
  const thread = await create();
  const { id } = thread;
  expect(thread).toMatchObject({
    schemaVersion: "1",
    id: expect.stringMatching(/^ses_\d{14}_/),
    status: "pending",
    message: null,
    revisions: [{ revision: 1, content: PLAN }],
  });

  const session = { harness: "pi", harnessSessionId: "s1" };
  const binding = await call("harness.bind", { threadId: id, ...session });
  const bindingId = binding.id;
  expect(await call("harness.bind", { threadId: id, ...session })).toEqual(binding);
  expect(await call("harness.getBinding", { bindingId })).toEqual(binding);
  expect(await call("harness.bindingsForSession", session)).toEqual([binding]);
  expect(await codeOf("harness.getBinding", { bindingId: "bind_none" })).toBe("not_found");

  await thread.do("comment", { annotation: aComment("a_1") });
  await thread.do("annotate", { annotation: aComment("a_2", "Copy the rows") });
  expect((await thread.do("setTitle", { title: " New " })).artifact.meta.title).toBe("New");
  expect(await thread.do("wait", { timeoutMs: 0 })).toBeNull();
  const waiting = (await connect()).call("session.wait", { id });
  const { message } = await thread.do("sendMessage", { outcome: "changes_requested", summary: "Nearly" });
  expect((await waiting).message).toEqual(message);
  expect(message.body).toMatch(
    /^# Review: [^]*Nearly[^]*## Annotations \(2\)[^]*annotation id: a_1[^]*## Reporting what you addressed/,
  );
  expect(idsOf(await call("session.list", { filter: { status: "resolved", workspace } }))).toEqual([id]);
  expect(await call("session.list", { filter: { status: "pending" } })).toEqual([]);

  const content = "# Move\n\n- Drop the table, after a backup\n";
  const revised = await thread.do("submitRevision", { content, addressedAnnotationIds: ["a_1", "a_none"] });
  expect(revised).toMatchObject({ status: "pending", message: null, artifact: { content } });
  expect(revised.annotations.map(({ resolution }) => resolution)).toEqual([
    { revision: 2, source: "agent" },
    { revision: 2, source: "drift" },
  ]);

  const approval = (await thread.do("sendMessage", { outcome: "approved" })).message;
  // Its line has changed since the agent was sent it.
  expect(approval.body).not.toContain("annotation id: a_2");
  const retry = { bindingId, messageId: approval.id, content };
  expect(await codeOf("harness.consumeApprovedRetry", retry)).toBe("invalid_state");
  const pending = await call("delivery.pending", { bindingId });
  expect(pending.map((each) => each.message)).toEqual([message, approval]);
  for (const { delivery } of [...pending, ...pending]) {
    expect(await call("delivery.acknowledge", { deliveryId: delivery.id })).toMatchObject({
      status: "acknowledged",
    });
  }
  expect(await codeOf("delivery.acknowledge", { deliveryId: "del_none" })).toBe("not_found");
  expect([
    await call("harness.consumeApprovedRetry", retry),
    await call("harness.consumeApprovedRetry", retry),
  ]).toEqual([true, false]);

  expect(await thread.do("delete")).toEqual({});
  expect(await codeOf("delivery.pending", { bindingId })).toBe("not_found");
  const expected =
    words(`session.created inbox.changed inbox.changed message.sent inbox.changed session.revised inbox.changed
    message.sent inbox.changed inbox.changed`);
  const events = [];
  const others = () => events.map(({ event }) => event).filter((event) => event !== "session.updated");
  while (others().length < expected.length) events.push(await listener.next());
  expect(others()).toEqual(expected);
  expect(events).toContainEqual(
    expect.objectContaining({
      event: "session.updated",
      sessionId: id,
      entryId: revised.history.entries[1].id,
    }),
  );
});

test("a collaborator writes under one name, and changes only what bears it", async () => {
  const { connect, create } = await aDaemon();
  const { id, ...thread } = await create();
  await thread.do("comment", { annotation: aComment("a_owner") });
  const guest = await connect({ role: "collaborator", author: "guest" });
  const ask = (verb, params) => guest.codeOf(`session.${verb}`, { id, ...params });
  expect([
    await ask("comment", { annotation: aComment("a_owner") }),
    await ask("comment", { annotation: aComment("a_2", "Test", { author: "other" }) }),
    await ask("removeAnnotation", { annotationId: "a_owner" }),
    await ask("setParticipantName", { author: "other", name: "Other" }),
  ]).toEqual(Array(4).fill("forbidden"));

  await ask("comment", { annotation: aComment("a_2", "Test"), authorName: "First" });
  await ask("comment", { annotation: aComment("a_3", "", { target: { kind: "welcome" } }) });
  await ask("setParticipantName", { author: "guest", name: "Second" });
  await ask("removeAnnotation", { annotationId: "a_2" });
  expect(await ask("removeAnnotation", { annotationId: "a_none" })).toBeUndefined();
  expect(await guest.call("session.get", { id })).toMatchObject({
    annotations: [{ id: "a_owner" }],
    shelvedAnnotations: [{ id: "a_2", author: "guest" }],
    participants: [{ id: "guest", name: "Second" }],
  });
});

test("the working copy and the history", async () => {
  const { codeOf, create } = await aDaemon();
  const { id, ...thread } = await create();
  const cut = await thread.do("cutBlock", { blockIndex: 3 });
  expect(cut.workingCopy).toBe("# Move\n\nCopy the rows.\n\n- Drop the table\n");
  expect(cut.history.entries.at(-1)).toMatchObject({
    type: "revision",
    by: "reviewer",
    content: cut.workingCopy,
  });
  expect(await thread.do("restoreBlock", { baseBlockIndex: 3 })).not.toHaveProperty("workingCopy");
  expect((await thread.do("setWorkingCopy", { workingCopy: "Mine\n" })).workingCopy).toBe("Mine\n");
  expect(await thread.do("setWorkingCopy")).not.toHaveProperty("workingCopy");

  await thread.do("branch", { name: "aside" });
  const commented = await thread.do("comment", { annotation: aComment("a_1") });
  expect(Object.entries((await thread.do("label", { label: "seen" })).history.labels)).toEqual([
    [tipOf(commented), "seen"],
  ]);
  expect(await thread.do("fork")).toMatchObject({
    parentSessionId: id,
    status: "pending",
    annotations: [{ id: "a_1" }],
  });
  expect((await thread.do("switch", { branch: "main" })).annotations).toEqual([]);
  const back = await thread.do("navigate", { entryId: tipOf(cut), summary: "Undone" });
  expect([back.workingCopy, back.history.entries.at(-1).type]).toEqual([cut.workingCopy, "branch-summary"]);

  for (const [verb, params] of Object.entries({
    cutBlock: { blockIndex: 9 },
    restoreBlock: { baseBlockIndex: 0 },
    curate: { rejections: [] },
    branch: { name: "aside" },
    switch: { branch: "constructor" },
    navigate: { entryId: tipOf(commented) },
  })) {
    expect([verb, await codeOf(`session.${verb}`, { id, ...params })]).toEqual([verb, "invalid_params"]);
  }
  expect(await thread.do("get")).toEqual(back);
});

test("shares, and what comes back from one", async () => {
  const thread = await (await aDaemon()).create();
  await thread.do("setShareId", { shareId: "p_1" });
  expect(await thread.do("setAccess", { githubLogins: ["x"] })).toMatchObject({
    shareId: "p_1",
    access: { githubLogins: ["x"] },
  });
  const shares = [{ id: "p_2", requireAuth: false, allowlist: [] }];
  const shared = await thread.do("setShares", { shares });
  expect([shared.shares, shared.shareId, shared.access]).toEqual([shares, undefined, undefined]);

  await thread.do("comment", { annotation: aComment("a_1", "Test", { author: "x" }), authorName: "Here" });
  const { createdAt } = thread;
  const theirs = {
    annotations: ["a_1", "a_2", "a_3"].map((id) => aComment(id, "Copy", { body: "Theirs", createdAt })),
    participants: [{ id: "x", provider: "github", name: "There" }],
    removals: [{ id: "e_1", annotationId: "a_3", createdAt }],
  };
  expect(await thread.do("mergeShared", theirs)).toMatchObject({
    annotations: [
      { id: "a_1", body: "Why?" },
      { id: "a_2", body: "Theirs" },
    ],
    participants: theirs.participants,
  });
  await thread.do("comment", { annotation: aComment("a_3") });
  expect(idsOf((await thread.do("mergeShared", theirs)).annotations)).toEqual(["a_1", "a_2", "a_3"]);
});

test("a repository, its workbench and its diff", async () => {
  const { call, connect, create, home } = await aDaemon();
  const outside = tempDir();
  fs.writeFileSync(`${outside}/private`, "private");
  const repo = aRepo({ "src/a": "one\n", gone: "gone\n", image: "\0" });
  repo.sh(`echo two >src/a; rm gone; echo new >é; git worktree add -q ${outside}/second`);
  const cwd = `${repo.dir}/src`;
  expect(await call("repo.files", { cwd })).toEqual(["gone", "image", "src/a"]);
  expect(await call("repo.files", { cwd: outside })).toEqual([]);
  expect(await call("repo.changes", { cwd })).toEqual([
    { path: "gone", status: "deleted" },
    { path: "src/a", status: "modified" },
    { path: "é", status: "added" },
  ]);
  const { patch, files } = await call("repo.diff", { cwd });
  expect(files[1]).toEqual({ path: "src/a", oldContents: "one\n", newContents: "two\n", status: "modified" });

  const twin = await connect({ role: "owner", token: fs.readFileSync(`${home}/owner.token`, "utf8") });
  const [first, second] = await Promise.all([
    call("session.workbench", { cwd }),
    twin.call("session.workbench", { cwd: repo.dir }),
  ]);
  expect(first).toMatchObject({
    id: second.id,
    artifact: { type: "diff", content: patch, meta: { title: "Workbench", workbench: true } },
  });
  const elsewhere = [
    await call("session.workbench", { cwd: `${outside}/second` }),
    await call("session.workbench", { cwd: outside }),
  ];
  expect(new Set(idsOf([first, ...elsewhere])).size).toBe(3);

  const thread = await create(
    { type: "diff", content: patch, files },
    { repoRoot: repo.dir, branch: "main" },
  );
  await thread.do("setViewed", { viewedPaths: ["gone"] });
  expect((await thread.do("setViewed", { viewedPaths: ["é"] })).viewedPaths).toEqual(["gone", "é"]);
  expect((await thread.do("setViewed", { viewedPaths: [] })).viewedPaths).toBeUndefined();
  const rejections = files.map(({ path }) => ({ path, hunkIndex: 0 }));
  expect(await thread.do("curate", { rejections })).toMatchObject({ curation: rejections, workingCopy: "" });
  expect(await thread.do("curate", { rejections: [] })).not.toHaveProperty("workingCopy");
  expect(await thread.do("refreshDiff")).toEqual({ changed: false });
  expect(await (await create()).do("refreshDiff")).toEqual({ changed: false });

  expect(await thread.do("projectFiles")).toEqual(["gone", "image", "src/a"]);
  repo.sh(`ln -s ${outside}/private link; ln -s ${outside} folder; ln -s src/a near; mkfifo pipe`);
  expect([
    await thread.do("fileContents", { path: "src/a" }),
    await call("repo.fileContents", { cwd, path: "near" }),
  ]).toEqual(["two\n", "two\n"]);
  const unsafe = [
    `../${outside.split("/").at(-1)}/private`,
    `${outside}/private`,
    ...words("link folder/private .git/config pipe image gone src"),
  ];
  for (const path of unsafe) expect([path, await thread.do("fileContents", { path })]).toEqual([path, null]);
});

test("Surface handles, and a clean stop", async () => {
  const { call, home } = await aDaemon();
  const id = "ses_any";
  expect([
    await call("herdr.getThreadSurface", { id }),
    await call("ghostty.getThreadSurface", { id }),
  ]).toEqual([null, null]);
  expect(await call("herdr.setThreadSurface", { id, tabId: "t", paneId: "p", mode: "pane" })).toEqual({});
  expect(await call("herdr.getThreadSurface", { id })).toEqual({ tabId: "t", paneId: "p", mode: "pane" });
  const claim = () => call("ghostty.claimThreadSurface", { id });
  expect(await claim()).toBe(true);
  expect(await call("ghostty.setThreadSurface", { id, terminalId: "g" })).toEqual({});
  expect(await claim()).toBe(false);
  expect(await call("ghostty.releaseThreadSurface", { id })).toEqual({});
  expect([await call("ghostty.getThreadSurface", { id }), await claim()]).toEqual([
    { terminalId: "g" },
    true,
  ]);

  const { pid } = await call("daemon.ping");
  expect(await call("daemon.shutdown")).toEqual({});
  await expect.poll(() => isAlive(pid)).toBe(false);
  await expect
    .poll(() => fs.readdirSync(home).filter((name) => /^cueloop\.|^owner\./.test(name)))
    .toEqual([]);
});
