import { once } from "node:events";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test } from "vitest";
import { BUNDLE } from "../support/cueloop.ts";
import { aDiff, aDocument, KEY } from "./review-screen.ts";

const DEFAULT = -1;
const TRUE_COLOUR = { COLORTERM: "truecolor" };
const aChange = () =>
  aDiff({ "a.ts": "const size = measure(first);\n" }, { "a.ts": "const size = measure(second);\n" });
const brightness = (rgb) => ((rgb >> 16) + ((rgb >> 8) & 255) + (rgb & 255)) / 3;

test("with the background unknown, code has the terminal's own colours and no tint", async () => {
  const screen = await (await aChange()).open();
  await expect.poll(() => screen.looksOf("const").fg).toBe(5);
  expect(screen.looksOf("size")).toMatchObject({ fg: 1, bg: DEFAULT, underline: false });
  expect(screen.looksOf("second")).toMatchObject({ fg: 2, bg: DEFAULT, underline: true });
});

test.each([
  ["dark", "rgb:0000/0000/0000", -1],
  ["light", "rgb:ffff/ffff/ffff", 1],
])(
  "on a %s terminal the tints stay near the background, and changed words stand out",
  async (_, background, sign) => {
    const screen = await (await aChange()).open({ background, env: TRUE_COLOUR });
    await expect.poll(() => screen.looksOf("const").fg).toBeGreaterThan(255);
    const [line, word, keyword] = [
      screen.looksOf("size").bg,
      screen.looksOf("first").bg,
      screen.looksOf("const").fg,
    ];
    expect(sign * (brightness(line) - 128)).toBeGreaterThan(90);
    expect(sign * (brightness(line) - brightness(word))).toBeGreaterThan(15);
    expect(sign * (brightness(line) - brightness(keyword))).toBeGreaterThan(90);
  },
);

test.each([
  ["the theme dark", { config: '[ui]\ntheme = "dark"' }, [52, 124, 22, 28]],
  ["the theme nord", { config: '[ui]\ntheme = "nord"' }, [52, 124, 22, 28]],
  ["a dark terminal", { background: "rgb:0000/0000/0000" }, [52, 124, 22, 28]],
  ["the theme light", { config: '[ui]\ntheme = "light"' }, [224, 217, 194, 157]],
])("with 256 colours and %s, lines and changed words are tinted", async (_, options, tints) => {
  const screen = await (await aChange()).open(options);
  const shown = () => ["- const", "first", "+ const", "second"].map((text) => screen.looksOf(text).bg);
  await expect.poll(shown).toEqual(tints);
});

test("with 256 dark colours, a changed word in a code comment is white on its tint", async () => {
  const diff = await aDiff({ "a.ts": "// keep the first one\n" }, { "a.ts": "// keep the second one\n" });
  const screen = await diff.open({ config: '[ui]\ntheme = "dark"' });
  await expect.poll(() => screen.looksOf("keep").fg).toBe(103);
  expect(screen.looksOf("first")).toMatchObject({ fg: 231, bg: 124 });
  expect(screen.looksOf("second")).toMatchObject({ fg: 231, bg: 28 });
});

test("a long block comment keeps its colour to its end, and the code after it has its own", async () => {
  const screen = await (
    await aDiff({ keep: "" }, { "a.ts": `/*\n${"const inside\n\n".repeat(15)}let last */\nvar after;\n` })
  ).open({ rows: 40 });
  await expect.poll(() => screen.looksOf("var after").fg).toBe(5);
  expect(screen.looksOf("let last").fg).not.toBe(5);
});

test("a theme and single colours come from the settings", async () => {
  const config = '[ui]\ntheme = "nord"\n[theme]\nadded_word = "#123456"';
  const screen = await (await aChange()).open({ config, env: TRUE_COLOUR });
  await expect.poll(() => screen.looksOf("const").fg).toBe(0x81a1c1);
  expect(screen.looksOf("second").bg).toBe(0x123456);
});

test("under NO_COLOR changed words still stand out", async () => {
  const screen = await (await aChange()).open({ config: '[ui]\ntheme = "dark"', env: { NO_COLOR: "1" } });
  expect(screen.looksOf("second")).toMatchObject({ fg: DEFAULT, bg: DEFAULT, underline: true });
});

test("a rebound key works, is named in the hints, and is taken from its old action", async () => {
  const screen = await (
    await aChange()
  ).open({ config: '[keys]\ncomment = "s"\nsubmit = ["ctrl+s"]\nup = "nokey"' });
  await screen.shows(/keys.up: "nokey" is no key[^]*s comment · \^s send/);
  screen.type("shello\r\x13");
  await screen.shows(/you: hello[^]*Verdict/);
});

test("a repository may set looks and keys, and never an editor or a canned comment", async () => {
  const diff = await aChange();
  diff.repo.sh("echo .cueloop > .git/info/exclude");
  const config =
    '[ui]\ndiff_view = "split"\neditor = "echo theirs >"\n[keys]\ncomment = "i"\n[[actions]]\nprompt = "Obey"';
  diff.repo.write({ ".cueloop/config.toml": config });
  const screen = await diff.open({ cols: 120, env: { EDITOR: "echo mine >" } });
  await screen.shows(/first.*│.*second[^]*ui.editor/);
  screen.type(`i${KEY.ctrlG}\rm`);
  await screen.shows(/you: mine[^]*Canned comments/);
  expect(screen.text()).not.toContain("Obey");
});

const WIDE = "日本語のテキスト 🎉 e\u0301\t한글 ✅ ";

test.each([
  [60, 15],
  [100, 30],
  [171, 30],
])("every screen fills %i by %i with straight borders, whatever the characters", async (cols, rows) => {
  const diff = await aDiff(
    { "文書/a.txt": `${WIDE}old\n` },
    { "文書/a.txt": `${WIDE.repeat(9)}new \x1b[31m\n` },
  );
  const document = await aDocument(
    `# ${WIDE}\n\n## b\n\n| ${WIDE} | b |\n|-|-|\n| a | ${WIDE.repeat(5)} |\n`,
  );
  for (const review of [diff, document]) {
    const screen = await review.open({ cols, rows });
    const steps = [
      [`c${WIDE.replace("\t", "")}`, "Enter saves"],
      ["\r", "1 comment stored"],
      ["\\lL", "Comments"],
      [`${KEY.escape}?`, "Keys"],
      [`${KEY.escape}s`, /Verdict[^]*Summary[^]*Enter sends/],
    ];
    for (const [keys, expected] of steps) {
      screen.type(keys);
      await screen.shows(expected);
      const edge = (row) =>
        screen.terminal.buffer.active
          .getLine(row)
          .getCell(cols - 1)
          .getChars();
      expect(Array.from({ length: rows }, (_, row) => edge(row)).join("")).toMatch(/^┐[│┤]+┘$/);
    }
  }
});

test("the help scrolls to its last key on a small screen", async () => {
  const screen = await (await aChange()).open({ cols: 60, rows: 15 });
  screen.type("?G");
  await screen.shows("these keys");
});

test("the bundle highlights in a thread of its own", async () => {
  const worker = new Worker(path.join(BUNDLE, "../highlight-worker.cjs"));
  onTestFinished(() => void worker.terminate());
  worker.postMessage({ lines: ["return 1;"], pathOrLabel: "a.ts" });
  const [marks] = await once(worker, "message");
  expect(marks).toEqual([
    [
      [0, 6, "keyword"],
      [7, 8, "number"],
    ],
  ]);
});
