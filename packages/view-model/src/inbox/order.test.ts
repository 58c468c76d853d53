import { expect, test } from "vitest";
import { whyNotDismissed } from "./dismissal.ts";
import { inboxEntry } from "./entries.ts";
import { filterEntries } from "./filter.ts";
import { groupInbox } from "./groups.ts";
import { withDistinctNames } from "./names.ts";
import { arrangeInbox, listInbox, nextPane } from "./order.ts";
import { describeWork } from "./work-words.ts";

const at = (second) => new Date(second * 1000).toISOString();
const aPane = (id, state, second, more = {}) => ({
  type: "pane",
  pane: {
    id,
    instance: id,
    tmuxSocket: "/tmux",
    agent: { kind: "codex", label: "Codex" },
    workspaceLabel: "shop",
    state,
    unseen: false,
    stateChangedAt: at(second),
    ...more,
  },
});
const aThread = (id, second, more = {}) => ({
  type: "thread",
  thread: {
    id,
    title: id,
    artifact: { type: "diff" },
    workspace: { repoRoot: "/shop", branch: "main" },
    revision: 1,
    message: null,
    updatedAt: at(second),
    ...more,
  },
});
const aConversation = (id, state, second) => ({
  type: "conversation",
  conversation: { id, state, agent: "codex", cwd: "/shop", updatedAt: at(second) },
});
const idsOf = (items) => items.map((item) => item[item.type].id);
const anAgent = (id, state, second) => ({
  type: "agent",
  agent: { id, state, reason: null, name: "Codex", cwd: "/shop" },
  since: at(second),
});
const SENT = { message: { outcome: "changes_requested" }, delivered: true };

const ITEMS = [
  aThread("resolved", 9, SENT),
  aPane("running", "running", 9),
  aPane("seen", "done", 9),
  aThread("old review", 1),
  aThread("new review", 2),
  aPane("done lately", "done", 4, { unseen: true }),
  aPane("done long ago", "done", 3, { unseen: true }),
  aThread("awaited", 1, { awaited: true }),
  aPane("blocked lately", "needs-input", 7),
  aConversation("at a dialog", "waiting", 6),
  aConversation("working", "active", 1),
  aConversation("answered", "idle", 1),
  aConversation("warm", "spare", 1),
  aPane("blocked long ago", "needs-input", 5),
];
const NEEDED = [
  "blocked long ago",
  "at a dialog",
  "blocked lately",
  "awaited",
  "done long ago",
  "done lately",
  "new review",
  "old review",
];

test("lists what needs the person, most urgent first, and the rest only on request", () => {
  expect(idsOf(listInbox(ITEMS, { all: false }))).toEqual(NEEDED);
  expect(idsOf(listInbox(ITEMS, { all: true }))).toEqual([
    ...NEEDED,
    "running",
    "working",
    "seen",
    "resolved",
  ]);
});

test.each([
  [{ hold: { reason: "gone" } }, "agent gone", true],
  [{ hold: { reason: "unconfirmed" } }, "unconfirmed", true],
  [{ aftermath: "unchanged" }, "nothing changed", true],
  [{ unsentComments: 2 }, "2 not sent", true],
  [{ agentReplied: true }, "agent replied", true],
  [{ hold: { reason: "busy" } }, "waits: agent busy", false],
  [{ aftermath: "empty" }, "nothing left", false],
  [{}, "changes requested", false],
])("after its verdict, a Thread with %j reads %j, and needs the person: %s", (more, state, isNeeded) => {
  const item = aThread("sent", 1, { ...SENT, ...more });
  expect(inboxEntry(item).state).toBe(state);
  expect(listInbox([item], { all: false })).toEqual(isNeeded ? [item] : []);
});

test("jumps go round the blocked Panes, and on to a finished one when no other is blocked", () => {
  const next = (inView, blocked) => {
    const panes = blocked.map((id, second) => aPane(id, "needs-input", second, { inView: id === inView }));
    return nextPane(listInbox([aPane("done", "done", 0, { unseen: true }), ...panes], { all: false })).id;
  };
  expect([undefined, "a", "b", "c"].map((inView) => next(inView, ["a", "b", "c"]))).toEqual([
    "a",
    "b",
    "c",
    "a",
  ]);
  expect(next("a", ["a"])).toBe("done");
});

