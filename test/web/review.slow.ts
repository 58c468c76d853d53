/** A review in the browser from its first line to its verdict, judged by what reaches the agent. */
import { describe, expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aReview, aReviewPage, cart, NEW_TOTAL, SIZES } from "./reviews.ts";

describe.for(SIZES)("on a %s", (size) => {
  test("comments, a range, a suggestion and a rejection reach the agent, and round two shows what is new", async () => {
    const review = await aReview(size);
    const { page, press, box, shows } = review;
    await expect
      .poll(() => review.line("const prices").locator(".mark-keyword").first().textContent())
      .toBe("const");
    expect(await review.line("good things").locator(".mark-addedWord").textContent()).toContain("good");
    await review.screenshot("review-diff");

    await review.select("const prices", "prices.reduce");
    await review.screenshot("review-selected");
    await press("Comment");
    await box.fill("Move this into `subtotal()`, and test it.");
    await review.screenshot("review-composer");
    await review.expectAccessible();
    await press("Add comment");
    await shows("lines 5-7");

    await review.select("SHIPPING_COST = 499");
    await press("Suggest");
    await box.fill((await box.inputValue()).replace("499", "399"));
    await press("Add comment");
    await shows("Suggested change");
    await review.select("Math.floor");
    await press("Reject");
    await page.locator(".struck", { hasText: "Math.floor" }).waitFor();
    await review.screenshot("review-commented");
    await review.expectAccessible();

    await press(/^Finish review/);
    await page.getByLabel("Summary").fill("Nearly there.");
    await shows("With 2 comments and 1 rejection");
    await review.screenshot("review-verdict");
    await review.expectAccessible();
    await press("Request changes");
    await shows("No agent is bound");
    await press("Delivery");
    await review.screenshot("review-delivery");
    await press("Close");
    const feedback = await review.feedback(3);
    expect(feedback).toMatch(/cart\.ts:5-7[^]*Move this into `subtotal\(\)`/);
    expect(feedback).toMatch(/shipping\.ts:1[^]*SHIPPING_COST = 399/);
    expect(feedback).toContain("Nearly there.");
    expect(feedback).toContain("Math.floor(amount * 100)");
    await shows("The agent has the feedback.");

    review.repo.write({ "src/cart/cart.ts": cart(NEW_TOTAL.replace("> 3", "> FREE_FROM")) });
    await review.cueloop.text(["diff", "--no-tui"], { cwd: review.repo.dir });
    await shows("FREE_FROM");
    expect(await page.getByLabel("Show", { exact: true }).inputValue()).toBe("since-1");
    expect(await review.line("good things").count()).toBe(0);
    await review.screenshot("review-round-two");
    await review.expectAccessible();
    await page.getByLabel("Show", { exact: true }).selectOption("round-1");
    await shows("only for reading");
    await page.reload();
    await shows("only for reading");
    await shows("length > 3");
  });

  test("approving takes two deliberate taps, and a later comment goes as a follow-up", async () => {
    const review = await aReview(size);
    await review.press("Finish review");
    await review.button("Approve").dblclick();
    await review.shows("again to approve");
    expect((await review.thread()).message).toBeNull();
    await review.button(/again to approve/).click({ delay: 550 });
    await review.feedback(0);

    await review.comment("One more thing", "good things");
    await review.shows("1 new comment not sent yet");
    await review.requestChanges();
    expect(await review.feedback(3)).toContain("One more thing");
  });

  test("a comment is edited, answered from elsewhere, replied to, deleted and brought back", async () => {
    const review = await aReview(size);
    const { press, box, shows, cueloop, id } = review;
    await review.comment("Wyh?", "good things");
    await press("Edit");
    await box.fill("Why good?");
    await press("Save");
    await expect.poll(async () => (await review.thread()).annotations[0]?.body).toBe("Why good?");
    const client = await cueloop.connect();
    const annotation = {
      id: "a_reply",
      replyTo: (await review.thread()).annotations[0].id,
      author: "codex",
      body: "They <b>are</b> good.",
    };
    await client.call("session.annotate", { id, annotation });
    await shows("They <b>are</b> good.");
    await press("Reply");
    await box.fill("Prove it.");
    await press("Add reply");
    await box.waitFor({ state: "detached" });

    await review.comment("Never mind", "const prices");
    const second = review.page.getByRole("article").filter({ hasText: "Never mind" });
    await second.getByLabel("Delete").click();
    await second.waitFor({ state: "detached" });
    await press("Undo");
    await second.waitFor();
    await press(/^Comments/);
    await review.screenshot("review-comments");
    await review.expectAccessible();
    await press(/^Why good/);
    await review.requestChanges();
    expect(await review.feedback(3)).toMatch(/Why good\?[^]*Prove it\.[^]*Never mind/);
  });

  test("more context, viewed marks, the file list and the search find their lines", async () => {
    const review = await aReview(size);
    const { page, press, shows } = review;
    await press("Show the next 20 lines");
    await shows("rule3");
    await review.comment("Unused?", "item.count > 2");
    await page.getByRole("checkbox", { name: "Viewed README.md" }).click();
    await shows("1 of 4 viewed");
    expect((await review.thread()).viewedPaths).toEqual(["README.md"]);
    expect(await review.line("good things").count()).toBe(0);

    if (size === "phone") await press("Files");
    await review.screenshot("review-files");
    await review.expectAccessible();
    await page.getByLabel("Filter the files").fill("old");
    await page.getByRole("navigation").getByText("old.py").click();
    await shows("filtered to 1 file");
    await press("More");
    await review.screenshot("review-more");
    await page.getByRole("dialog").getByText("Search").click();
    await page.getByLabel("Search the review").fill("return 1");
    await page.keyboard.press("Enter");
    await page.locator(".cursor .mark-match").first().waitFor();
    await review.screenshot("review-search");
    await review.requestChanges();
    expect(await review.feedback(3)).toMatch(/cart\.ts:19[^]*Unused\?/);
  });

  test("a plan is commented on, cut and edited as source lines", async () => {
    const cueloop = aCueloop();
    const input =
      "# Cache\n\nUse Redis.\n\n## Steps\n\n- Add the client\n- Drop the table\n\n```ts\nconst ttl = 60;\n```\n";
    const review = await aReviewPage(size, await cueloop.text(["plan", "-", "--no-tui"], { input }), {
      cueloop,
    });
    if (await review.button("Source").count()) await review.press("Source");
    await review.comment("Why Redis?", "Use Redis");
    await review.select("Drop the table");
    await review.press("Cut");
    await review.page.locator(".struck").first().waitFor();
    await review.press("More");
    await review.press("Edit the text");
    const text = review.page.getByRole("textbox", { name: "The text" });
    await text.fill((await text.inputValue()).replace("60", "300"));
    await review.screenshot("review-edit-plan");
    await review.press("Store the edits");
    await review.line("ttl = 300").waitFor();
    await review.screenshot("review-plan-source");
    await review.expectAccessible();
    await review.requestChanges();
    const feedback = await review.feedback(3);
    for (const words of ["Why Redis?", "-- Drop the table", "+const ttl = 300;"])
      expect(feedback).toContain(words);
  });
});

