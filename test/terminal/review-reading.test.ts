import { expect, test } from "vitest";
import { aDiff, aDocument, KEY, numbered } from "./review-screen.ts";

const aLongFile = (changed = { 50: "changed 50" }) =>
  aDiff({ "a.txt": numbered(100) }, { "a.txt": numbered(100, changed) });
const threeFiles = () =>
  aDiff(
    { "docs/c.md": "c\n", "src/a.ts": "a\n", "src/b.ts": "b\n" },
    { "docs/c.md": "third\n", "src/a.ts": "first\n", "src/b.ts": "second\n" },
  );

test("a narrow screen stacks the sides, a wide one sets them side by side, and | chooses", async () => {
  const screen = await (await aLongFile()).open();
  await screen.shows(/› ?50 +- line 50 .*\n.* 50 \+ changed 50/);
  screen.resize(180, 30);
  await screen.shows(/50 - line 50 +│› ?50 \+ changed 50/);
  screen.type("|");
  await screen.shows(/- line 50 .*\n.*\+ changed 50/);
});

test("side by side, a line stands beside the one that it replaces, and h comments on the old side", async () => {
  const diff = await aDiff(
    { "a.txt": "top\nlet total = 1;\n" },
    { "a.txt": "top\n// why\nlet total = 2;\n" },
  );
  const screen = await diff.open({ cols: 180 });
  await screen.shows(/- let total = 1; +│ +3 \+ let total = 2;/);
  screen.type("jhcold\r");
  await screen.shows("you (old side): old");
  expect(await diff.annotations()).toMatchObject([{ location: { side: "old", line: 2 } }]);
});

test("context opens a step at a time, then to the whole file, and takes comments", async () => {
  const diff = await aLongFile();
  const screen = await diff.open({ rows: 60 });
  await screen.shows("… 46 unchanged lines");
  screen.type("\r");
  await screen.shows(
    /… 26 unchanged lines.*\n.*27 +27 +line 27[^]*73 +73 +line 73.*\n.*… 27 unchanged lines/,
  );
  screen.type("FGcfar away\r");
  await screen.shows(/100 +line 100.*\n.*you: far away/);
  expect(await diff.annotations()).toMatchObject([
    { anchor: { quote: "line 100" }, location: { line: 100 } },
  ]);
  await (await diff.open()).shows(/100 +line 100.*\n.*you: far away/);
});

test("a patch that came alone says that it has no more context", async () => {
  const screen = await (await aDocument("--- a/x\n+++ b/x\n@@ -9,1 +9,1 @@\n-old\n+new\n", "diff")).open();
  screen.type("\r");
  await screen.shows("came without the rest of that file");
});

test("W hides changes of whitespace alone, and says so", async () => {
  const screen = await (await aLongFile({ 20: "  line  20", 50: "changed 50" })).open();
  await screen.shows("+   line  20");
  screen.type("W");
  await screen.shows(/whitespace hidden[^]*\+ changed 50/);
  expect(screen.text()).not.toMatch(/line +20/);
});

test("a long line wraps, or scrolls sideways", async () => {
  const screen = await (await aLongFile({ 50: `start ${"middle ".repeat(12)}finish` })).open({ cols: 70 });
  await screen.shows(/start.*\n.*finish/);
  screen.type("\\");
  await screen.shows(/start.*…/);
  expect(screen.text()).not.toContain("finish");
  screen.type("lll");
  await screen.shows("finish");
  expect(screen.text()).not.toContain("start");
});

test("a page down through wrapped lines leaves the cursor in sight", async () => {
  const screen = await (
    await aDiff({ keep: "" }, { "a.txt": numbered(30).replaceAll("\n", `${" long".repeat(24)}\n`) })
  ).open({ cols: 60, rows: 15 });
  screen.type("\x04");
  await screen.hides("line 1 ");
  expect(screen.text()).toContain("›");
});

test("a minified line is shown a part at a time, and search finds its place in it", async () => {
  const minified = `${"a".repeat(5000)}second${"b".repeat(9000)}needle${"c".repeat(99_000)}\n`;
  const screen = await (await aDiff({ keep: "" }, { "a.txt": minified })).open();
  await screen.shows("characters 1-5000 of 113012");
  screen.type("l");
  await screen.shows(/characters 5001-10000.*\n.*second/);
  screen.type("/needle\r");
  await screen.shows("bneedlec");
});

test("search goes round the files in both directions, into a folded one too", async () => {
  const screen = await (
    await aDiff({ "a.txt": "" }, { "a.txt": "x\nNeedle one\n", "yarn.lock": "needle two\n" })
  ).open();
  await screen.shows("generated, 1 changed line folded");
  screen.type("/needle\r");
  await screen.shows(/›.*Needle one/);
  screen.type("n");
  await screen.shows(/›.*needle two/);
  screen.type("N");
  await screen.shows(/›.*Needle one/);
  screen.type("/nothing\r");
  await screen.shows('No line holds "nothing"');
});

