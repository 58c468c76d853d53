/** The buttons that get a review's feedback to its agent, or say that it is there. */
import { describe, expect, test } from "vitest";
import { aSharedTree } from "../changes/shared-tree.ts";
import { tapTwice } from "./inbox.ts";
import { aReview, aReviewPage, SIZES } from "./reviews.ts";

describe.for(SIZES)("on a %s", (size) => {
  test("feedback for no agent is copied, and is marked as arrived only by two taps", async () => {
    const review = await aReview(size, { context: { permissions: ["clipboard-read", "clipboard-write"] } });
    const { page, press, shows } = review;
    await review.comment("Say which things.", "good things");
    await review.requestChanges();
    await press("Delivery");
    await press("Copy the feedback");
    await shows("The feedback is copied.");
    expect(await page.evaluate("navigator.clipboard.readText()")).toMatch(/README\.md:3[^]*Say which things/);

    await press("Mark it as arrived");
    await shows("never send it?");
    expect((await review.thread()).delivered).toBeFalsy();
    await review.button(/never send it/).click({ delay: 550 });
    await shows("The feedback is marked as arrived.");
    await shows("The agent has the feedback.");
    expect((await review.thread()).delivered).toBeTruthy();
    await review.screenshot("review-arrived");
    await review.expectAccessible();
  });

  test("feedback is typed to its agent again", async () => {
    const { agent, cueloop } = aSharedTree({ "f.txt": "one\n" });
    const robot = await agent();
    await robot.turn("@edit f.txt one ONE");
    const review = await aReviewPage(size, await robot.review(), { cueloop });
    const timesSent = () =>
      robot.recorded("prompt").filter((one) => JSON.stringify(one).includes("Too loud"));
    await review.comment("Too loud", /ONE/);
    await review.requestChanges();
    await expect.poll(timesSent).toHaveLength(1);
    await review.press("Delivery");
    await tapTwice(review.button(/^Send .* again/));
    await review.shows("The feedback will be sent again.");
    await expect.poll(timesSent).toHaveLength(2);
    await review.screenshot("review-resent");
  });
});