test("the terminal's keys comment on a range, and only Tab and then Enter approves", async () => {
  const review = await aReview("desktop");
  const { keyboard } = review.page;
  const idle = () => review.page.locator(".review[aria-busy=false]").waitFor();
  await keyboard.type(".jvjc");
  await keyboard.type("Two lines");
  await keyboard.press("Control+j");
  await keyboard.type("of words\n");
  await review.shows("lines 5-6");
  await idle();
  // These keys arrive while the daemon is stopped, so they wait behind the first one.
  const daemonPid = await review.cueloop.daemonPid();
  process.kill(daemonPid, "SIGSTOP");
  await keyboard.type("Fcdx and quit").finally(() => process.kill(daemonPid, "SIGCONT"));
  await expect.poll(() => review.box.inputValue()).toBe("dx and quit");
  await keyboard.press("Escape");
  await review.box.waitFor({ state: "detached" });
  await idle();
  await keyboard.type("s\n");
  expect(await review.feedback(3)).toMatch(/cart\.ts:5-6[^]*Two lines\n.*of words/);
  await review.page.getByRole("dialog").waitFor({ state: "detached" });
  await idle();

  await keyboard.type("s\n");
  await review.shows("Nothing was sent");
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await expect.poll(async () => (await review.thread()).message.outcome).toBe("approved");
});

test("side by side, a drag over the numbers comments on those lines, and a click on the old side on that one", async () => {
  const review = await aReview("desktop");
  const gutter = (text: string) => review.line(text).locator(".gutter");
  await review.press("Side by side");
  await gutter("const prices").hover();
  await review.page.mouse.down();
  await gutter("prices.reduce").hover();
  await review.page.mouse.up();
  await review.box.fill("Dragged");
  await review.press("Add comment");
  await review.box.waitFor({ state: "detached" });
  await gutter("Math.round").click();
  await review.box.fill("This was right");
  await review.screenshot("review-split");
  await review.expectAccessible();
  await review.press("Add comment");
  await review.box.waitFor({ state: "detached" });
  expect((await review.thread()).annotations.map(({ location }) => location)).toMatchObject([
    { side: "new", line: 5, endLine: 7 },
    { side: "old", line: 57 },
  ]);
});

test("words that the mouse has selected are what a comment quotes", async () => {
  const review = await aReview("desktop");
  await review.line("const prices").locator(".mark-function", { hasText: "map" }).dblclick();
  await review.press("Comment");
  await review.box.fill("Use flatMap");
  await review.press("Add comment");
  await review.shows("on “map”");
  await review.requestChanges();
  expect((await review.thread()).annotations[0].anchor.quote).toBe("map");
  expect(await review.feedback(3)).toMatch(/cart\.ts:5[^]*Use flatMap/);
});

test("Back leads to the inbox and Forward to the review, with what was being typed", async () => {
  const review = await aReview("phone");
  const { page } = review;
  await review.press("Back");
  await page.getByRole("link", { name: /Work tree/ }).tap();
  await review.select("good things");
  await review.press("Comment");
  await review.box.fill("Half a thought");
  await page.goBack();
  await page.getByRole("link", { name: /Work tree/ }).waitFor();
  await page.goForward();
  await page.getByRole("article", { name: "Draft" }).getByText("Half a thought").waitFor();
  expect(new URL(page.url()).pathname).toBe(`/reviews/${review.id}`);
});
