/** A prototype is used, pointed at and commented on. `sandbox.slow.ts` has what it cannot do. */
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aReviewPage, type Size, SIZES } from "./reviews.ts";

const PAGE = `<!doctype html>
<link rel="stylesheet" href="https://fonts.example/inter.css">
<style>
  body { margin: 0; font: 16px system-ui; } header { padding: 24px; background: #123; color: white; }
  main { display: flex; flex-wrap: wrap; gap: 16px; padding: 24px; }
  .plan { flex: 1 1 260px; padding: 0 16px 16px; border: 1px solid #ccc; border-radius: 8px; }
  button { padding: 12px 20px; font: inherit; }
</style>
<header><h1>Pricing</h1></header>
<main>
  <section class="plan"><h2>Free</h2><button disabled>Your plan</button></section>
  <section class="plan"><h2>Team</h2>
    <button onclick="buy()">Buy <b>now</b> please</button> <a href="#terms">Terms</a> <a href="https://example.com/">Help</a>
  </section>
</main>
<p id="terms">Prices include tax.</p>
<script>
  function buy() {
    localStorage.setItem("seats", Number(localStorage.getItem("seats")) + 1);
    terms.insertAdjacentHTML("beforebegin", "<p class=receipt>Seats: " + localStorage.getItem("seats") + "</p>");
  }
</script>
`;

async function aPrototype(size: Size, text = PAGE) {
  const cueloop = aCueloop();
  const submit = (content: string) => {
    fs.writeFileSync(path.join(cueloop.dir, "pricing.html"), content);
    return cueloop.text(["prototype", "pricing.html", "--no-tui"]);
  };
  const review = await aReviewPage(size, await submit(text), { cueloop });
  const { page, box, press } = review;
  const inner = page.frameLocator("iframe").frameLocator("iframe");
  await inner.getByText("Pricing").waitFor();

  /** Playwright's own click takes no account of a frame that is scaled. */
  async function hit(selector: string, across = 0.1) {
    // The frame learns of a new size a moment after the page has changed it.
    const heightGap = async () =>
      (await inner
        .locator("body")
        .evaluate(
          () =>
            new Promise<number>((done) =>
              requestAnimationFrame(() => requestAnimationFrame(() => done(innerHeight))),
            ),
        )) - (await page.locator("iframe").evaluate((frame) => frame.clientHeight));
    await expect.poll(heightGap).toBe(0);
    await inner.locator(selector).evaluate((element) => element.scrollIntoView({ block: "nearest" }));
    await heightGap();
    const [x, y, width] = await inner.locator(selector).evaluate((element, share) => {
      const area = element.getBoundingClientRect();
      return [area.left + area.width * share, area.top + area.height / 2, innerWidth];
    }, across);
    const frame = await page.locator("iframe").boundingBox();
    const at = [frame.x + (x * frame.width) / width, frame.y + (y * frame.width) / width] as const;
    await (size === "phone" ? page.touchscreen.tap(...at) : page.mouse.click(...at));
  }
  async function write(body: string) {
    await box.fill(body);
    await press("Add comment");
    await box.waitFor({ state: "detached" });
  }
  const markers = () => inner.locator(".marker").filter({ visible: true }).allTextContents();
  return { ...review, inner, submit, hit, write, markers };
}

describe.for(SIZES)("on a %s", (size) => {
  test("a prototype is used and then pointed at, and the agent is given each element's selector, text and line", async () => {
    const prototype = await aPrototype(size);
    const { page, inner, press, hit, write, shows } = prototype;
    await hit("button:enabled");
    await inner.getByText("Seats: 1").waitFor();
    await hit("[href='#terms']");
    await inner.locator("#terms:target").waitFor();
    await hit("[href^=https]");
    await shows("2 things that were blocked");
    await prototype.screenshot("prototype");
    await prototype.expectAccessible();

    await press("Point");
    await hit("button:enabled");
    await prototype.box.waitFor();
    await prototype.screenshot("prototype-composer");
    await write("Say the price here.");
    await hit("button:disabled");
    await write("Make this a badge.");
    await hit(".receipt");
    await write("Show the total too.");
    expect(await inner.locator(".receipt").count()).toBe(1);
    await expect.poll(prototype.markers).toEqual(["1", "2", "3"]);
    await page.getByText(/things that were blocked/).click();
    await shows("https://fonts.example/inter.css");
    await prototype.screenshot("prototype-commented");
    await prototype.expectAccessible();

    const width = () => inner.locator("body").evaluate(() => innerWidth);
    await press("Desktop");
    await expect.poll(width).toBe(1280);
    await prototype.screenshot("prototype-wide");
    await press("Phone");
    await expect.poll(width).toBe(390);
    await hit(".marker >> text=1", 0.5);
    await page.locator("[data-wanted]", { hasText: "Make this a badge." }).waitFor();
    await prototype.screenshot("prototype-narrow");

    await prototype.requestChanges();
    const feedback = await prototype.feedback(3);
    expect(feedback).toMatch(
      /\(section\.plan:nth-of-type\(2\) > button\) at \S*pricing\.html:13\n\n> Buy now please\n\nThese words are part of:\n\n>.*<b>now.*\n\nSay the price/,
    );
    expect(feedback).toMatch(
      /\(section\.plan:nth-of-type\(1\) > button\) at \S*pricing\.html:11\n\n> Your plan/,
    );
    expect(feedback).toMatch(/\(p\.receipt\) at \S*pricing\.html\S*\n\n> Seats: 1/);

    await prototype.submit(PAGE.replace("<header>", "<p>New this year</p>\n<header>"));
    await inner.getByText("New this year").waitFor();
    await expect.poll(prototype.markers).toEqual(["1", "2"]);
    const [first] = (await prototype.thread()).annotations;
    expect([first.location.line, first.orphan]).toEqual([14, undefined]);
    await press("Source");
    await prototype.line("New this year").waitFor();
  });
});

test("keys choose an element, and a prototype that has left can be started again", async () => {
  const prototype = await aPrototype(
    "desktop",
    `<h1>Pricing</h1>\n<p onclick="location = 'about:blank'">Away</p>`,
  );
  const { page, inner } = prototype;
  await page.keyboard.press("c");
  await expect.poll(() => inner.locator("body").evaluate(() => document.hasFocus())).toBe(true);
  await page.keyboard.press("j");
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await prototype.write("By key");
  expect((await prototype.thread()).annotations).toMatchObject([
    { location: { line: 2 }, anchor: { selector: "p", quote: "Away" } },
  ]);

  await prototype.press("Use");
  await prototype.hit("p");
  await inner.getByText("Pricing").waitFor({ state: "detached" });
  await prototype.press("Reload the prototype");
  await expect.poll(prototype.markers).toEqual(["1"]);
});
