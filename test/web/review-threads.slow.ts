import { expect, test } from "vitest";
import { aPullRequest } from "../support/pull-request.ts";
import { aReviewPage } from "./reviews.ts";

test("a thread from GitHub shows as plain text, and a button passes it on", async () => {
  const { github, cueloop, open } = await aPullRequest();
  const comments = [
    { author: "mona", body: "Why <b>warm</b>?\nIt is slow." },
    { author: "hubot", body: "Agreed. [Look](https://example.com/unseen)" },
  ];
  github.threads = [
    { id: "first", path: "a.ts", line: 2, comments },
    {
      id: "outdated",
      path: "a.ts",
      line: 9,
      isOutdated: true,
      diffHunk: "@@ -9 +9 @@\n+cold();",
      comments: comments.slice(1),
    },
  ];
  const { page, thread, screenshot } = await aReviewPage("phone", await open(), { cueloop });
  const card = page.getByRole("article", { name: "GitHub", exact: true });
  await expect.poll(() => card.innerText()).toMatch(/@mona: Why <b>warm<\/b>\?\n.*slow.\n@hubot: Agreed/);
  await screenshot("review-threads");
  await card.getByRole("button", { name: "Pass on" }).tap();
  await expect
    .poll(async () => (await thread()).annotations)
    .toMatchObject([{ kind: "passed-on", location: { line: 2 } }]);
  // Rendered as Markdown, the link would hide its address from the person, and not from the agent.
  const passedOn = page.getByRole("article", { name: "Comment" });
  await passedOn.getByText("[Look](https://example.com/unseen)").waitFor();
});
