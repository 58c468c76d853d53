import fs from "node:fs";
import { expect, test } from "vitest";
import { aDiff, anEditor, KEY, numbered } from "./review-screen.ts";

const aChange = () =>
  aDiff({ "a.ts": "one();\n" }, { "a.ts": "one();\nconst total = sum(a, b);\nthree();\n" });

test("a span of words is quoted alone", async () => {
  const diff = await aChange();
  const screen = await diff.open();
  screen.type("wwwwwblllhcwhich sum?\r");
  await screen.shows('you (on "sum(a"): which sum?');
  expect(await diff.annotations()).toMatchObject([
    { anchor: { quote: "sum(a", prefix: "const total = ", suffix: ", b);" }, location: { line: 2 } },
  ]);
});

test("a comment on the whole review shows at the top, and reaches the agent", async () => {
  const diff = await aChange();
  const screen = await diff.open();
  screen.type("RSplit this in two\r");
  await screen.shows(/you: Split this in two.*\n.*── a.ts/);
  screen.type("s\r");
  await expect.poll(diff.feedback).toContain("Split this in two");
});

test("a suggestion starts from the line, and shows as a small diff", async () => {
  const diff = await aChange();
  const screen = await diff.open();
  screen.type(`S${KEY.ctrlU}const total = a + b;\r`);
  await screen.shows(/you: suggests.*\n.*│ - const total = sum\(a, b\);.*\n.*│ \+ const total = a \+ b;/);
  screen.type("s\r");
  await expect.poll(diff.feedback).toContain("```suggestion\nconst total = a + b;\n```");
});

test("canned comments are picked from a list, or named in another comment", async () => {
  const diff = await aChange();
  const config =
    '[[actions]]\nprompt = "Prove it"\n[[actions]]\nname = "why"\nprompt = "Say why"\nmetadata = "Be brief."';
  const screen = await diff.open({ config });
  screen.type("m");
  await screen.shows(/1 +Prove it +\/prove-it.*\n.*2 +Say why +\/why/);
  screen.type("1");
  await screen.shows("you: Prove it");
  screen.type("jc/why\rs\r");
  await expect.poll(diff.feedback).toContain("Say why\n\nBe brief.");
});

test("L lists every comment, and goes to one that the filter hides", async () => {
  const diff = await aDiff({ keep: "" }, { "a.txt": "a\n", "b.txt": "b\n" });
  await diff.call("session.annotate", {
    annotation: { id: "n", kind: "note", anchor: { quote: "b.txt" }, body: "Only moved" },
  });
  const screen = await diff.open();
  await screen.shows("agent (note): Only moved");
  screen.type("cmine\rfa.txt\rL");
  await screen.shows(/Comments.*\n.*a.txt:1 +you: mine.*\n.*b.txt +agent: Only moved/);
  screen.type(`${KEY.down}\r`);
  await screen.shows("┃ agent (note): Only moved");
  screen.type("e");
  await screen.shows("Those are not your words");
});

test("u takes back a delete, an edit and then the comment, whose words stay as a draft", async () => {
  const diff = await aChange();
  const screen = await diff.open();
  screen.type("cfirst\re and second\rduu");
  await screen.shows(/you: first +│[^]*Undone/);
  screen.type("u");
  await screen.shows("draft: first");
  expect(await diff.annotations()).toEqual([]);
});

test("the words of an undone comment are gone in the next round, unless they were taken up again", async () => {
  const diff = await aChange();
  const screen = await diff.open();
  screen.type(`cdropped\rujcwanted\ruc still${KEY.escape}`);
  await screen.shows(/draft: dropped[^]*draft: wanted still/);
  expect((await diff.thread()).drafts).toMatchObject([{ body: "wanted still" }]);
  screen.type(`c\rs\r`);
  await screen.shows("changes requested · stored");
  await diff.revise({ "a.ts": "one();\nconst total = sum(a, b);\nfour();\n" });
  await screen.shows("round 2");
  screen.type("s");
  await screen.shows("Verdict");
  expect(screen.text()).not.toMatch(/draft|dropped/);
});

