/** A plan as rendered Markdown, judged by what is stored and what reaches the agent. */
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aReviewPage, type Size, SIZES } from "./reviews.ts";

const PLAN = `# Cache the prices

We keep prices in **Redis** for a minute, and
fall back to the database when Redis is down. See [the notes](https://example.com/notes).

## Steps

- [x] Measure the slow query
- [ ] Add the \`PriceCache\` class
  1. Read through it
  2. Expire on write
- [ ] Drop the old table

> Nothing changes for the customer.

| Case | Now | After |
| --- | --: | --: |
| Cold | 240 ms | 250 ms |
| Warm | 240 ms | 4 ms |

## Flow

\`\`\`mermaid
flowchart LR
  Request --> Cached{In the cache?}
  Cached -- yes --> Reply
  Cached -- no --> Database[(Database)] --> Reply
\`\`\`

\`\`\`ts
const ttl = 60; // seconds
\`\`\`
`;

async function aPlan(size: Size, text = PLAN) {
  const cueloop = aCueloop();
  const submit = (content: string) => {
    fs.writeFileSync(path.join(cueloop.dir, "plan.md"), content);
    return cueloop.text(["plan", "plan.md", "--no-tui"]);
  };
  const review = await aReviewPage(size, await submit(text), { cueloop });
  const { page, press, box } = review;
  const block = (words: string) => page.locator("[data-block]", { hasText: words }).first();
  await page.locator("[data-block]").first().waitFor();

  /** Selects from the start of `first` to the end of `last` in one block: by a drag, or as a finger's handles do. */
  async function selectWords(within: string, first: string, last: string) {
    await block(within).scrollIntoViewIfNeeded();
    const [from, to] = await block(within).evaluate(
      (element, [start, end, isTouch]) => {
        const nodes = [...element.querySelectorAll("[data-from]")].map((piece) => piece.firstChild as Text);
        const [a, b] = [start, end].map((words) => nodes.findLast(({ data }) => data.includes(words)));
        const range = new Range();
        range.setStart(a, a.data.lastIndexOf(start));
        range.setEnd(b, b.data.lastIndexOf(end) + end.length);
        if (isTouch) getSelection().setBaseAndExtent(a, range.startOffset, b, range.endOffset);
        const areas = [...range.getClientRects()];
        return [areas[0].toJSON(), areas.at(-1).toJSON()];
      },
      [first, last, size === "phone"] as const,
    );
    if (size === "phone") return;
    await page.mouse.move(from.left + 1, from.top + from.height / 2);
    await page.mouse.down();
    await page.mouse.move(to.right - 1, to.top + to.height / 2, { steps: 3 });
    await page.mouse.up();
  }

  return {
    ...review,
    submit,
    block,
    selectWords,
    choose: (words: string) =>
      block(words)[size === "phone" ? "tap" : "click"]({ position: { x: 6, y: 10 } }),
    async write(body: string) {
      await box.fill(body);
      await press("Add comment");
      await box.waitFor({ state: "detached" });
    },
    marked: async (className: string) =>
      (await page.locator(`.plan .${className}`).allTextContents()).join(""),
  };
}

