import { expect, test } from "vitest";
import { aDiff, numbered } from "./review-screen.ts";

const everyKind = () =>
  aDiff(
    { "edit.ts": "a\nb\n", "gone.ts": "x\ny\n", "old.ts": numbered(9) },
    String.raw`printf 'a\nc\nd\n' > edit.ts; rm gone.ts; echo n > fresh.ts; git mv old.ts moved.ts`,
  );
const COUNTS = /edit.ts +\+2 −1.*\n.*fresh.ts +A \+1.*\n.*gone.ts +D −2.*\n.*moved.ts +R /;

test("the file list has counts and marks, and on 80 columns shows only on request", async () => {
  const diff = await everyKind();
  await (await diff.open()).shows(COUNTS);
  const narrow = await diff.open({ cols: 80 });
  expect(narrow.text()).not.toContain("Files");
  narrow.type("B");
  await narrow.shows(COUNTS);
  narrow.type("B");
  await narrow.hides("Files");
  narrow.type("o");
  await narrow.shows(COUNTS);
});

test("in round two the list counts what changed since the verdict", async () => {
  const diff = await everyKind();
  await diff.call("session.sendMessage", { outcome: "changes_requested" });
  await diff.revise({ "edit.ts": "a\nc\nd\ne\n" });
  const screen = await diff.open();
  expect(screen.text()).toMatch(/▸ edit.ts +\+1 │/);
});

test("the title bar names a file only while its heading is out of sight", async () => {
  const diff = await aDiff({ keep: "" }, { "a.txt": numbered(60), "b.txt": numbered(60, { 1: "bee" }) });
  const screen = await diff.open({ cols: 80 });
  expect(screen.text().match(/a\.txt/g)).toHaveLength(1);
  screen.type(".");
  await screen.shows(/›.*bee/);
  expect(screen.text().match(/b\.txt/g)).toHaveLength(1);
  screen.type("G");
  await screen.shows(/^┌ b\.txt {2}\+60/);
});

test("a fold names the function that goes on below it, in every round and after it has opened", async () => {
  const body = (changed) => numbered(50, changed).replace(/^line/gm, "    step");
  const source = (...changed) => `def first():\n${body(changed[0])}def second(a):\n${body(changed[1])}`;
  const diff = await aDiff({ "a.py": source() }, { "a.py": source({ 9: "    x" }, { 10: "    y" }) });
  const screen = await diff.open({ rows: 70 });
  await screen.shows(/… 6 unchanged lines · def first\(\):[^]*… 45 unchanged lines · def second\(a\):/);
  screen.type("]\r");
  await screen.shows(/… 25 unchanged lines · def first\(\):[^]*… 17 unchanged lines +│/);
  await diff.call("session.sendMessage", { outcome: "changes_requested" });
  await diff.revise({ "a.py": source({ 9: "    x" }, { 10: "    z" }) });
  await screen.shows(/since round 1[^]*… 58 unchanged lines · def second\(a\):/);
});

test.each([
  [80, ""],
  [200, ""],
  [200, '[keys]\nrounds = ["shift+backspace", "shift+pageDown"]'],
])("on %i columns, with the settings %j, no two entries of the help touch", async (cols, config) => {
  const screen = await (await everyKind()).open({ cols, rows: 40, config });
  screen.type("?");
  await screen.shows(/ {2}whole change, other rounds {2}/);
  expect(screen.text()).not.toContain("…");
});
