import { aFakeGh, aRepo } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

async function aReview() {
  const gh = aFakeGh();
  const cueloop = aCueloop({ env: { CUELOOP_GH: gh.command } });
  const repo = aRepo({ "a.ts": "const ttl = 1;\nkeep();\n" });
  const push = (text) => {
    repo.write({ "a.ts": text });
    return gh.push(repo.sh("git diff"));
  };
  const head = push("const ttl = 30;\nwarm();\nkeep();\n");
  const open = (name = "7") => cueloop.text(["review", name, "--no-tui"], { cwd: repo.dir });
  const id = await open();
  const client = await cueloop.connect();
  const comment = (body, location, quote = "") =>
    client.call("session.comment", {
      id,
      annotation: { id: `a_${body.length}`, body, location, anchor: { quote } },
    });
  const send = (outcome = "changes_requested") =>
    client.call("session.sendMessage", { id, outcome, summary: "Nearly." });
  return {
    gh,
    cueloop,
    id,
    head,
    open,
    push,
    comment,
    send,
    post: (...more) => cueloop.run(["review-post", id, ...more]),
  };
}

const at = (line, more) => ({ path: "a.ts", side: "new", line, ...more });

test("a verdict is posted once with its comments, and the next round posts only what is new", async () => {
  const { gh, cueloop, id, head, open, push, comment, send, post } = await aReview();
  expect([await open(gh.url), await cueloop.text(["review", "--no-tui"])]).toEqual([id, id]);
  await comment("A range", at(1, { endLine: 2 }));
  await comment("The old line", at(1, { side: "old" }));
  await comment("```suggestion\n60\n```", at(1), "30");
  await comment("The whole of this file", at(undefined));
  expect(await post()).toMatchObject({ code: 1, stderr: expect.stringContaining("has no verdict to post") });
  await send();

  const results = await Promise.all([post(), post("7")]);
  expect(results.map(({ stdout }) => stdout)).toContain(`${gh.url}#pullrequestreview-1\n`);
  expect(await post()).toMatchObject({ code: 0, stderr: "This verdict has been posted already.\n" });
  expect(gh.reviews()).toEqual([
    {
      event: "REQUEST_CHANGES",
      commit_id: head,
      body: expect.stringContaining("Nearly.\n\n**a.ts**\n\nThe whole of this file"),
      comments: [
        { path: "a.ts", start_line: 1, start_side: "RIGHT", line: 2, side: "RIGHT", body: "A range" },
        { path: "a.ts", line: 1, side: "LEFT", body: "The old line" },
        { path: "a.ts", line: 1, side: "RIGHT", body: "```suggestion\nconst ttl = 60;\n```" },
      ],
    },
  ]);

  const next = push("const ttl = 60;\nwarm();\nkeep();\n");
  expect(await open()).toBe(id);
  await comment("New", at(2));
  await send("approved");
  await post();
  expect(gh.reviews()[1]).toMatchObject({ event: "APPROVE", commit_id: next, comments: [{ body: "New" }] });
});

test("a post whose answer was lost is found again, and not made twice", async () => {
  const { gh, cueloop, send, post } = await aReview();
  await send();
  gh.fail("lost-reply");
  expect(await post()).toMatchObject({ code: 1, stderr: expect.stringContaining("HTTP 502") });
  gh.fail(undefined);
  await cueloop.killDaemon();
  expect(await post()).toMatchObject({ code: 0, stdout: `${gh.url}#pullrequestreview-1\n` });
  expect(gh.reviews()).toHaveLength(1);
});

test("each failure of gh names its cause and its remedy, and leaves the Thread as it was", async () => {
  const { gh, cueloop, id, send, post } = await aReview();
  await send();
  const before = await cueloop.json(["session", "get", id]);
  const failure = (pattern) => ({ code: 1, stdout: "", stderr: expect.stringMatching(pattern) });
  expect(await cueloop.run(["review", "8"])).toEqual(failure(/gh pr view failed: .*Could not resolve/));
  expect(await cueloop.run(["review", "7"], { env: { CUELOOP_GH: "/no/gh" } })).toEqual(
    failure(/not installed[^]*CUELOOP_GH/),
  );
  expect(await post("8")).toMatchObject({ code: 2, stderr: expect.stringContaining("not of 8") });
  gh.fail("logged-out");
  expect(await cueloop.run(["review", "7"])).toEqual(failure(/Log in with: gh auth login/));
  gh.fail("own");
  expect(await post()).toEqual(failure(/your own pull request[^]*--as-comment/));
  expect(await cueloop.json(["session", "get", id])).toEqual(before);
  await post("--as-comment");
  expect(gh.reviews()).toMatchObject([{ event: "COMMENT" }]);
});
