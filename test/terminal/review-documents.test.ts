import fs from "node:fs";
import { expect, test } from "vitest";
import { aDocument, anEditor, KEY, numbered } from "./review-screen.ts";

const PLAN = `# Cache plan

Use **bold** moves, \`read()\` and [the guide](https://example.com/guide). <!-- unseen -->

## Steps

- Measure
  - the hits
  - the misses
- [ ] Replace

1. Ship

| Key | Cost |
| --- | ---: |
| a | 1 |
| longer | 200 |

> Mind the gap

\`\`\`ts
const size = 1;
\`\`\`

## Risks

None.
`;

const workingCopy = async (document) => (await document.call("session.get")).workingCopy;

test("a plan is rendered, and M shows its source", async () => {
  const screen = await (await aDocument(PLAN)).open({ cols: 120 });
  const text = screen.text();
  expect(text).toContain("Use bold moves, read() and the guide (https://example.com/guide). <!-- unseen -->");
  expect(text).toMatch(/• Measure.*\n.* {2}◦ the hits.*\n.*\n.*• ☐ Replace[^]*1\. Ship/);
  expect(text).toMatch(/Key {4}│ Cost.*\n.*─┼─.*\n.*a {6}│ {4}1.*\n.*longer │ {2}200/);
  expect(text).toMatch(/▎ Mind the gap[^]*╭─ ts ─.*\n.*│ const size = 1;/);
  expect(text).not.toMatch(/##|\*\*|```/);
  expect(screen.looksOf("bold").bold).toBe(true);
  await expect.poll(() => screen.looksOf("const").fg).not.toBe(screen.looksOf("size").fg);
  screen.type("M");
  await screen.shows("Use **bold** moves");
});

test("a table that is too wide wraps its cells", async () => {
  const screen = await (
    await aDocument(`| A | B |\n|-|-|\n| short | ${"many words ".repeat(9)}end |\n`)
  ).open({ cols: 60 });
  await screen.shows(/short │ many words[^]* {5} │ .*end/);
});

test("a paragraph that was wrapped for a wider page flows, and its words are still found on their line", async () => {
  const [first, second] = ["word ".repeat(13) + "first-end", "second *starts* here."];
  const document = await aDocument(`${first}\n${second}\n`);
  const screen = await document.open({ cols: 60 });
  await screen.shows("first-end second starts here.");
  screen.type("call\rbbcone\r");
  await screen.shows(/you \(lines 1-2\): all.*\n.*you \(on "here"\): one/);
  expect((await document.annotations())[1]).toMatchObject({
    anchor: { quote: "here" },
    location: { line: 2 },
  });
});

test("the outline follows the cursor, and o and ] go to a heading", async () => {
  const screen = await (
    await aDocument(`# One\n\n${numbered(50)}\n## Two\n\n${numbered(50)}\n## Three\n`)
  ).open();
  await screen.shows(/Outline[^]*▸ One/);
  screen.type("]");
  await screen.shows(/▸ {2}Two[^]*› ?54 +Two/);
  screen.type(`o${KEY.down}\r`);
  await screen.shows(/›107 +Three/);
});

test("a comment on a rendered line quotes its source", async () => {
  const document = await aDocument(PLAN);
  const screen = await document.open();
  screen.type("/misses\rcwhich?\r");
  await screen.shows(/the misses.*\n.*you: which\?/);
  expect(await document.annotations()).toMatchObject([
    { anchor: { quote: "  - the misses" }, location: { line: 9 } },
  ]);
});

test.each([
  ["a list item with its children", "Measure", "- Measure\n  - the hits\n  - the misses\n"],
  ["a nested item", "hits", "  - the hits\n"],
  ["a row of a table", "longer", "| longer | 200 |\n"],
  ["a block of code", "size", "```ts\nconst size = 1;\n```\n\n"],
  ["the last paragraph", "None", "\nNone.\n"],
])("x cuts %s, and x again restores it", async (_, word, gone) => {
  const document = await aDocument(PLAN);
  const screen = await document.open();
  screen.type(`/${word}\rx`);
  await screen.shows(new RegExp(`✗.*${word}[^]*edits stored`));
  expect(await workingCopy(document)).toBe(PLAN.replace(gone, ""));
  screen.type("x");
  await screen.hides("✗");
  expect(await workingCopy(document)).toBeUndefined();
});

test("a cut keeps the line endings of the rest, and u takes it back", async () => {
  const document = await aDocument("one\r\n\r\ntwo\r\n\r\nthree");
  const screen = await document.open();
  screen.type("jx");
  await expect.poll(() => workingCopy(document)).toBe("one\r\n\r\nthree");
  screen.type("u");
  await expect.poll(() => workingCopy(document)).toBeUndefined();
});

test("e edits the plan in the editor, and the agent gets the edits as a patch", async () => {
  const document = await aDocument(PLAN);
  const screen = await document.open({
    rows: 40,
    env: { EDITOR: anEditor('sed "s/Ship/Ship on Monday/" "$1" > "$1.new"; mv "$1.new" "$1"') },
  });
  screen.type("e");
  await screen.shows(/✗ 1\. Ship .*\n.*\+ 1\. Ship on Monday/);
  screen.type("s");
  await screen.shows(/changes requested[^]*With your edits/);
  screen.type("\r");
  await expect.poll(document.feedback).toContain("-1. Ship\n+1. Ship on Monday\n");
});

test("a failing editor leaves the plan as it was", async () => {
  const document = await aDocument(PLAN);
  const screen = await document.open({ cols: 200, env: { EDITOR: anEditor('echo junk > "$1"; exit 1') } });
  screen.type("e");
  await screen.shows("exited with 1. Nothing has changed.");
  expect(await workingCopy(document)).toBeUndefined();
});

test("edits of a plan that was revised meanwhile are kept in a file", async () => {
  const document = await aDocument(PLAN);
  const editor = anEditor('echo mine >> "$1"; touch "$0.open"; until [ -e "$0.done" ]; do sleep 0.05; done');
  const script = editor.slice("sh ".length);
  const screen = await document.open({ cols: 200, env: { EDITOR: editor } });
  screen.type("e");
  await expect.poll(() => fs.existsSync(`${script}.open`)).toBe(true);
  await document.revise("# Another plan\n");
  fs.writeFileSync(`${script}.done`, "");
  await screen.shows(/Your text is in \S+/);
  const kept = /Your text is in (\S+)\/plan.md/.exec(screen.text())[1];
  expect(fs.readFileSync(`${kept}/plan.md`, "utf8")).toBe(`${PLAN}mine\n`);
  fs.rmSync(kept, { recursive: true });
  expect(await workingCopy(document)).toBeUndefined();
});

test("a prototype is read as its source, and a selector outlasts an edit of its comment", async () => {
  const document = await aDocument('<main>\n  <button id="buy">Buy</button>\n</main>\n', "prototype");
  await document.call("session.annotate", {
    annotation: { id: "a", anchor: { quote: "Buy", selector: "#buy" }, body: "Bigger" },
  });
  const screen = await document.open();
  await screen.shows(/<button id="buy">Buy<\/button>.*\n.*you \(#buy.*\): Bigger/);
  screen.type("}e, please\r");
  await expect
    .poll(document.annotations)
    .toMatchObject([{ body: "Bigger, please", anchor: { selector: "#buy" } }]);
});

test("a comment on a line that the reviewer added quotes it, and stands at the line above", async () => {
  const document = await aDocument(PLAN);
  await document.call("session.setWorkingCopy", { workingCopy: `${PLAN}\nMeasure again.\n` });
  const screen = await document.open({ rows: 50 });
  await screen.shows("+ Measure again.");
  screen.type("GcWhy I added it\r");
  await screen.shows("1 comment stored");
  // The first of those words is also a line further up, which the comment is not about.
  screen.type("GwcThis word\r");
  await screen.shows("2 comments stored");
  const location = { line: PLAN.split("\n").indexOf("None.") + 1 };
  expect((await document.call("session.get")).annotations).toMatchObject([
    { location, body: "On the text that I added here:\n> Measure again.\n\nWhy I added it" },
    { location, body: "On the text that I added here:\n> Measure\n\nThis word" },
  ]);
});
