import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { aRepo } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

const PLAN = "# Move\n\nCopy the rows.\n\nDrop the table.\n";
const refusal = (code, pattern) => ({ code, stdout: "", stderr: expect.stringMatching(pattern) });

async function aPlan(cueloop = aCueloop(), input = PLAN) {
  const id = await cueloop.text(["plan", "-", "--no-tui"], { input });
  return { ...cueloop, id, verb: (name, ...args) => cueloop.json(["session", name, id, ...args]) };
}

test("a script cuts, branches, goes back and forks", async () => {
  const { id, verb, text, run } = await aPlan();
  await verb("cut", "1");
  expect(await text(["session", "content", id, "--working-copy"])).toBe("# Move\n\nDrop the table.");
  await verb("branch", "aside");
  expect(await verb("restore", "1", "--line", "3")).not.toHaveProperty("workingCopy");
  await verb("label", "whole");
  expect(await verb("switch", "main")).toHaveProperty("workingCopy");
  const { entries, labels } = await verb("history");
  expect([entries.length, Object.values(labels)]).toEqual([3, ["whole"]]);
  expect(await verb("navigate", entries[0].id)).not.toHaveProperty("workingCopy");
  await verb("name-self", "Security", "--role", "agent", "--author", "sec");
  expect(await verb("fork")).toMatchObject({
    parentSessionId: id,
    participants: [{ id: "sec", name: "Security" }],
  });
  expect(await run(["session", "cut", id, "one"])).toEqual(refusal(2, /BLOCK cannot be "one"/));
});

test("a canned comment is named by a flag, or inside a comment", async () => {
  const { id, dir, verb, run } = await aPlan();
  fs.mkdirSync(`${dir}/.config/cueloop`, { recursive: true });
  fs.writeFileSync(
    `${dir}/.config/cueloop/config.toml`,
    '[[actions]]\nname = "backup"\nprompt = "Back it up first."\n',
  );
  await verb("annotate", "--quote", "Drop", "--action", "backup");
  await verb("annotate", "--whole-review", "--body", "/backup Always.");
  expect(await run(["session", "annotate", id, "--quote", "Drop", "--action", "test"])).toEqual(
    refusal(2, /Use one of: backup\./),
  );
  const { message } = await verb("send-message", "--outcome", "approved");
  expect(message.body.match(/^Back it up.*/gm)).toEqual(["Back it up first. Always.", "Back it up first."]);
});

test("a canned comment's name can be in any script, and a bad entry beside it costs nothing", async () => {
  const { dir, text, json } = aCueloop();
  fs.mkdirSync(`${dir}/.config/cueloop`, { recursive: true });
  fs.writeFileSync(
    `${dir}/.config/cueloop/config.toml`,
    'actions = [{ name = "prüfen", prompt = "Check it." }, { name = "no prompt" }, { prompt = "Größe messen" }]',
  );
  const id = await text(["plan", "-", "--no-tui"], { input: "Drop the table." });
  await text(["session", "annotate", id, "--quote", "Drop", "--action", "größe-messen"]);
  await text(["session", "annotate", id, "--quote", "table", "--action", "prüfen"]);
  await text(["session", "annotate", id, "--quote", "the", "--body", "/prüfen Twice."]);
  const { message } = await json(["session", "send-message", id, "--outcome", "changes_requested"]);
  expect(message.body).toMatch(/Größe messen[^]*Check it\.\n[^]*Check it\. Twice\./);
});

test("a diff takes notes, marks and rejections, and what is left prints byte for byte", async () => {
  const { json, run, argv, env } = aCueloop();
  const repo = aRepo({ a: "1\n", b: "1\r\n" });
  repo.sh(
    String.raw`echo 2 >a; printf 'caf\xe9\r\n' >b; git diff >.git/given.patch; echo '[{"path":"a","body":"Mine"}]' >.git/notes`,
  );
  const create = "session create --type diff --content-file .git/given.patch --snapshot --notes-file".split(
    " ",
  );
  expect(await run([...create, "a"], { cwd: repo.dir })).toEqual(refusal(1, /a is no list of notes/));
  const { id, annotations } = await json([...create, ".git/notes"], { cwd: repo.dir });
  expect(annotations).toMatchObject([
    { kind: "note", body: "Mine", anchor: { quote: "a" }, location: { path: "a" } },
  ]);
  expect((await json(["session", "set-viewed", id, "a", "b"])).viewedPaths).toEqual(["a", "b"]);

  const curate = ["session", "curate", id, "--basis", "patch", "--rejections"];
  expect(await run([...curate, "[{"])).toEqual(refusal(2, /no list of rejections/));
  await json([...curate, '[{"path":"a","hunkIndex":0}]']);
  const printed = `CUELOOP_HOME=${env.CUELOOP_HOME} ${argv.join(" ")} session content ${id} --working-copy`;
  expect(repo.sh(`${printed} | cmp - <(git diff b) && echo same`)).toBe("same\n");
  expect(await run(["session", "content", id, "--file", "c"])).toEqual(refusal(1, /no change to c/));
  expect(await run(["session", "file-contents", id, "../a"])).toEqual(
    refusal(1, /not a text file inside the repository/),
  );
});

