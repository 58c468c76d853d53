import { expect, test } from "vitest";
import { aDiff, aDocument, numbered } from "./review-screen.ts";

const FIRST = { 10: "ten", 30: "thirty", 50: "fifty" };

async function aSecondRound() {
  const diff = await aDiff(
    { "a.txt": numbered(90), "b.txt": "b\n", "c.txt": "c\n" },
    { "a.txt": numbered(90, FIRST), "b.txt": "settled\n", "c.txt": "unwanted\n" },
  );
  const say = (id, line, body) =>
    diff.call("session.annotate", {
      annotation: { id, body, location: { path: "a.txt", side: "new", line } },
    });
  await say("fixed", 10, "spell it out");
  await say("ignored", 30, "and this?");
  await say("gone", 50, "too big");
  await diff.call("session.sendMessage", { outcome: "changes_requested", summary: "Three things" });
  await diff.revise(
    {
      "a.txt": numbered(90, { ...FIRST, 10: "ten!", 50: "another thing entirely", 80: "eighty" }),
      "c.txt": "c\n",
    },
    ["fixed"],
  );
  await diff.call("session.annotate", {
    annotation: { id: "r", replyTo: "ignored", author: "codex", body: "On purpose" },
  });
  return diff;
}

test("round two opens on what changed since the verdict, with each comment and its fate", async () => {
  const screen = await (await aSecondRound()).open({ rows: 60 });
  await screen.shows("round 2 · since round 1");
  const text = screen.text();
  expect(text).toContain("round 1, changes requested: Three things");
  expect(text).toMatch(
    /›10 +- ten .*\n.*10 \+ ten!.*\n.*you \(was "ten", ✓ line changed, agent says addressed\): spell it out/,
  );
  expect(text).toMatch(/30 30 {3}thirty.*\n.*you \(still open\): and this\?.*\n.*↳ codex: On purpose/);
  expect(text).toMatch(/- fifty.*\n.*> fifty.*\n.*you \(outdated\): too big/);
  expect(text).toMatch(/- line 80.*\n.*\+ eighty/);
  expect(text).toMatch(/no longer in the diff.*\n.*- unwanted/);
  expect(text).not.toMatch(/settled|line 30/);
});

test("t shows the whole change, then the earlier round, which is only for reading", async () => {
  const screen = await (await aSecondRound()).open({ rows: 60 });
  screen.type("t");
  await screen.shows(/round 2 · whole[^]*> fifty.*\n.*was on a.txt:50, outdated[^]*- line 30[^]*settled/);
  screen.type("t");
  await screen.shows(/round 1 of 2[^]*\+ fifty[^]*too big[^]*\+ unwanted/);
  expect(screen.text()).not.toContain("eighty");
  screen.type("c");
  await screen.shows("only for reading");
  screen.type("t");
  await screen.shows("since round 1");
});

test("between rounds a comment can be on a new line, an original one, or one that only the last round had", async () => {
  const diff = await aSecondRound();
  const screen = await diff.open({ rows: 60 });
  screen.type("/eighty\rcnew\rkcoriginal\r/fifty\rcearlier\r");
  await screen.shows("earlier");
  await expect
    .poll(async () => (await diff.annotations()).slice(4))
    .toMatchObject([
      { body: "new", anchor: { quote: "eighty" }, location: { side: "new", line: 80 } },
      { body: "original", anchor: { quote: "line 80" }, location: { side: "old", line: 80 } },
      { body: "earlier", anchor: { quote: "fifty" }, orphan: true },
    ]);
});

test("a file that has left the diff takes comments too", async () => {
  const diff = await aSecondRound();
  const screen = await diff.open({ rows: 60 });
  screen.type(".jcWhy undo it?\rs\r");
  await expect.poll(diff.feedback).toMatch(/c\.txt.*\n\nWhy undo it\?/);
});

test("work that was committed between rounds is not shown as undone", async () => {
  const diff = await aDiff(
    { "a.txt": numbered(30), "b.txt": "b\n" },
    { "a.txt": numbered(30, { 5: "five" }), "b.txt": "kept\n" },
  );
  await diff.call("session.sendMessage", { outcome: "changes_requested" });
  diff.repo.sh("commit");
  await diff.revise({ "a.txt": numbered(30, { 5: "five", 25: "later" }) });
  const screen = await diff.open();
  await screen.shows(/\+ later[^]*reverted or committed/);
  expect(screen.text()).not.toMatch(/- five|- kept/);
});

test("a document's second round shows the changed passages under their headings", async () => {
  const plan = (step) =>
    `# Plan\n\n## Background\n\n${numbered(20)}\n## Steps\n\n${numbered(9)}\nThen **${step}** it.\n`;
  const document = await aDocument(plan("delete"));
  const screen = await document.open();
  screen.type("GcToo bold\rs\r");
  await screen.shows("changes requested · stored");
  await document.revise(plan("archive"));
  await screen.shows(/since round 1[^]*\d +Steps[^]*›.*- Then delete it\.[^]*\+ Then archive it\./);
  expect(screen.text()).toContain("Too bold");
  expect(screen.text()).not.toContain("line 15");
  screen.type("tg");
  await screen.shows("line 15");
});
