/** The review screen after a verdict, and while a diff is out of date. */
import fs from "node:fs";
import { expect, test } from "vitest";
import { aDiff, aDocument, KEY, numbered } from "./review-screen.ts";

test("after a verdict a comment and a reply go as one follow-up, and what was sent stays as it is", async () => {
  const plan = await aDocument("# Plan\n\nOne\n\nTwo\n");
  const screen = await plan.open();
  screen.type("jcWhy one?\rs\r");
  await screen.shows("changes requested ·");
  screen.type("e");
  await screen.shows("has been sent");
  screen.type("rAnd when?\rjcForgotten\r");
  await screen.shows(
    /you \(not sent\): And when\?[^]*you \(not sent\): Forgotten[^]*2 comments stored · not sent/,
  );
  screen.type("s");
  await screen.shows(/Follow-up[^]*With 2 comments[^]*And when\?/);
  screen.type("\r");
  await expect.poll(plan.feedback).toMatch(/adds to the reviewer's last message[^]*And when\?[^]*Forgotten/);
  await screen.hides("not sent");
  expect((await plan.thread()).message.origin.via).toBe("screen");

  screen.type(`s${KEY.tab}`);
  await screen.shows("This takes back your request for changes");
  screen.type("\r");
  await expect.poll(plan.feedback).toContain("now approves");
});

test("Tab in a comment is a tab", async () => {
  const plan = await aDocument("One\n");
  (await plan.open()).type(`call:${KEY.tab}cc\r`);
  await expect.poll(plan.annotations).toMatchObject([{ body: "all:\tcc" }]);
});

test("an approval that an edit has overtaken closes its card, shows the edit, and keeps its summary", async () => {
  const diff = await aDiff({ a: "one\n" }, { a: "two\n" });
  const screen = await diff.open();
  screen.type("sFine");
  await screen.shows("Summary: Fine");
  diff.repo.write({ a: "unseen\n" });
  screen.type(`${KEY.tab}\r`);
  await screen.shows(/unseen[^]*Look at it again/);
  screen.type(`s${KEY.tab}\r`);
  await expect.poll(diff.feedback).toMatch(/Approved\n\nFine/);
});

test("round two shows a rejected change that is still there, and tells the agent's word from a changed line", async () => {
  const first = { "a.txt": numbered(60, { 10: "unwanted", 50: "fifty" }), "b.txt": "two\n" };
  const diff = await aDiff({ "a.txt": numbered(60), "b.txt": "one\n" }, first);
  await diff.call("session.annotate", {
    annotation: { id: "a_1", body: "Why?", location: { path: "a.txt", side: "new", line: 50 } },
  });
  await diff.call("session.curate", { rejections: [{ path: "a.txt", hunkIndex: 0 }], basis: "patch" });
  await diff.call("session.sendMessage", { outcome: "changes_requested" });
  await diff.revise({ "b.txt": "three\n" }, ["a_1"]);
  const screen = await diff.open({ rows: 50 });
  await screen.shows(/still open: 1 rejection, in a.txt[^]*unwanted[^]*you \(agent says addressed\): Why\?/);
  expect([screen.looksOf("unwanted").struck, screen.looksOf("line 11").struck]).toEqual([true, false]);
  screen.type("s\r");
  await expect.poll(diff.feedback).toContain("-line 10\n+unwanted");
});

test("a diff that is out of date says why, is not approved, and comes back by itself", async () => {
  const diff = await aDiff({ a: "one\n" }, { a: "two\n" });
  const screen = await diff.open();
  fs.renameSync(diff.repo.dir, `${diff.repo.dir}.moved`);
  await screen.shows(/Out of date\. There is no folder/);
  screen.type(`s${KEY.tab}\r`);
  await screen.shows("so it is not approved");
  expect((await diff.thread()).status).toBe("pending");
  screen.type(KEY.escape);
  fs.writeFileSync(`${diff.repo.dir}.moved/a`, "three\n");
  fs.renameSync(`${diff.repo.dir}.moved`, diff.repo.dir);
  await screen.shows("three");
  await screen.hides("Out of date");
});
