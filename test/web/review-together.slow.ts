/** The browser's review with the other parts: the terminal, agents' turns, checks, other machines and large diffs. */
import { describe, expect, test } from "vitest";
import { aLargeChange } from "../bench/large-diff.ts";
import { aSharedTree } from "../changes/shared-tree.ts";
import { checkToml, configure } from "../checks/checks.ts";
import { aCritic, FINDING, reply } from "../critique/critic.ts";
import { aCueloop } from "../support/cueloop.ts";
import { aMachine } from "../support/machine.ts";
import { aReview, aReviewPage, aShop, SIZES } from "./reviews.ts";

describe.for(SIZES)("on a %s", (size) => {
  test("an agent's turns can be read, and a comment on one is typed to that agent", async () => {
    const { agent, cueloop } = aSharedTree({ "f.txt": "one\ntwo\nthree\n" });
    const robot = await agent();
    await robot.turn("Shout the first line\n@edit f.txt one ONE");
    await robot.turn("Shout the last line\n@edit f.txt three THREE");
    const review = await aReviewPage(size, await robot.review(), { cueloop });
    await review.page.getByLabel("Show", { exact: true }).selectOption("turn-2");
    await review.page.locator(".round-note", { hasText: "Shout the last line" }).waitFor();
    await expect.poll(() => review.page.locator(".line.added .code").allTextContents()).toEqual(["THREE"]);
    await review.comment("Too loud", /THREE/);
    await review.screenshot("review-turn");
    await review.expectAccessible();
    await review.requestChanges();
    await expect.poll(() => JSON.stringify(robot.recorded("prompt")[2])).toMatch(/f\.txt:3.*Too loud/);
  });

  test("of a critic's findings, only those that are accepted reach the agent", async () => {
    const critic = aCritic();
    const id = await critic.open();
    const review = await aReviewPage(size, id, { cueloop: critic });
    await critic.critique(
      id,
      reply(
        FINDING,
        { ...FINDING, line: 3, severity: "low", body: "An odd name." },
        { ...FINDING, line: 3, severity: "medium", body: "No test." },
      ),
    );
    const decide = (body: string, name: string) =>
      review.page
        .locator(".machine-note", { hasText: body })
        .getByRole("button", { name, exact: true })
        .click();
    await review.shows("An odd name.");
    await review.screenshot("review-findings");
    await review.expectAccessible();
    await decide("An odd name.", "Dismiss");
    await review.shows("Dismissed.");
    await decide(FINDING.body, "Accept");
    await review.shows("It is your comment now.");
    await decide("No test.", "Edit and accept");
    await review.box.fill("Test the empty cart.");
    await review.press("Add comment");
    await expect.poll(() => review.page.locator(".machine-note").count()).toBe(0);
    await review.requestChanges();
    const feedback = await review.feedback(3);
    expect(feedback).toMatch(/a\.ts:2[^]*The total is wrong\.[^]*a\.ts:3[^]*Test the empty cart\./);
    expect(feedback).not.toMatch(/An odd name|No test/);
  });

  test("a failed check shows at its line and with its output, and can be added to the feedback", async () => {
    const cueloop = aCueloop();
    configure(
      cueloop,
      checkToml("lint", "echo 'README.md:3: too vague'; exit 1") + checkToml("tests", "echo fine"),
    );
    const review = await aReview(size, { cueloop });
    await review.page.getByRole("article", { name: "check lint" }).getByText("too vague").waitFor();
    await review.screenshot("review-check-note");
    await review.expectAccessible();
    await review.press("lint failed");
    await review.page.getByRole("dialog").getByRole("button", { name: "Add to the feedback" }).click();
    await review.shows("Added to your feedback");
    await review.screenshot("review-checks");
    await review.expectAccessible();
    await review.press("Close");
    await review.requestChanges();
    expect(await review.feedback(3)).toMatch(/lint[^]*README\.md:3: too vague/);
  });
});

test("a comment shows at once on the other side, and the person's own keys and canned comments work", async () => {
  const cueloop = aCueloop();
  configure(cueloop, '[keys]\nactions = ["p"]\n\n[[actions]]\nprompt = "Say it plainly."\n');
  const review = await aReview("desktop", { cueloop });
  const terminal = cueloop.terminal([review.id]);
  await expect.poll(() => terminal.screen()).toContain("good things");
  await review.page.keyboard.type("p1");
  await expect.poll(() => terminal.screen()).toContain("you: Say it plainly.");
  terminal.type("jcFrom the terminal\r");
  await review.page.getByRole("article", { name: "Comment" }).getByText("From the terminal").waitFor();
});

test("a Thread of another machine has a link, and its feedback is stored there", async () => {
  const [cueloop, box] = [aCueloop(), aMachine("box")];
  const id = await box.cueloop.text(["diff", "--no-tui"], { cwd: aShop().dir });
  await box.addTo(cueloop);
  const review = await aReviewPage("phone", `box/${id}`, { cueloop });
  await review.comment("From afar", "good things");
  await review.requestChanges();
  expect((await box.cueloop.run(["wait", id])).stdout).toMatch(/README\.md:3[^]*From afar/);
});

test("a long diff draws only the rows near the screen, and keeps the reader's place", async () => {
  const review = await aReview("desktop", { repo: aLargeChange(30) });
  const { page, id, cueloop } = review;
  const list = page.getByRole("region", { name: "Changes" });
  const lineAtMiddle = () =>
    page.evaluate<string | undefined>('document.elementFromPoint(800, 400).closest(".line")?.textContent');
  const client = await cueloop.connect();
  await client.call("session.annotate", {
    id,
    annotation: { id: "a_0", body: "On the whole", anchor: { quote: "", prefix: "", suffix: "" } },
  });
  await review.shows("On the whole");
  expect(await list.evaluate((element) => element.scrollTop)).toBe(0);
  await client.call("session.removeAnnotation", { id, annotationId: "a_0" });
  await page.keyboard.press("G");
  await expect
    .poll(() => page.locator(".line.cursor").boundingBox())
    .toSatisfy((box) => box !== null && box.y < 800);
  await review.shows("total9_19");

  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await expect.poll(lineAtMiddle).toBeTruthy();
  expect(await page.locator(".line").count()).toBeLessThan(150);
  const before = await lineAtMiddle();
  const annotation = {
    id: "a_1",
    body: "Far above\n".repeat(20),
    location: { path: "src/part0/group0.ts", side: "new", line: 3 },
  } as const;
  await client.call("session.annotate", { id, annotation });
  await review.button("Comments: 1").waitFor();
  expect(await lineAtMiddle()).toBe(before);
  await review.screenshot("review-long");

  // Going up meets rows whose heights were only guessed, and coming back must end on the same line.
  for (const pixels of [-500, -500, -500, -500, 500, 500, 500, 500]) {
    await list.evaluate((element, by) => element.scrollBy(0, by), pixels);
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  }
  expect(await lineAtMiddle()).toBe(before);
  await page.keyboard.press("}");
  await review.shows("Far above");
});
