/**
 * Types prose into every state of every screen, through the pure `update` functions, and expects no approval.
 * To cover a new state, add a row to `SUBJECTS` (what the daemon says) or to `OPENINGS` (what was pressed).
 */
import { inboxEntry, inboxKeys } from "@cueloop/view-model/internal";
import { loadSettings } from "@cueloop/config/settings";
import { draftKeyOf } from "@cueloop/view-model/internal";
import { editorWith, stopWriting } from "@cueloop/view-model/internal/screen";
import { expect, test } from "vitest";
import { aRecord, loadRecord } from "../test/reviews.ts";
import { update as updateDelivery } from "./delivery/update.ts";
import { withItems, withPanes } from "./inbox/state.ts";
import { update as updateInbox } from "./inbox/update.ts";
import { openTerminalReview } from "./review/open.ts";
import { update as updateReview } from "./review/update.ts";
import { parseInput } from "./terminal/input.ts";
import fc from "fast-check";

const AT = "2026-01-01T00:00:00.000Z";
const SETTINGS = loadSettings({ env: { HOME: "/nonexistent" } }).settings;
const SIZE = { cols: 60, rows: 10 };
const PATCH = ["docs/a.md", "src/b.ts"].map(
  (path) => `--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-old\n+new\n`,
);
const { content: DIFF } = await loadRecord(aRecord("diff", PATCH.join("")));
const { content: PLAN } = await loadRecord(aRecord("plan", "# Plan\n\nDo this.\n\n## Docs\n"));
const COMMENT = {
  id: "a_1",
  kind: "comment",
  body: "Why?",
  anchor: { quote: "old", prefix: "", suffix: "" },
  location: { path: "docs/a.md", side: "old", line: 1 },
  createdAt: AT,
};
const THREAD = {
  id: "ses_1",
  title: "Cache",
  workspace: { repoRoot: "/shop", branch: "main" },
  artifact: { type: "diff", meta: {} },
  status: "pending",
  revision: 1,
  contentId: "c1",
  openComments: 0,
  updatedAt: AT,
  annotations: [],
  participants: [],
  drafts: [],
  rounds: [{ revision: 1, contentId: "c1" }],
  curation: [],
  viewedPaths: [],
  message: null,
};
const PANE = {
  id: "%1",
  instance: "run-1",
  tmuxSocket: "/tmux",
  agent: { kind: "codex", label: "Codex" },
  state: "done",
  workspaceLabel: "shop",
  stateChangedAt: AT,
};

/** `thread` and `state` hold what differs from a diff that has just opened. */
const SUBJECTS = {
  "a diff": {},
  "a diff with a comment": { thread: { annotations: [COMMENT], openComments: 1 } },
  "a diff with a note": { thread: { annotations: [{ ...COMMENT, kind: "note" }] } },
  "a diff with a saved summary": {
    thread: { drafts: [{ key: draftKeyOf({ type: "summary" }), body: "Ok" }] },
  },
  "a pull request": { thread: { source: { kind: "pr", url: "https://github.com/o/r/pull/1" } } },
  "a plan": { content: PLAN },
  "an edited plan": { content: PLAN, thread: { workingCopyId: "c2" } },
  "a round with its verdict": { thread: { status: "resolved", message: { outcome: "changes_requested" } } },
  "a lost daemon": { state: { connection: "lost" } },
};

/** The keys that lead to each state from the review screen. */
const OPENINGS = {
  reading: ["", "v", "w", "}", "s\t\x1b", "s\t\t\x1b"],
  writing: ["c", "C", "R", "jS", "}r", "cWhy\t"],
  // With Approve chosen, Enter alone is the deliberate approval. Every sentence has a character before its Enter.
  verdict: ["s", "s\t", "s\t\t", "s\t\t\t", "sFine\t", "s\t\x1bs", "s\t\x07"],
  searching: ["/"],
  filtering: ["f"],
  picking: ["o", "L", "m"],
  help: ["?"],
  inbox: ["q", "q/", "q?", "qGr", "qgr"],
  delivery: ["a", "a/"],
};

const REBINDINGS = [
  {},
  { submit: ["enter"], inbox: { open: ["space", "s"], agent: ["enter"] } },
  { submit: ["space", "e", "tab"], cancel: ["t"], down: ["s"], inbox: { review: ["e", "o"] } },
];

/** The review screen, on top of the inbox that it was opened from. */
function open({ thread: changes = {}, content = DIFF, state = {} }, keys = {}) {
  const thread = { ...THREAD, ...changes };
  const settings = { ...SETTINGS, keys };
  const review = { ...openTerminalReview({ thread, content }, { settings, warnings: [] }, SIZE), ...state };
  const empty = {
    entries: [],
    size: SIZE,
    keys: inboxKeys(keys.inbox ?? {}).keys,
    shown: [],
    cursor: 0,
    filter: editorWith(""),
    mode: { type: "list" },
    drafts: {},
    problems: [],
  };
  const inbox = withPanes(withItems(empty, "thread", [{ type: "thread", thread }]), {
    items: [{ type: "pane", pane: PANE }],
    servers: [{ warnings: [] }],
  });
  return {
    front: "review",
    review,
    inbox,
    delivery: { size: SIZE, thread, agents: [inboxEntry({ type: "pane", pane: PANE })] },
    sent: [],
  };
}

