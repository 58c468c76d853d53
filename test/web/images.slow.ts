/** Changed images in the browser. `test/daemon/images.slow.ts` has where their bytes come from. */
import { aRepo } from "@cueloop/testkit";
import { describe, expect, test } from "vitest";
import { aPng } from "../support/png.ts";
import { aReview, SIZES } from "./reviews.ts";

const svg = (colour: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="80" height="60" onload="top.document.title = 'ran'">
<rect width="80" height="60" rx="12" fill="${colour}"/>
</svg>\n`;
const GIF = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");

describe.for(SIZES)("on a %s", (size) => {
  test("images are shown side by side with their sizes, are commented on, and are compared with the last round", async () => {
    const repo = aRepo({
      "a-logo.png": aPng(120, 120),
      "b-icon.svg": svg("teal"),
      "c-gone.gif": GIF,
      "from.png": aPng(40, 40),
    });
    repo.sh("rm c-gone.gif; mv from.png d-moved.png");
    repo.write({
      "a-logo.png": aPng(400, 240, [40, 90, 220]),
      "b-icon.svg": svg("orange"),
      "e-huge.png": aPng(1700, 1700),
      "f-damaged.png": aPng(9, 9).subarray(0, 20),
    });
    const review = await aReview(size, { repo });
    const { page, press, shows } = review;
    /** Only the files near the screen are drawn, so this scrolls down until the text is. */
    async function scrollTo(text: RegExp) {
      const isDrawn = async () => {
        if ((await page.getByText(text).count()) > 0) return true;
        if ((await page.getByText("Loading…").count()) === 0)
          await page.locator(".review-body").evaluate((body) => body.scrollBy(0, 200));
        return false;
      };
      await expect.poll(isDrawn, { timeout: 30_000 }).toBe(true);
      await page.getByText(text).first().scrollIntoViewIfNeeded();
    }

    await shows(/Before 120 × 120, 56\.\d KiB/);
    await shows(/After 400 × 240, 375\.\d KiB/);
    const [before, after] = await Promise.all(
      ["Before", "After"].map((label) => page.getByAltText(`${label}: a-logo.png`).boundingBox()),
    );
    expect(before.x + before.width).toBeLessThan(after.x);
    await page.getByAltText("After: b-icon.svg").waitFor();
    await review.screenshot("images");
    await review.expectAccessible();

    await page.getByAltText("After: a-logo.png").click();
    expect((await page.getByRole("dialog").getByRole("img").boundingBox()).width).toBe(400);
    await review.screenshot("images-full-size");
    await press("Close");
    await press("Comment on this image");
    await review.box.fill("Keep it red.");
    await press("Add comment");
    await review.box.waitFor({ state: "detached" });

    await scrollTo(/Deleted 1 × 1/);
    await scrollTo(/Unchanged 40 × 40/);
    await review.screenshot("images-moved");
    await scrollTo(/too large/);
    await scrollTo(/is damaged/);
    await review.screenshot("images-refused");
    await review.expectAccessible();
    expect(await page.title()).not.toContain("ran");

    await review.requestChanges();
    expect(await review.feedback(3)).toMatch(/a-logo\.png \(whole file\)[^]*Keep it red\./);
    repo.write({ "a-logo.png": aPng(300, 240) });
    await review.cueloop.text(["diff", "--no-tui"], { cwd: repo.dir });
    await shows(/Round 1 400 × 240/);
    await shows(/Now 300 × 240/);
    await shows("file changed");
    await review.screenshot("images-round-two");
  });
});

test("JPEG and WebP are shown", async () => {
  const review = await aReview("desktop");
  for (const type of ["jpeg", "webp"]) {
    const address = await review.page.evaluate(
      (name) =>
        Object.assign(document.createElement("canvas"), { width: 30, height: 20 }).toDataURL(`image/${name}`),
      type,
    );
    review.repo.write({ [`A.${type}`]: Buffer.from(address.split(",")[1], "base64") });
  }
  await review.cueloop.text(["diff", "--no-tui"], { cwd: review.repo.dir });
  await review.page.reload();
  await expect.poll(() => review.page.getByText(/Added 30 × 20/).count()).toBe(2);
});
