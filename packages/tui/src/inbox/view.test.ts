import { inboxKeys } from "@cueloop/view-model/internal";
import fc from "fast-check";
import { editorWith } from "@cueloop/view-model/internal/screen";
import { expect, test } from "vitest";
import { rowCells } from "../text/row.ts";
import { screenLines } from "./preview.ts";
import { current, withItems, withPanes } from "./state.ts";
import { update } from "./update.ts";
import { view } from "./view.ts";

const aPane = (number, more = {}) => ({
  id: `%${number}`,
  instance: `run-${number}`,
  tmuxSocket: "/tmux",
  agent: { kind: "codex", label: "Codex" },
  state: "done",
  unseen: false,
  workspaceLabel: "shop/api",
  sessionName: "main",
  windowName: "work",
  stateChangedAt: new Date(number * 1000).toISOString(),
  ...more,
});

const listing = (state, panes, warnings = []) =>
  withPanes(state, {
    items: panes.map(({ work, ...pane }) => ({ type: "pane", pane, work, agentId: pane.instance })),
    servers: [{ tmuxSocket: "/tmux", running: true, stale: false, warnings }],
  });

const EMPTY = {
  size: { cols: 80, rows: 24 },
  keys: inboxKeys({}).keys,

  entries: [],
  shown: [],
  cursor: 0,
  filter: editorWith(""),
  mode: { type: "list" },
  drafts: {},
  previewing: true,
  problems: [],
  nowMs: 60_000,
  connected: true,
};

const press = (state, key) => update(state, { type: "key", key, text: key.length === 1 ? key : undefined });

test("fills the screen exactly, with no control code, at any size and in any mode", () => {
  const text = fc.string({ unit: fc.constantFrom("a", " ", "漢", "🙂", "\x1b", "\n", "─"), size: "medium" });
  const keys = fc.array(fc.constantFrom("j", "G", "r", "/", "?", "p", "x", "R", "ctrl+j", "escape"));
  const size = fc.record({ cols: fc.integer({ min: 20, max: 220 }), rows: fc.integer({ min: 5, max: 60 }) });
  fc.assert(
    fc.property(fc.array(text), keys, size, (words, pressed, size) => {
      const panes = words.map((word, at) =>
        aPane(at, {
          workspaceLabel: word,
          branch: word,
          excerpt: word,
          windowName: word,
          work: { task: word || undefined },
        }),
      );
      const listed = listing({ ...EMPTY, size }, panes, words.slice(0, 1));
      const state = pressed.reduce((before, key) => press(before, key).state, listed);
      const rows = view({ ...state, preview: { key: current(state)?.key, screen: words.join("\n") } });
      expect(rows.map(rowCells)).toEqual(Array(size.rows).fill(size.cols));
      expect(rows.flat().filter((part) => /[\0-\x1f]/.test(part.text))).toEqual([]);
    }),
  );
});

test("the longest blocked leads, and an agent that is done sinks below the running ones once it has been seen", () => {
  const blocked = { state: "needs-input" };
  const panes = [
    aPane(1, { state: "running" }),
    aPane(5),
    aPane(2, { unseen: true }),
    aPane(4, blocked),
    aPane(3, blocked),
  ];
  expect(listing(EMPTY, panes).shown.map(({ id }) => id)).toEqual(["%3", "%4", "%2", "%1", "%5"]);
});

test("a reply goes to the agent that it was begun for, whatever takes its row", () => {
  const writing = press(press(listing(EMPTY, [aPane(1)]), "r").state, "x").state;
  const replaced = listing(writing, [aPane(1, { instance: "another run" })]);
  expect(press(replaced, "enter").effect).toMatchObject({
    type: "send",
    to: { item: { pane: { instance: "run-1" } } },
    text: "x",
  });
});

