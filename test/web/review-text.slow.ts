/** How a review draws its words: comments as Markdown, and long names and lines in the room that they have. */
import { aRepo } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";
import { aSharedTree } from "../changes/shared-tree.ts";
import { aReview, aReviewPage, SIZES } from "./reviews.ts";

const COMMENT = `**Two** things,
both small:

1. Rename \`total\`
2. See https://example.com/a_b_c and [this](javascript:alert(1))

> <img src=x> ![a chart](https://example.com/chart.png)

\`\`\`ts
const a = 1;
\`\`\``;

describe.for(SIZES)("on a %s", (size) => {
  test("a comment shows as Markdown that fetches nothing, and reaches the agent as it was typed", async () => {
    const review = await aReview(size);
    await review.select("good things");
    await review.press("Comment");
    await review.box.fill(COMMENT);
    await review.press("Add comment");
    const card = review.page.getByRole("article", { name: "Comment" });
    await card.locator(".mark-keyword", { hasText: "const" }).waitFor();
    expect(await card.locator("p", { has: review.page.locator("strong") }).innerText()).toBe(
      "Two things,\nboth small:",
    );
    expect(await card.getByRole("listitem").count()).toBe(2);
    await expect.poll(() => card.getByRole("link").allTextContents()).toEqual(["https://example.com/a_b_c"]);
    expect(await card.locator("blockquote").innerText()).toMatch(/<img src=x>\s+a chart/);
    expect(await card.locator("img").count()).toBe(0);
    await review.screenshot("review-markdown");
    await review.expectAccessible();
    await review.requestChanges();
    expect(await review.feedback(3)).toContain(COMMENT);
  });

  test("the next round opens at the agent's closing message, which shows as Markdown", async () => {
    const { agent, cueloop } = aSharedTree({ "f.txt": "one\n" });
    const robot = await agent();
    await robot.turn("@edit f.txt one ONE");
    const review = await aReviewPage(size, await robot.review(), { cueloop });
    const closing = `I **renamed** it:${"\\n- and more".repeat(40)}`;
    // The fake agent obeys the lines of its feedback that start with @.
    await review.press("Finish review");
    await review.page.getByLabel("Summary").fill(`Again.\n@edit f.txt ONE UNO\n@say ${closing}`);
    await review.press("Request changes");
    await review.shows("Round 2 has arrived");
    const note = review.page.locator(".round-note", { has: review.page.getByRole("listitem") });
    expect(await note.locator("p strong").textContent()).toBe("renamed");
    expect(await review.page.locator(".row-list").evaluate((list) => list.scrollTop)).toBe(0);
    await review.screenshot("review-closing");
    await review.expectAccessible();
  });

  test("a long folder hides no file's name, and changed spaces stay within their line", async () => {
    const path = `${"a-long-folder/".repeat(12)}marks.md`;
    const repo = aRepo({ [path]: `| Folder | Holds${" ".repeat(300)}|\n` });
    repo.write({ [path]: "| Folder | Holds |\n" });
    const review = await aReview(size, { repo });
    const isCut = (selector: string) =>
      review.page.locator(selector).evaluate((element) => {
        const text = new Range();
        text.selectNodeContents(element);
        return text.getBoundingClientRect().right > element.getBoundingClientRect().right;
      });
    expect(await isCut(".file-heading strong")).toBe(false);
    expect(await isCut(".line.removed .code")).toBe(false);
    await review.comment("Why?", "| Holds |");
    await review.press(/^Finish review/);
    expect(await review.page.locator(".carried code").innerText()).toMatch(/^marks\.md:1/);
    expect(await isCut(".carried code")).toBe(false);
  });
});