test("a filter keeps the entries that hold every word, in any case", () => {
  const entries = listInbox(ITEMS, { all: true }).map(inboxEntry);
  expect(idsOf(filterEntries(entries, "CODEX unseen").map(({ item }) => item))).toEqual([
    "done long ago",
    "done lately",
  ]);
});

test("an agent outside tmux needs the person while it is blocked, in its turn among the Panes", () => {
  const items = [
    aPane("%1", "needs-input", 2),
    anAgent("busy", "running", 0),
    anAgent("asks", "needs-input", 1),
  ];
  expect(idsOf(listInbox(items, { all: false }))).toEqual(["asks", "%1"]);
  expect(idsOf(listInbox(items, { all: true }))).toEqual(["asks", "%1", "busy"]);
});

const inPane = (instance) => ({ agent: { kind: "codex", pane: { instance } } });
const outline = (items) =>
  arrangeInbox(filterEntries(items.map(inboxEntry), "")).map(
    ({ item, isUnderAgent }) => `${isUnderAgent ? "- " : ""}${item[item.type].id}`,
  );

test("reviews sit under their agent and lift it, and only its last settled one stays there", () => {
  const items = [
    aPane("busy", "running", 1),
    aPane("author", "done", 2),
    aThread("older", 3, { ...SENT, ...inPane("author") }),
    aThread("last", 4, { ...SENT, ...inPane("author") }),
    aThread("open", 1, inPane("author")),
    aThread("of an earlier run", 0, inPane("before")),
  ];
  expect(outline(items)).toEqual(["author", "- open", "- last", "of an earlier run", "busy", "older"]);
  expect(idsOf(listInbox(items, { all: false }))).toEqual(["open", "of an earlier run"]);
});

test.each([
  [{ ...aConversation("a", "active", 1), agentId: "run-1" }, { run: { agentId: "run-1" } }],
  [aConversation("a", "active", 1), { run: { agentId: "before a restart" }, sessionId: "a" }],
  [
    { ...anAgent("a", "done", 1), binding: { kind: "pi", pid: 7 } },
    { kind: "pi", pid: 7 },
  ],
  [{ ...anAgent("a", "done", 1), binding: { herdr: { terminalId: "t" } } }, { herdr: { terminalId: "t" } }],
  [aPane("a", "done", 1, { agentPid: 7 }), { kind: "codex", pid: 7 }],
])("a review finds its agent on any host (%#)", (item, agent) => {
  const other = aThread("other", 0, { agent: { kind: "codex", pid: 8 } });
  expect(outline([aThread("review", 1, { agent }), item, other])).toEqual(["a", "- review", "other"]);
});

test("outside tmux, an agent that has finished stays above the running ones while it has changes to review", () => {
  const work = (files) => ({ work: { changes: { files, added: files, removed: 0 } } });
  const items = [
    aPane("running", "running", 1),
    { ...aPane("seen", "done", 9), ...work(1) },
    { ...anAgent("approved", "done", 8), ...work(0) },
    { ...anAgent("changed", "done", 3), ...work(1) },
    { ...aConversation("run", "idle", 2), ...work(1) },
  ];
  expect(idsOf(listInbox(items, { all: true }))).toEqual(["changed", "run", "running", "seen", "approved"]);
});

test("a dismissed agent is hidden, with its settled reviews, but not its open review or its dialog, and a filter finds it", () => {
  const items = [
    { ...aPane("quiet", "done", 1, { unseen: true }), dismissed: true },
    { ...aPane("asks", "needs-input", 1), dismissed: true },
    aThread("review", 1, inPane("quiet")),
    aThread("settled", 1, { ...SENT, ...inPane("quiet") }),
  ];
  expect(outline(items)).toEqual(["asks", "review"]);
  expect(idsOf(listInbox(items, { all: false }))).toEqual(["asks", "review"]);
  expect(filterEntries(items.map(inboxEntry), "dismissed").map(({ id }) => id)).toEqual(["quiet"]);
});

