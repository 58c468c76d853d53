import { expect, test } from "vitest";
import { aDiff, KEY } from "./review-screen.ts";

const threeFiles = () =>
  aDiff({ keep: "" }, { "a/jk.ts": "first\n", "docs/guide.md": "second\n", "docs/news.md": "third\n" });

test("o filters by every typed word, and stays open while nothing matches", async () => {
  const diff = await threeFiles();
  const screen = await diff.open();
  screen.type("oDOCS");
  await screen.shows(/Go to.*\n.*›.*docs\/guide.md.*\n.*docs\/news.md.*\n.*Filter: DOCS/);
  screen.type(`${KEY.down}\r`);
  await screen.shows(/›.*\+ third/);
  screen.type("oyes this\r");
  await screen.shows(/Nothing matches.*\n.*Filter: yes this/);
  screen.type(`${KEY.ctrlU}ts jk\r`);
  await screen.shows(/›.*\+ first/);
  expect(await diff.thread()).toMatchObject({ status: "pending", drafts: [] });
});

test("m and L filter too, and a digit picks only before anything is typed", async () => {
  const diff = await threeFiles();
  const screen = await diff.open();
  screen.type("mtest 1");
  await screen.shows(/Nothing matches.*\n.*Filter: test 1/);
  screen.type("\x7f\r.m1Lfails");
  await screen.shows(/Comments.*\n.*›.*a\/jk.ts:1 +you: Add a test.*\n.*Filter: fails/);
  expect(await diff.annotations()).toHaveLength(2);
});

test.each([
  ["```suggestion\nreturn 1;\n```", "suggests: return 1;"],
  ["\n````suggestion\n  ```js\n````\nShorter", "Shorter · suggests: ```js"],
  ["```suggestion\n```", "suggests removing it"],
  ["```ts\nlike(this);\n```", "like(this);"],
  ["\n\nLate start", "Late start"],
])("the list and the verdict card give %j as %j", async (body, line) => {
  const diff = await threeFiles();
  const location = { path: "a/jk.ts", side: "new", line: 1 };
  await diff.call("session.annotate", { annotation: { id: "a", kind: "comment", body, location } });
  const screen = await diff.open();
  screen.type("L");
  await screen.shows(`a/jk.ts:1  you: ${line} `);
  screen.type(`${KEY.escape}s`);
  await screen.shows(`a/jk.ts:1  ${line} `);
});

test("a canned suggestion is listed by its replacement", async () => {
  const config = '[[actions]]\nname = "none"\nprompt = "```suggestion\\nreturn null;\\n```"';
  const screen = await (await threeFiles()).open({ config });
  screen.type("m");
  await screen.shows("suggests: return null;  /none");
});