describe.for(SIZES)("on a %s", (size) => {
  test("words, a block and a diagram are commented on, and the agent is given their source", async () => {
    const plan = await aPlan(size);
    const { page, press, box, cueloop, id } = plan;
    const diagram = page.getByRole("img", { name: "Diagram" });
    await expect
      .poll(() => diagram.evaluate((image: HTMLImageElement) => image.naturalWidth), { timeout: 60_000 })
      .toBeGreaterThan(50);
    expect(decodeURIComponent(await diagram.getAttribute("src"))).toContain("Database");
    await expect.poll(() => plan.marked("mark-keyword")).toBe("const");
    expect(await page.getByRole("img", { name: "Done" }).count()).toBe(1);
    expect(await page.getByRole("row").count()).toBe(3);
    await plan.screenshot("plan");
    await plan.expectAccessible();

    await plan.selectWords("We keep", "a minute", "fall back");
    await plan.button("Comment").waitFor();
    await plan.screenshot("plan-selected");
    await press("Comment");
    await expect.poll(() => plan.marked("is-chosen")).toBe("a minute, and\nfall back");
    await plan.screenshot("plan-composer");
    await plan.write("Why a minute?");

    await plan.selectWords("We keep", "Redis", "Redis");
    await press("Suggest");
    expect(await box.inputValue()).toContain("```suggestion\nRedis\n```");
    await plan.write("```suggestion\nthe cache\n```");

    await cueloop.text([
      "session",
      "annotate",
      id,
      "--quote",
      "for the customer",
      "--body",
      "From the terminal",
    ]);
    await plan.shows("From the terminal");
    expect(await plan.marked("is-commented")).toBe("a minute, and\nfall backRedisfor the customer");

    await plan.choose("Drop the old table");
    await press("Cut");
    await expect.poll(() => plan.marked("is-cut")).toBe("Drop the old table");
    await plan.choose("Warm");
    await press("Comment");
    await plan.write("Measured?");
    await (size === "phone" ? diagram.tap() : diagram.click());
    await plan.screenshot("plan-diagram");
    await press("Comment");
    await plan.write("Show the writes too.");
    await plan.block("We keep").scrollIntoViewIfNeeded();
    await plan.screenshot("plan-commented");
    await plan.expectAccessible();

    const [words, suggestion, , row, drawing] = (await plan.thread()).annotations;
    expect(words).toMatchObject({
      location: { line: 3, endLine: 4 },
      anchor: { quote: "a minute, and\nfall back", prefix: "prices in **Redis** for " },
    });
    expect(suggestion).toMatchObject({
      location: { line: 4 },
      anchor: { quote: "Redis", suffix: expect.stringMatching(/^ is down/) },
    });
    expect(row).toMatchObject({ location: { line: 19 }, anchor: { quote: "| Warm | 240 ms | 4 ms |" } });
    expect(drawing.location).toMatchObject({ line: 23, endLine: 28 });

    await press("Source");
    await plan.line("We keep prices in **Redis**").waitFor();
    await plan.shows("Why a minute?");
    await press("Rendered");
    await plan.requestChanges();
    const feedback = await plan.feedback(3);
    expect(feedback).toMatch(/> a minute, and\n> fall back[^]*Why a minute\?/);
    expect(feedback).toMatch(/Request --> Cached[^]*Show the writes too/);
    expect(feedback).toContain("-- [ ] Drop the old table");
  });

  test("the next round shows what has changed, and a comment there quotes only the new text", async () => {
    const plan = await aPlan(size);
    await plan.requestChanges();
    await plan.submit(
      PLAN.replace("when Redis is down", "when the cache is down")
        .replace("> Nothing changes for the customer.\n\n", "")
        .replace("- [ ] Drop the old table\n", "- [ ] Drop the old table\n- [ ] Tell support\n"),
    );
    await expect.poll(() => plan.marked("mark-addedWord")).toBe("the cacheTell support");
    const removed = await plan.page.locator(".plan-removed").allTextContents();
    expect(removed).toEqual([
      expect.stringContaining("when Redis is down"),
      "> Nothing changes for the customer.",
    ]);
    await plan.block("const ttl").waitFor();
    await plan.screenshot("plan-round-two");
    await plan.expectAccessible();

    await plan.selectWords("We keep", "a minute", "fall back");
    await plan.press("Comment");
    await plan.write("Across the change");
    await plan.choose("const ttl");
    await plan.press("Comment");
    await plan.write("Far from every change");
    expect((await plan.thread()).annotations).toMatchObject([
      { location: { line: 3, endLine: 4 }, anchor: { quote: "a minute, and\nfall back" } },
      { location: { line: 29, endLine: 31 } },
    ]);
  });

  test("markup stays text, nothing is fetched, and a broken diagram shows its source and its error", async () => {
    const plan = await aPlan(
      size,
      `# Unsafe\n\n<script>document.title = "ran"</script> <img src=/x onerror="document.title = 'ran'">\n
![a chart](/chart.png) [run](javascript:alert(1)) [inside](/agents/x) <https://example.com/>\n
\`\`\`mermaid\nflowchart LR\n  A --> ((\n\`\`\`\n
\`\`\`mermaid\nflowchart LR\n  A["<img src='/label.png' onerror='alert(1)'>"] --> B\n  click A "javascript:alert(1)"\n\`\`\`\n
\`\`\`mermaid\nsequenceDiagram\n  Shop->>Cache: get price\n  Cache-->>Shop: 4.99\n\`\`\`\n`,
    );
    const { page } = plan;
    await expect.poll(() => page.getByRole("img", { name: "Diagram" }).count(), { timeout: 60_000 }).toBe(2);
    await plan.shows('<script>document.title = "ran"</script>');
    await plan.shows("This diagram cannot be drawn.");
    await plan.shows("A --> ((");
    expect(await page.locator(".diagram-error").innerText()).toMatch(/\w/);
    expect(
      await page.locator(".plan a").evaluateAll((links) => links.map((link) => link.getAttribute("href"))),
    ).toEqual(["https://example.com/"]);
    const fetched = await page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name),
    );
    expect(fetched.filter((address) => /\/(?:x|chart\.png|label\.png)$/.test(address))).toEqual([]);
    expect(await page.title()).not.toBe("ran");
    await plan.screenshot("plan-unsafe");
    await plan.expectAccessible();
  });
});

test("keys go from block to block, comment, cut and put back, and a plan with no diagram loads no Mermaid", async () => {
  const plan = await aPlan("desktop", "# Title\n\nOne\nand two.\n\n- Item\n  - Nested\n- Last\n");
  const { keyboard } = plan.page;
  await keyboard.press("j");
  await keyboard.press("c");
  await plan.write("By key");
  await keyboard.press("j");
  await keyboard.press("x");
  await expect.poll(() => plan.marked("is-cut")).toBe("ItemNested");
  await keyboard.press("x");
  await expect.poll(() => plan.marked("is-cut")).toBe("");
  expect((await plan.thread()).annotations).toMatchObject([{ anchor: { quote: "One\nand two." } }]);
  expect(plan.page.workers().filter((worker) => worker.url().includes("mermaid"))).toEqual([]);
  await keyboard.press("v");
  await keyboard.press("k");
  await expect.poll(() => plan.marked("is-chosen")).toBe("One\nand two.Item");
  await keyboard.press("M");
  await plan.line("# Title").waitFor();
});

test("a word is given the same anchor here as in the terminal, and each shows the other's comment", async () => {
  const plan = await aPlan("desktop", "Use **Redis** for the prices.\n");
  const terminal = plan.cueloop.terminal([plan.id]);
  await expect.poll(() => terminal.screen()).toContain("for the prices");
  // The terminal counts each asterisk as a word.
  terminal.type("wwwwcFrom the terminal\r");
  await plan.shows("From the terminal");
  expect(await plan.marked("is-commented")).toBe("Redis");

  await plan.selectWords("Use", "Redis", "Redis");
  await plan.press("Comment");
  await plan.write("From the browser");
  await expect.poll(() => terminal.screen()).toContain("From the browser");
  const [theirs, ours] = (await plan.thread()).annotations;
  expect([ours.anchor, ours.location]).toEqual([theirs.anchor, theirs.location]);
});
