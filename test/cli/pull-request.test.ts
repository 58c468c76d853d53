import { expect, test } from "vitest";
import { aReview, at } from "../support/pull-request.ts";

test("a verdict is posted once with its comments, and the next round posts only what is new", async () => {
  const { github, cueloop, id, head, open, push, comment, send, post } = await aReview();
  expect([await open(github.url), await cueloop.text(["review", "--no-tui"])]).toEqual([id, id]);
  await comment("A range", at(1, { endLine: 2 }));
  await comment("The old line", at(1, { side: "old" }));
  await comment("```suggestion\n60\n```", at(1), "30");
  await comment("The whole of this file", at(undefined));
  expect(await post()).toMatchObject({ code: 1, stderr: expect.stringContaining("has no verdict to post") });
  await send();

  const results = await Promise.all([post(), post("7")]);
  expect(results.map(({ stdout }) => stdout)).toContain(`${github.url}#pullrequestreview-1\n`);
  expect(await post()).toMatchObject({ code: 0, stderr: "This verdict has been posted already.\n" });
  expect(github.reviews).toEqual([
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
  expect(github.reviews[1]).toMatchObject({
    event: "APPROVE",
    commit_id: next,
    comments: [{ body: "New" }],
    body: expect.stringContaining(`Approved at commit ${next}`),
  });
});