test("on a review under an agent, the keys for an agent are for that one, and name it", () => {
  const thread = {
    id: "ses_1",
    title: "Work tree",
    artifact: { type: "diff" },
    workspace: { repoRoot: "/shop", branch: "main" },
    agent: { kind: "codex", pane: { instance: "run-1" } },
    updatedAt: new Date(0).toISOString(),
  };
  const other = { ...thread, id: "ses_2", agent: undefined, message: { outcome: "approved" } };
  const threads = [thread, other].map((each) => ({ type: "thread", thread: each }));
  const onReview = press(withItems(listing(EMPTY, [aPane(1)]), "thread", threads), "j").state;
  expect(current(onReview).key).toBe("ses_1");
  const subject = "Codex %1 (work) in shop/api";
  expect(press(onReview, "A").effect).toMatchObject({ type: "answer", address: { agent: "%1" }, subject });
  expect(press(onReview, "r").state.mode).toMatchObject({ type: "reply", to: { id: "%1" } });
  expect(press(press(onReview, "j").state, "U").state.notice.text).toBe("That key is for an agent.");
});

test("at 80 columns, long names leave room for the workspace and still differ", () => {
  const panes = ["one", "two"].map((end, at) =>
    aPane(at, {
      windowName: `cache-miss-handling-part-${end}`,
      agent: { kind: "claude-code", label: "Claude Code" },
      state: "needs-input",
      reason: "permission",
    }),
  );
  const rows = view(listing(EMPTY, panes)).map((row) => row.map(({ text }) => text).join(""));
  expect(rows.slice(1, 3).join("\n")).toMatch(/… %0 +shop\/api.*\n.*… %1 +shop\/api/);
});

test("a click picks a row, and a second opens it", () => {
  const click = (state) => update(state, { type: "click", col: 9, row: 2 });
  const picked = click(listing(EMPTY, [aPane(2), aPane(1)]));
  expect(picked.effect).toBeUndefined();
  expect(click(picked.state).effect).toMatchObject({ type: "open", item: { pane: { id: "%1" } } });
});

test("the cursor's agent is always whole on the screen, and a click on its second row picks it", () => {
  const panes = Array.from({ length: 20 }, (_, at) =>
    aPane(at, { work: at % 3 ? { task: `task ${at}.` } : undefined }),
  );
  let state = listing({ ...EMPTY, size: { cols: 60, rows: 14 } }, panes);
  for (const _ of panes) {
    const rows = view(state).map((row) => row.map(({ text }) => text).join(""));
    const at = rows.findIndex((row) => row.includes("›"));
    const task = current(state).work?.task;
    expect(rows[1]).toContain("done");
    expect(rows[at + 1]).toContain(task ?? "");
    expect(update(state, { type: "click", col: 9, row: task ? at + 1 : at }).effect.item).toBe(
      current(state).item,
    );
    state = press(state, "j").state;
  }
});

test("a wide screen is narrowed by its padding and rules before any word is lost", () => {
  const screen = `╭${"─".repeat(40)}╮\n│ rm -r src${" ".repeat(30)}│\n\n\none two three four five six\n\n\n`;
  expect(screenLines(screen, 16).map((entry) => entry.trimEnd())).toEqual([
    "╭──────────────╮",
    "│ rm -r src    │",
    "",
    "one two three",
    "four five six",
  ]);
});

test.each([
  [{ message: null, stale: { detail: "There is no folder." } }, /◆ out of date[^]*There is no folder\./],
  [{ unsentComments: 2 }, /◆ 2 not sent/],
  [{ agentReplied: true }, /◆ agent replied/],
  [{ agentReplied: true, agent: { label: "Codex" } }, /◇ delivered/],
  [{ agentReplied: true, agent: { label: "Codex" }, aftermath: "unchanged" }, /◆ agent replied/],
])("a Thread with %j says so", (more, expected) => {
  const at = new Date(0).toISOString();
  const thread = {
    id: "ses_1",
    title: "Work tree",
    artifact: { type: "diff" },
    workspace: { repoRoot: "/shop", branch: "main" },
    revision: 1,
    openComments: 0,
    message: { outcome: "changes_requested", sentAt: at },
    delivered: true,
    createdAt: at,
    updatedAt: at,
    ...more,
  };
  const rows = view(withItems(listing(EMPTY, []), "thread", [{ type: "thread", thread }]));
  expect(rows.map((row) => row.map(({ text }) => text).join("")).join("\n")).toMatch(expected);
});
