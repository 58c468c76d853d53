import fs from "node:fs";
import { aRepo } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

function aChange() {
  const repo = aRepo({ "src/cache.ts": "one\ntwo\nthree\n" });
  repo.write({ "src/cache.ts": "one\n2\nthree\n", "new.txt": "hello\n" });
  return { ...aCueloop(), repo, here: { cwd: repo.dir } };
}

test("a 300 KB Japanese plan comes back byte for byte", async () => {
  const { dir, text, json, killDaemon } = aCueloop();
  const plan = `# 計画\n\n${"キャッシュを置き換える。𠮷野家 🎌\n".repeat(6200)}終わり`;
  expect(Buffer.byteLength(plan)).toBeGreaterThan(300_000);
  fs.writeFileSync(`${dir}/plan.md`, plan);
  const id = await text(["plan", "plan.md", "--no-tui"]);
  await killDaemon();
  const { artifact } = await json(["session", "get", id]);
  expect(Buffer.from(artifact.content).equals(fs.readFileSync(`${dir}/plan.md`))).toBe(true);
});

test("the feedback's own commands take a diff through a second round to approval", async () => {
  const { repo, here, text, json, run, start } = aChange();
  const id = await text(["diff", "--no-tui"], { cwd: `${repo.dir}/src` });
  const annotate = ["session", "annotate", id, "--file", "src/cache.ts", "--line", "2"];
  await text([...annotate, "--side", "old", "--body", "- Spell it out"]);
  await text(["session", "send-message", id, "--outcome", "changes_requested"]);

  const first = await run(["wait", id]);
  expect(first.code).toBe(3);
  expect(first.stdout).toContain("at src/cache.ts:2 (old side)\n\n> two\n\n- Spell it out");
  expect((await json(["session", "get", id, "--view", "summary"])).delivered).toBe(true);

  repo.write({ "src/cache.ts": "one\nTWO\nthree\n" });
  const [submit, wait] = [...first.stdout.matchAll(/^ {4}cueloop (.*)/gm)].map(([, words]) =>
    words.split(" "),
  );
  const addressed = ["--addressed", /annotation id: (.*)/.exec(first.stdout)[1]];
  expect(await json([...submit, ...addressed])).toMatchObject({
    revision: 2,
    status: "pending",
    openComments: 0,
  });
  expect((await json(["session", "get", id])).artifact.content).toContain("+TWO");
  const second = start(wait);
  await text(["session", "send-message", id, "--outcome", "approved", "--summary", "Thanks"]);
  expect(await second.ended).toMatchObject({ code: 0, stdout: expect.stringMatching(/Approved\n\nThanks/) });

  repo.write({ "new.txt": "more work\n" });
  expect(await text(["diff", "--no-tui"], here)).not.toBe(id);
});

test("opening the same thing again continues its Thread, and other arguments start another", async () => {
  const { repo, here, text, json } = aChange();
  const open = (...args) => text(["diff", "--no-tui", ...args], here);
  const id = await open();
  expect(await open("HEAD")).toBe(id);
  expect(await open("--", "src")).not.toBe(id);
  await text(["session", "send-message", id, "--outcome", "changes_requested"]);
  repo.write({ "new.txt": "changed\n" });
  expect(await open()).toBe(id);
  expect(await json(["session", "get", id, "--view", "summary"])).toMatchObject({ revision: 2 });
});

test("a patch and a reply come from stdin, and a bare opener finds the latest", async () => {
  const { repo, text, json } = aChange();
  const patch = repo.sh("git diff");
  const id = await text(["diff", "-", "--no-tui"], { input: patch });
  expect((await json(["session", "get", id])).artifact).toMatchObject({ type: "diff", content: patch });
  await text(["reply", "-", "--no-tui"], { input: "First" });
  const latest = await text(["reply", "-", "--no-tui"], { input: "Second" });
  expect(await text(["reply", "--no-tui"])).toBe(latest);
});

test("with no terminal, an opener prints the id and says how to open the Thread", async () => {
  const { here, run } = aChange();
  const { code, stdout, stderr } = await run(["diff"], here);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^ses_\d{14}_\w+\n$/)]);
  expect(stderr).toContain(`cueloop ${stdout}`);
});

test("a wait exits 124 when its time is up and 130 on Ctrl-C, and session wait exits 0", async () => {
  const { here, run, start, text, json } = aChange();
  const id = await text(["diff", "--no-tui"], here);
  expect(await run(["wait", id, "--timeout", "50ms"])).toMatchObject({ code: 124, stdout: "" });
  expect(await json(["session", "wait", id, "--timeout-ms", "1"])).toEqual({ status: "pending" });
  const waiting = start(["diff", "--wait"], here);
  await expect.poll(() => waiting.stderr()).toContain("Waiting for a verdict");
  waiting.child.kill("SIGINT");
  expect((await waiting.ended).code).toBe(130);
});

test("session verbs reply, remove, follow events and delete", async () => {
  const { text, json, start, run } = aCueloop();
  const { id } = await json(["session", "create", "--title", "Mine"], { input: "Drop the table\n" });
  const events = start(["session", "events", id, "--ready", "--once"]);
  await expect.poll(() => events.stdout()).toContain("ready");
  await text(["session", "annotate", id, "--annotation-id", "a_1", "--quote", "Drop", "--body", "Why?"]);
  expect((await events.ended).stdout).toContain('"event":"session.updated"');

  const asAgent = ["--role", "agent", "--author", "codex"];
  const replied = await json([
    "session",
    "annotate",
    id,
    "--reply-to",
    "a_1",
    "--body",
    "Unused",
    ...asAgent,
  ]);
  expect(replied.annotations[1]).toMatchObject({ replyTo: "a_1", author: "codex" });
  expect((await run(["session", "remove", id, "a_1", ...asAgent])).code).toBe(1);
  expect((await json(["session", "remove", id, "a_1"])).shelvedAnnotations[0].id).toBe("a_1");
  await text(["session", "delete", id]);
  expect(await json(["session", "list"])).toEqual([]);
});

test("a revision is taken from the Thread's own file, or against the commit that it began at", async () => {
  const { repo, here, text, json, run } = aChange();
  const diff = await text(["diff", "--no-tui"], here);
  const plan = await text(["plan", "new.txt", "--no-tui"], here);
  for (const id of [diff, plan])
    await text(["session", "send-message", id, "--outcome", "changes_requested"]);
  repo.sh("echo better >new.txt; commit");
  const revised = async (id) => (await json(["session", "submit-revision", id])).artifact.content;
  expect(await revised(plan)).toBe("better\n");
  expect(await revised(diff)).toMatch(/\+better[^]*\+2/);

  repo.sh("git reset -q --hard HEAD~1");
  const { code, stdout, stderr } = await run(["session", "submit-revision", diff, "--addressed", "a_typo"]);
  expect([code, JSON.parse(stdout).artifact.content]).toEqual([0, ""]);
  expect(stderr).toContain("no comment a_typo");
});

test("--new leaves a Thread's comments behind, and is what later openings continue", async () => {
  const { here, text, run } = aChange();
  const old = await text(["diff", "--no-tui"], here);
  const unplaced = await run(["session", "annotate", old, "--quote", "nothing like it", "--body", "?"]);
  expect(unplaced).toMatchObject({ code: 0, stderr: expect.stringContaining("not in this revision") });
  const fresh = await text(["diff", "--no-tui", "--new"], here);
  expect(fresh).not.toBe(old);
  expect(await text(["diff", "--no-tui"], here)).toBe(fresh);
});