test.each([
  [{ openComments: 0 }, undefined],
  [{ openComments: 1 }, expect.stringContaining("unsent comments")],
  [{ awaited: true }, expect.stringContaining("waits for its verdict")],
  [{ ...SENT, openComments: 1 }, undefined],
  [{ ...SENT, unsentComments: 1 }, expect.stringContaining("unsent comments")],
])("a review with %j is dismissed only if that loses nothing", (more, reason) => {
  expect(whyNotDismissed(aThread("review", 1, more).thread)).toEqual(reason);
});

test("a dismissed review comes back once an agent waits for it", () => {
  const dismissed = (id, more) => ({ ...aThread(id, 1, more), dismissed: true });
  expect(outline([dismissed("glanced at", {}), dismissed("awaited", { awaited: true })])).toEqual([
    "awaited",
  ]);
});

test("an agent's banner is not shown as its last words", () => {
  const noteOf = (reason) => inboxEntry(aPane("%1", "done", 1, { reason, excerpt: "Hello" })).note;
  expect([noteOf("no-turn-yet"), noteOf("turn-ended")]).toEqual(["", "Hello"]);
});

test("a running agent's prompt is shown once, as its task", () => {
  const noteOf = (excerpt) =>
    inboxEntry({ ...aPane("%1", "running", 1, { excerpt }), work: { task: "Add a feed" } }).note;
  expect([noteOf("❯ Add a feed"), noteOf("Reading feed.ts")]).toEqual(["", "Reading feed.ts"]);
});

test("a review with no branch, as in jj or outside a repository, shows none", () => {
  const branchOf = (branch) =>
    inboxEntry(aThread("a", 1, { workspace: { repoRoot: "/shop", branch } })).branch;
  expect([branchOf("main"), branchOf("detached")]).toEqual(["main", ""]);
});

test("no two agents of one project have the same name", () => {
  const automatic = { windowName: "node", windowNameIsAutomatic: true };
  const items = [
    aPane("%1", "done", 1, automatic),
    aPane("%2", "done", 1, automatic),
    { ...aPane("%3", "done", 1, automatic), givenName: "docs" },
    aPane("%4", "done", 1, { ...automatic, workspaceLabel: "blog" }),
    { ...aPane("%5", "done", 1, { windowName: "api" }), agentId: "tmux-0000aaaa" },
    { ...aPane("%5", "done", 1, { windowName: "api", tmuxSocket: "/other" }), agentId: "tmux-0000bbbb" },
  ];
  const names = withDistinctNames(items.map(inboxEntry)).map(({ name, tag = "" }) => `${name} ${tag}`.trim());
  expect(names).toEqual(["Codex %1", "Codex %2", "docs", "Codex", "api aaaa", "api bbbb"]);
});

test.each([
  [{ context: { tokens: 41_300 } }, "context 41k", "ctx 41k"],
  [{ context: { tokens: 999_600 } }, "context 1.0M", "ctx 1.0M"],
  [{ context: { tokens: 129_200, limit: 258_400 } }, "context 50%", "ctx 50%"],
  [{ changes: { files: 2, added: 12, removed: 3 } }, "2 files +12 -3", "+12 -3"],
  [{ changes: { files: 1, added: 0, removed: 0 } }, "1 file", "1 file"],
  [{ changes: { files: 0, added: 0, removed: 0 } }, "", ""],
  [{ changes: "unknown" }, "changes unknown", "changes unknown"],
])("%j reads %j, or %j", (work, full, brief) => {
  const words = (form) =>
    Object.values(describeWork(work, form))
      .flat()
      .map(({ text }) => text)
      .join(" ");
  expect([words("full"), words("brief")]).toEqual([full, brief]);
});

test("an agent stands under the heading of its most urgent review", () => {
  const items = [
    aPane("idle", "done", 1),
    aPane("busy", "running", 2),
    aPane("author", "done", 3),
    aThread("its review", 4, { agent: { pane: { instance: "author" } } }),
    aPane("blocked", "needs-input", 5),
  ];
  const groups = groupInbox(arrangeInbox(items.map(inboxEntry)));
  expect(groups.map(({ title, entries }) => [title, idsOf(entries.map(({ item }) => item))])).toEqual([
    ["Needs you", ["blocked", "author", "its review"]],
    ["Under way", ["busy"]],
    ["Other agents", ["idle"]],
  ]);
});