test("] and [ go by hunks, and o goes to a file", async () => {
  const screen = await (
    await aDiff({ "a.txt": numbered(60) }, { "a.txt": numbered(60, { 10: "x", 40: "y" }), "b.txt": "bee\n" })
  ).open();
  screen.type("]");
  await screen.shows(/›.*- line 40/);
  screen.type("[");
  await screen.shows(/›.*- line 10/);
  screen.type(`o${KEY.down}\r`);
  await screen.shows(/›.*\+ bee/);
});

test("the filter narrows the files as it is typed", async () => {
  const screen = await (await threeFiles()).open();
  screen.type("fsrc !b.ts\r");
  await screen.shows(/filter: src !b.ts[^]*first/);
  expect(screen.text()).not.toMatch(/second|third/);
  screen.type(`f${KEY.ctrlU}zz\r`);
  await screen.shows("no file passes the filter");
  screen.type(KEY.escape);
  await screen.shows(/third[^]*first[^]*second/);
});

test("a viewed mark folds its file, outlasts the screen, and goes when the file changes", async () => {
  const diff = await threeFiles();
  const first = await diff.open();
  first.type("  ");
  await first.shows(/✓ c.md[^]*✓ a.ts[^]*▸ b.ts/);
  expect(first.text()).not.toMatch(/third|first/);

  const again = await diff.open();
  await again.shows(/✓ c.md[^]*✓ a.ts/);
  await diff.revise({ "src/a.ts": "changed again\n" });
  await again.shows(/✓ c.md[^]*changed again/);
  expect(again.text()).not.toContain("✓ a.ts");
  again.type(" ");
  await again.shows("third");
});

test("generated and huge files start folded, and Enter and z open and close them", async () => {
  const files = { "big.txt": numbered(3001), "gen.go": "// Code generated by x. DO NOT EDIT.\n" };
  const screen = await (await aDiff({ keep: "" }, files)).open();
  await screen.shows(/large, 3001 changed lines folded[^]*generated, 1 changed line folded/);
  screen.type("\r");
  await screen.shows("+ line 1 ");
  screen.type("z");
  await screen.shows("3001 changed lines folded");
});

test("renames, modes, binaries, line endings and a missing final newline are each said", async () => {
  const diff = await aDiff(
    { "old.txt": numbered(9), "run.sh": "x\n", "end.txt": "a\n", "crlf.txt": "a\n" },
    String.raw`git mv old.txt new.txt; chmod +x run.sh; printf 'a\0b' > pic.bin; printf a > end.txt; printf 'a\r\n' > crlf.txt`,
  );
  const screen = await diff.open({ rows: 40 });
  for (const fact of [
    "renamed from old.txt",
    "mode 100644 → 100755 (now executable)",
    "new, binary",
    "no newline at end of file",
    "line endings changed",
  ])
    expect(screen.text()).toContain(fact);
});

test("a refresh leaves the reader on the same line, at the same row", async () => {
  const changed = Object.fromEntries([20, 40, 60, 80].map((line) => [line, `changed ${line}`]));
  const diff = await aLongFile(changed);
  const screen = await diff.open({ rows: 20 });
  screen.type("]]j");
  await screen.shows(/›.*changed 60/);
  const { row } = screen.find("changed 60");
  await diff.revise({ "a.txt": `new\nlines\n${numbered(100, changed)}`, "0.txt": "a file above\n" });
  await screen.shows(/›.*62 \+ changed 60/);
  expect(screen.find("changed 60").row).toBe(row);
});

test("opened context moves with its lines", async () => {
  const diff = await aLongFile();
  const screen = await diff.open();
  screen.type("\r/line 30\r");
  await screen.shows(/›.*line 30/);
  await diff.revise({ "a.txt": numbered(100, { 50: "changed 50" }).slice(numbered(15).length) });
  await screen.shows(/› ?30 +15 +line 30/);
});

test("a refresh waits for the comment that is being written, which then follows its line", async () => {
  const diff = await aLongFile();
  const screen = await diff.open();
  screen.type("jchalf");
  await screen.shows("┃ half");
  await diff.revise({ "a.txt": `new\n${numbered(100, { 50: "changed 50" })}` });
  screen.type(" and half\r");
  await screen.shows(/51 \+ changed 50.*\n.*you: half and half/);
});

test("a diff that has become empty says so", async () => {
  const diff = await aLongFile();
  const screen = await diff.open();
  diff.repo.write({ "a.txt": numbered(100) });
  await diff.submit();
  await screen.shows("nothing has changed");
  screen.type("jk]}x zF\rcwhy?\r");
  await screen.shows("you: why?");
});

test("the mouse picks a file, opens a gap, selects lines and scrolls", async () => {
  const diff = await aDiff(
    { "a.txt": "a\n", "b.txt": numbered(90) },
    { "a.txt": "A\n", "b.txt": numbered(90, { 8: "eight" }) },
  );
  const screen = await diff.open({ rows: 20 });
  screen.click("  b.txt");
  await screen.shows(/›.*line 8/);
  screen.click("4 unchanged lines");
  await screen.shows("line 2 ");
  screen.click("line 5");
  screen.dragTo("line 7");
  screen.type("cthese\r");
  await screen.shows("you (lines 5-7): these");
  screen.type("Fg");
  await screen.shows(/›.*- a /);
  screen.wheelDown();
  await screen.hides(/- a /);
});
