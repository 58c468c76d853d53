/** What a review in the browser does when the world changes under it. Nothing that was typed is lost. */
import { aRepo } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";
import { aReview, SIZES } from "./reviews.ts";

describe.for(SIZES)("on a %s", (size) => {
  test("words that were typed while the daemon was away survive a reload, and reach the agent", async () => {
    const review = await aReview(size);
    const { page, press, box, shows, cueloop } = review;
    await review.select("good things");
    await press("Comment");
    await box.fill("Typed before");
    await cueloop.killDaemon();
    await page
      .getByText(/reconnect/i)
      .first()
      .waitFor();
    await box.fill("Typed before and after");
    await press("Add comment");
    await shows("nothing was sent");
    await review.screenshot("review-offline");

    // The page is left first, so that only this browser's storage can have the words.
    await page.goto("about:blank");
    expect((await review.thread()).annotations).toEqual([]);
    await review.goto(`/reviews/${review.id}`);
    await page.getByRole("article", { name: "Draft" }).getByText("Typed before and after").waitFor();
    await review.screenshot("review-draft");
    await review.expectAccessible();
    await press("Continue");
    await press("Add comment");
    await box.waitFor({ state: "detached" });
    await page.reload();
    await review.requestChanges();
    expect(await review.feedback(3)).toMatch(/README\.md:3[^]*Typed before and after/);
    expect((await review.thread()).drafts).toEqual([]);
  });

  test("a verdict or a deletion from elsewhere is said, and what was typed stays, also after a reload", async () => {
    const review = await aReview(size);
    const { page, shows, cueloop, id } = review;
    await review.press("Finish review");
    await page.getByLabel("Summary").fill("My long summary");
    await cueloop.text(["session", "send-message", id, "--outcome", "approved"]);
    await shows("A verdict has just been given elsewhere: approved");
    await review.screenshot("review-resolved-elsewhere");
    await expect
      .poll(async () => (await review.thread()).drafts)
      .toMatchObject([{ body: "My long summary" }]);

    await (await cueloop.connect()).call("session.delete", { id });
    await page.getByRole("dialog").getByText("This review was deleted").waitFor();
    await review.press("Close");
    expect(await page.getByLabel("What you had typed").inputValue()).toBe("My long summary");
    await review.screenshot("review-deleted");
    await review.expectAccessible();
    await page.reload();
    await shows("There is no such review");
    expect(await page.getByLabel("What you had typed").inputValue()).toBe("My long summary");
    await review.screenshot("review-gone");
    await review.expectAccessible();
  });

  test("odd files stay text, an out-of-date diff cannot be approved, and an empty one says so", async () => {
    const repo = aRepo({ "a.txt": "one\n", "moved.txt": "same\n".repeat(9) });
    repo.write({
      "<img src=x>.html": "<script>alert(1)</script>\x1b[2J\u202e",
      "zipped.txt": `${"x".repeat(12_000)}END\n`,
      "package-lock.json": "{}\n",
    });
    repo.sh("printf '\\0\\1' > data.bin; git mv moved.txt there.txt");
    const review = await aReview(size, { repo });
    const { page, shows } = review;
    await shows("<script>alert(1)</script>␛[2J<U+202E>");
    await shows("no newline at end of file");
    await shows("binary");
    await review.screenshot("review-odd-files");
    await review.expectAccessible();
    await review.press("Reject");
    await expect.poll(async () => (await review.thread()).curation).toMatchObject([{ path: "data.bin" }]);
    await review.press("Next");
    await review.press("Next");
    await shows(/xEND/);
    await shows("generated, 1 changed line folded");
    await shows("renamed from moved.txt");

    repo.sh("mv .git/HEAD .git/away; echo two > a.txt");
    await shows("Out of date.");
    await review.press("Finish review");
    expect(await review.button("Approve").isDisabled()).toBe(true);
    await review.screenshot("review-stale");
    await review.press("Close");
    repo.sh("mv .git/away .git/HEAD; git reset -q --hard; git clean -qfd");
    await page.getByText("nothing has changed").waitFor();
    await review.screenshot("review-empty");
    await review.expectAccessible();
  });
});

test("an approval is refused when the diff has changed since it was shown", async () => {
  const review = await aReview("desktop");
  await review.press("Finish review");
  await review.press("Approve");
  review.repo.write({ "README.md": "# Shop\n\nIt sells your data.\n" });
  await review.button(/again to approve/).click({ delay: 550 });
  await review.shows("your data");
  expect((await review.thread()).message).toBeNull();
});
