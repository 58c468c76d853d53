/** The diff of 250 files and 50,000 changed lines, in Chromium. */
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { aReview } from "../web/reviews.ts";
import { aLargeChange, FIRST_WORD } from "./large-diff.ts";
import { quantile, report } from "./measure.ts";

const LOADS = 7;
const SCROLLS = 5;

/** Runs before the page's own code, and notes when the frame with the first rows has been painted. */
const TIME_FIRST_ROWS = `window.firstRows = new Promise((done) => {
  new MutationObserver((_, observer) => {
    if (!document.querySelector(".rows")?.textContent.includes("${FIRST_WORD}")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now())));
  }).observe(document, { childList: true, subtree: true });
})`;

/** Scrolls 120 px a frame, down and up, with a jump to another part of the diff at every 50th frame. */
const SCROLL = `(async () => {
  const list = document.querySelector(".row-list");
  for (let frame = 1; frame <= 300; frame++) {
    if (frame % 50 === 0) list.scrollTop = (list.scrollTop + list.scrollHeight * 0.157) % list.scrollHeight;
    else list.scrollTop += frame % 100 < 50 ? 120 : -120;
    await new Promise(requestAnimationFrame);
  }
})()`;

/** Returns the milliseconds of each task on the page's main thread, from Chromium's own trace. */
async function timeScrollTasks(page: Page): Promise<number[]> {
  const browser = page.context().browser();
  await browser?.startTracing(page, {
    categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"],
  });
  await page.evaluate(SCROLL);
  const events: { name: string; pid: number; tid: number; dur?: number }[] = JSON.parse(
    String(await browser?.stopTracing()),
  ).traceEvents;
  const main = events.find(({ name }) => name === "Layout");
  const tasks = events.filter(
    ({ name, pid, tid }) => name === "RunTask" && pid === main?.pid && tid === main.tid,
  );
  expect(tasks.length).toBeGreaterThanOrEqual(300);
  return tasks.map(({ dur = 0 }) => dur / 1000);
}

test("that diff in a browser", async (context) => {
  const { page } = await aReview("desktop", { repo: aLargeChange(), context: { serviceWorkers: "block" } });
  await page.addInitScript(TIME_FIRST_ROWS);
  const firstRows = [];
  for (let load = 0; load < LOADS; load++) {
    await page.reload();
    firstRows.push(await page.evaluate<number>("firstRows"));
  }
  report(context, {
    work: "First rows of that diff in a browser",
    samples: firstRows,
    unit: "ms",
    target: 1000,
  });

  const scrolls = [];
  for (let scroll = 0; scroll < SCROLLS; scroll++) scrolls.push(await timeScrollTasks(page));
  report(context, {
    work: "The longest task while a browser scrolls that diff",
    samples: scrolls.map((tasks) => Math.max(...tasks)),
    unit: "ms",
    target: 50,
    detail: `95th percentile ${quantile(scrolls.flat(), 0.95).toFixed(1)} ms`,
  });
});