test("Tab approves with notes, which the agent still gets", async () => {
  const diff = await aChange();
  const screen = await diff.open();
  screen.type(`cnit\rsGood${KEY.tab}`);
  await screen.shows("approved, with notes");
  screen.type("\r");
  await screen.shows("approved · stored");
  expect(await diff.feedback()).toMatch(/Approved\n\nGood[^]*nit/);
});

test("a draft follows its line, and is never put on the line that took its number", async () => {
  const diff = await aChange();
  const screen = await diff.open();
  screen.type(`cunsure${KEY.escape}`);
  await screen.shows("draft: unsure");
  await diff.revise({ "a.ts": "one();\nabove();\nconst total = sum(a, b);\n" });
  await screen.shows(/above\(\).*\n.*const total.*\n.*draft: unsure/);
  screen.type("c\r");
  await expect.poll(diff.annotations).toMatchObject([{ body: "unsure", location: { line: 3 } }]);
});

test("Ctrl-G writes the comment in the editor", async () => {
  const screen = await (await aChange()).open({ env: { EDITOR: anEditor('echo ", and more" >> "$1"') } });
  screen.type(`cSome${KEY.ctrlG}\r`);
  await screen.shows("you: Some, and more");
});

test.each([
  ["fails", anEditor.bind(null, 'echo lost > "$1"; exit 3'), "exited with 3"],
  ["is missing", () => "no-such-editor 2>/dev/null", "was not found"],
  ["deletes the file", anEditor.bind(null, 'rm "$1"'), "left no UTF-8 file"],
])("an editor that %s is named, and the draft is as it was", async (_, editor, cause) => {
  const diff = await aChange();
  const screen = await diff.open({ cols: 200, env: { EDITOR: editor() } });
  screen.type(`ckeep me${KEY.ctrlG}`);
  await screen.shows(cause);
  expect(screen.text()).toMatch(/┃ keep me[^]*Nothing has changed/);
  screen.type("\r");
  await expect.poll(diff.annotations).toMatchObject([{ body: "keep me" }]);
});

test("with the daemon lost, the words stay in their box and are saved once it is back", async () => {
  const diff = await aChange();
  const screen = await diff.open();
  await diff.daemon.stop();
  await screen.shows("daemon lost");
  screen.type("cstill here\r");
  await screen.shows(/┃ still here[^]*│ .*daemon.*\n/i);
  await diff.daemon.start();
  await screen.hides("daemon lost");
  screen.type("\r");
  await screen.shows(/you: still here[^]*1 comment stored/);
});

test("leaving with the daemon lost hands the words back", async () => {
  const diff = await aChange();
  const screen = await diff.open();
  await diff.daemon.stop();
  screen.type("cnowhere to go");
  await screen.shows("nowhere to go");
  screen.type(KEY.ctrlC);
  await expect(screen.exited).rejects.toMatchObject({ hint: expect.stringContaining("nowhere to go") });
});

test("x rejects a hunk and X one change, and the agent gets the patch that is left", async () => {
  const edits = { 10: "ten", 13: "thirteen", 40: "forty" };
  const diff = await aDiff({ "a.txt": numbered(50) }, { "a.txt": numbered(50, edits) });
  const screen = await diff.open({ rows: 40 });
  screen.type("x");
  await screen.shows(/✗ ten[^]*✗ thirteen[^]*\+ forty/);
  expect(screen.looksOf("ten").struck).toBe(true);
  screen.type("uX]xx");
  await screen.shows(/✗ ten[^]*\+ thirteen[^]*\+ forty[^]*Hunk restored/);
  screen.type("s");
  await screen.shows(/changes requested[^]*With 1 rejection/);
  screen.type("\r");
  await screen.shows("changes requested · stored");

  diff.repo.sh("git checkout -q .");
  diff.repo.write({ "left.patch": (await diff.call("session.get")).workingCopy });
  diff.repo.sh("git apply left.patch");
  expect(fs.readFileSync(`${diff.repo.dir}/a.txt`, "utf8")).toBe(
    numbered(50, { 13: "thirteen", 40: "forty" }),
  );
});

test("a file with no lines is rejected whole", async () => {
  const diff = await aDiff({ "run.sh": "x\n" }, "chmod +x run.sh");
  const screen = await diff.open();
  screen.type("x");
  await screen.shows("✗ rejected");
  expect((await diff.call("session.get")).workingCopy).toBe("");
});