test("a prototype's feedback names its file and the selector", async () => {
  const { dir, text, json } = aCueloop();
  fs.writeFileSync(`${dir}/page.html`, '<button id="buy">Buy</button>\n');
  const id = await text(["prototype", "page.html", "--no-tui"]);
  await json(["session", "annotate", id, "--selector", "#buy", "--body", "Larger"]);
  const { message } = await json(["session", "send-message", id, "--outcome", "changes_requested"]);
  expect(message.body).toMatch(/### 1\. Comment \(#buy\)\n\nLarger[^]*--content-file \S+\/page\.html/);
});

test("a Thread goes to another home and comes back with what was said there", async () => {
  const [here, there] = [await aPlan(), aCueloop()];
  const { id } = here;
  const blob = `${here.dir}/review.cueloop`;
  for (const name of ["a_kept", "a_gone"])
    await here.verb("annotate", "--line", "3", "--body", "Mine", "--annotation-id", name);
  await here.text(["export", id, "--output", blob]);
  expect(await there.text(["import", "-"], { input: fs.readFileSync(blob) })).toBe(id);
  expect(await there.json(["session", "get", id])).toEqual(await here.verb("get"));

  await there.json(["session", "annotate", id, "--line", "5", "--body", "Theirs"]);
  await there.json(["session", "remove", id, "a_gone"]);
  await there.text(["export", id, "-o", blob]);
  const merge = async () => (await here.run(["import", blob, "--author", "sec"])).stderr;
  expect([await merge(), await merge()]).toEqual([
    "Comments merged: 1 added, 1 removed.\n",
    "Comments merged: 0 added, 0 removed.\n",
  ]);
  const { annotations } = await here.verb("get");
  expect(annotations.map(({ body, author }) => [body, author])).toEqual([
    ["Mine", undefined],
    ["Theirs", "sec"],
  ]);
});

test("a large Thread leaves out its history to fit in a blob", async () => {
  const content = `${randomBytes(300_000).toString("hex")}\n`;
  const [here, there] = [await aPlan(aCueloop(), content), aCueloop()];
  expect((await here.run(["export", here.id, "-o", "blob"])).stderr).toMatch(/leaves out .*its history/);
  await there.text(["import", `${here.dir}/blob`]);
  expect(`${await there.text(["session", "content", here.id])}\n` === content).toBe(true);
});

test.each([
  ["unpacks past its limit", gzipSync(Buffer.alloc(2 ** 20 + 1, " ")), /unpacks past the limit of 1 MiB/],
  ["is not gzip", "plain", /not a share blob/],
  ["is cut short", gzipSync(PLAN).subarray(0, 20), /cut short/],
  ["holds no Thread", gzipSync('{"schemaVersion":"2"}'), /does not hold a review: schemaVersion/],
])("a blob that %s is refused before a daemon is started", async (_, input, cause) => {
  const { run, daemonPid } = aCueloop();
  expect(await run(["import", "-"], { input })).toEqual(refusal(1, cause));
  expect(await daemonPid()).toBeUndefined();
});

test("an opener goes back to a Thread by its id, by its title, or as the latest", async () => {
  const { id, text, run, verb, ...cueloop } = await aPlan();
  const { id: later } = await aPlan({ text, ...cueloop }, "# Move back\n\nUndo it.\n");
  const diff = await text(["diff", "-", "--no-tui"], { input: "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\n+b\n" });
  const opens = (...args) => text([...args, "--no-tui"]);
  expect(
    await Promise.all([
      opens("plan", "move"),
      opens("plan", "--open", "back"),
      opens("plan", "--latest"),
      opens("diff", "--latest"),
      opens("diff", diff),
    ]),
  ).toEqual([id, later, later, diff, diff]);
  expect(
    await Promise.all([
      run(["plan", "mov"]),
      run(["reply", id]),
      run(["review", "--latest"]),
      run(["plan", "--latest", "move"]),
      run(["plan", id, "--new"]),
    ]),
  ).toEqual([
    refusal(1, new RegExp(`More than one plan[^]*${id}[^]*${later}`)),
    refusal(1, /No reply has the id/),
    refusal(1, /No pull request is waiting/),
    refusal(2, /--latest cannot go with/),
    refusal(2, /--new is for a plan that you submit/),
  ]);
  await verb("send-message", "--outcome", "approved");
  expect(await Promise.all([opens("plan", id), opens("plan", "move")])).toEqual([id, later]);
});
