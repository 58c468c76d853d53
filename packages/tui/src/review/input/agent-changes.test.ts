import { createHash } from "node:crypto";
import { loadSettings } from "@cueloop/config/settings";
import { annotationFor, ContentLoader } from "@cueloop/view-model/internal";
import { openTerminalReview } from "../open.ts";
import { expect, test } from "vitest";
import { context } from "../../../test/reviews.ts";
import { parseInput } from "../../terminal/input.ts";
import { update } from "../update.ts";
import { view } from "../view.ts";
import * as review from "@cueloop/review/internal";

const { settings } = loadSettings({ env: { HOME: "/nonexistent" } });
const NOTHING = { shared: [], turns: [1], notices: [] };
const TURN = {
  type: "turn",
  turn: { n: 1, prompt: "Add a cache", endedAt: "", undone: false },
  turnCount: 2,
};

/** Each file is its two sides, with a word for each line. */
function aDiff(files) {
  const textOf = (words) => `${words.replaceAll(" ", "\n")}\n`;
  const idOf = (words) => createHash("sha1").update(words).digest("hex").slice(0, 7);
  const parts = Object.entries(files).map(([path, sides]) => {
    const [before, after] = sides.map((words) => words.split(" "));
    const lines = review
      .compare(before, after)
      .map(([from, to]) =>
        from === undefined ? `+${after[to]}` : `${to === undefined ? "-" : " "}${before[from]}`,
      );
    const header = `diff --git a/${path} b/${path}\nindex ${sides.map(idOf).join("..")} 100644\n--- a/${path}\n+++ b/${path}`;
    return `${header}\n@@ -1,${before.length} +1,${after.length} @@\n${lines.join("\n")}\n`;
  });
  const oldFiles = Object.entries(files).map(([path, [before]]) => ({ path, contents: textOf(before) }));
  return { content: parts.join(""), oldFiles };
}

function aThread(files, about = NOTHING) {
  const source = { kind: "agent", repoRoot: "/shop", agentId: "tmux-1", upTo: 1, about };
  const artifact = { type: "diff", meta: {}, ...aDiff(files) };
  return review.createThread({ workspace: { repoRoot: "/shop", branch: "main" }, artifact, source }, context);
}

async function open(record, scope?, beside?) {
  const thread = review.toDiscussion(record, context.texts);
  const loader = new ContentLoader({
    thread: async () => thread,
    content: async (which) => review.revisionText(record, which, context.texts),
    changes: async () => ({ ...aDiff(beside), about: NOTHING }),
  });
  const loaded = await loader.load(scope && { scope, round: thread.revision });
  return openTerminalReview(loaded, { settings, warnings: [] }, { cols: 120, rows: 24 });
}

const press = (start, keys) =>
  Array.from(keys)
    .flatMap(parseInput)
    .reduce(({ state }, input) => update(state, input), { state: start });
const screenOf = (state) =>
  view(state)
    .map((row) => row.map(({ text }) => text).join(""))
    .join("\n");

test("shared files are marked, and a notice names the rest of its files on request", async () => {
  const notices = [{ type: "brought-in", operation: "pull", paths: "a b c d e f g".split(" ") }];
  const state = await open(
    aThread({ "a.ts": ["x", "y"], "b.ts": ["x", "y"] }, { ...NOTHING, shared: ["b.ts"], notices }),
  );
  expect(screenOf(state).match(/\w\.ts[ +−1]+shared/g)).toEqual([
    expect.stringMatching(/^b/),
    expect.stringMatching(/^b/),
  ]);
  expect(screenOf(state)).toMatch(/git pull .* a, b, c, d, e and 2 more/);
  expect(screenOf(press(state, "i").state)).toContain("a, b, c, d, e, f, g");
});

test("a comment in a turn goes on the same line of the review, and is shown in both", async () => {
  const record = aThread({ "a.ts": ["theirs one old", "theirs one kept later"] });
  const turn = { "a.ts": ["one old", "one kept dropped"] };
  const state = await open(record, TURN, turn);
  expect(screenOf(state)).toMatch(/turn 1 of 2[^]*prompt: Add a cache/);
  expect(press(state, "cWhy\r").effect.target.location).toMatchObject({ side: "old", line: 3 });
  const { target } = press(state, "/kept\rcWhy\r").effect;
  const annotation = annotationFor(target, { id: "a_1", body: "Why this?" });
  const commented = review.annotate(record, { annotation, by: { role: "owner" } }, context);
  expect(commented.annotations).toMatchObject([
    { location: { side: "new", line: 3 }, anchor: { quote: "kept" } },
  ]);
  expect(screenOf(await open(commented, TURN, turn))).toMatch(/kept[^]*Why this\?[^]*dropped/);

  const refused = press(state, "/dropped\rc").state;
  expect([refused.mode.type, refused.notice.text]).toEqual([
    "reading",
    expect.stringContaining("does not have this line"),
  ]);
  expect(press(state, "x").effect).toBeUndefined();
  expect(press(state, "U").effect.request).toEqual({ kind: "undo", agent: "tmux-1", turn: 1 });
});

test("the whole tree takes no comment on a file that the review lacks", async () => {
  const state = await open(
    aThread({ "b.ts": ["x", "y"] }),
    { type: "tree" },
    { "a.ts": ["x", "y"], "b.ts": ["x", "y"] },
  );
  for (const key of "cCSm")
    expect(press(state, key).state.notice.text).toContain("not among the changes under review");
  expect(press(state, ".c").state.mode.type).toBe("writing");
});

test("the next round shows the agent's new work, and not what others did to the same files", async () => {
  const first = aThread({ "a.ts": ["one two", "one mine two"], "b.ts": ["one", "one mine"] });
  const judged = review.sendMessage(
    first,
    { outcome: "changes_requested", summary: "", actionBodies: {} },
    context,
  );
  const next = aDiff({
    "a.ts": ["theirs one", "theirs one mine fixed"],
    "b.ts": ["theirs one", "theirs one mine"],
  });
  const { content, sections } = await open(review.submitRevision(judged, next, context));
  expect(sections.slice(1).map(({ file }) => file.path)).toEqual(["a.ts"]);
  expect(content.files[0].body().lines.filter(({ kind }) => kind !== "context")).toMatchObject([
    { kind: "added", text: "fixed" },
  ]);
});