const UPDATES = { review: updateReview, inbox: updateInbox, delivery: updateDelivery };
/** The screen that an effect brings to the front. */
const NEXT_SCREEN = {
  quit: "inbox",
  open: "review",
  review: "review",
  "show-delivery": "delivery",
  leave: "review",
};

/** Stands in for the effects. A Thread stays pending after a verdict, so that the keys after it count too. */
function take(screens, input) {
  const { state, effect } = UPDATES[screens.front](screens[screens.front], input);
  const type = effect?.type ?? effect;
  const closesBox =
    screens.front === "review" && ["save-comment", "keep-draft", "send-verdict"].includes(type);
  return {
    ...screens,
    [screens.front]: closesBox ? stopWriting(state) : state,
    front: NEXT_SCREEN[type] ?? screens.front,
    sent: effect?.outcome ? [...screens.sent, effect.outcome] : screens.sent,
  };
}

const keysOf = (text) => Array.from(text).flatMap(parseInput);
const press = (screens, text) => keysOf(text).reduce(take, screens);

const WORDS =
  "s this is fine yes docs tests looks good Also, approve ok? y 1 ls /help q größe 日本語 🎉".split(" ");
const word = fc.oneof(fc.constantFrom(...WORDS), fc.string({ minLength: 1, maxLength: 4 }));
const typed = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => keysOf(words.join(" ")));
const pasted = fc.constantFrom("\t", "s\t\r", "a\tb\n", "\x1b[Z\r").map((text) => [{ type: "paste", text }]);
const sentence = fc
  .tuple(fc.oneof({ arbitrary: typed, weight: 5 }, pasted), fc.constantFrom("\r", "\r\r"))
  .map(([inputs, ending]) => [...inputs, ...keysOf(ending)]);
const RUNS_PER_STATE = 4;

test.each(Object.entries(SUBJECTS))("no prose approves %s, from any state", (name, subject) => {
  const starts = REBINDINGS.flatMap((keys) =>
    Object.values(OPENINGS)
      .flat()
      .map((opening) => {
        const screens = press(open(subject), opening);
        const rebound = open(subject, keys);
        const review = { ...screens.review, keys: rebound.review.keys };
        const inbox = { ...screens.inbox, keys: rebound.inbox.keys };
        return { opening, keys, screens: { ...screens, review, inbox } };
      }),
  );
  starts.forEach(({ opening, keys, screens }, index) =>
    fc.assert(
      fc.property(sentence, sentence, (first, second) => {
        const { sent } = [...first, ...second].reduce(take, screens);
        expect(sent, JSON.stringify({ opening, keys })).not.toContain("approved");
      }),
      { seed: name.length * 1000 + index, numRuns: RUNS_PER_STATE },
    ),
  );
});

test.each(REBINDINGS.slice(1))("the settings %j are taken", (keys) => {
  const { inbox = {}, ...chosen } = keys;
  const screens = open({}, keys);
  for (const [action, names] of Object.entries(chosen))
    expect(screens.review.keys[action].keys).toEqual(names);
  for (const [action, names] of Object.entries(inbox)) expect(screens.inbox.keys[action].keys).toEqual(names);
});

test.each(Object.entries(OPENINGS))("each opening of %s reaches it", (wanted, openings) => {
  for (const opening of openings) {
    const { front, review } = press(open(SUBJECTS["a diff with a comment"]), opening);
    expect(front === "review" ? review.mode.type : front, JSON.stringify(opening)).toBe(wanted);
  }
});

test.each([
  ["a diff", "s\r", []],
  ["a diff", "s\t\r", ["approved"]],
  ["a diff", "sGood\t\r", ["approved"]],
  ["a diff", "s\t\t\r", ["changes_requested"]],
  ["a diff", "s\t\tSplit it\r", ["changes_requested"]],
  ["a diff", "s\tGood\r", []],
  ["a diff", "s\tGood\r\t\r", ["approved"]],
  ["a diff", "s\tx\x7f\r", []],
  ["a diff", "s\t\x07\r", []],
  ["a diff", "s\t\x1bs\r", []],
  ["a pull request", "s\r", []],
  ["a pull request", "s\t\r", ["approved"]],
  ["a diff with a comment", "s\r", ["changes_requested"]],
  ["a diff with a comment", "s\t\r", ["approved"]],
  ["a diff with a comment", "s\tGood\r", []],
  ["an edited plan", "s\r", ["changes_requested"]],
])("on %s, %j sends %j", (name, keys, sent) => {
  expect(press(open(SUBJECTS[name]), keys).sent).toEqual(sent);
});

test.each(["", "v", "?", "q", "q?", "a"])(
  "a paste after %j, where no text box is open, does nothing",
  (opening) => {
    const screens = press(open({}), opening);
    expect(take(screens, { type: "paste", text: "s\t\r" })).toEqual(screens);
  },
);
