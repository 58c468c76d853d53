/** The diff of 250 files and 50,000 changed lines, in Chromium. */
import { test } from "vitest";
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

/**
 * Scrolls 120 px a frame, with a jump to another part of the diff at every 50th. A chain of messages runs meanwhile,
 * and the longest pause in it is at least as long as the longest task.
 */
const SCROLL = `(async () => {
  const list = document.querySelector(".row-list");
  const { port1, port2 } = new MessageChannel();
  const pauses = [];
  let last = performance.now();
  port1.onmessage = () => {
    const now = performance.now();
    if (now - last > 1) pauses.push(now - last);
    last = now;
    port2.postMessage(0);
  };
  port2.postMessage(0);
  for (let frame = 1; frame <= 300; frame++) {
    if (frame % 50 === 0) list.scrollTop = (list.scrollTop + list.scrollHeight * 0.157) % list.scrollHeight;
    else list.scrollTop += frame % 100 < 50 ? 120 : -120;
    await new Promise(requestAnimationFrame);
  }
  port1.close();
  return pauses;
})()`;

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
  for (let scroll = 0; scroll < SCROLLS; scroll++) scrolls.push(await page.evaluate<number[]>(SCROLL));
  report(context, {
    work: "The longest task while a browser scrolls that diff",
    samples: scrolls.map((pauses) => Math.max(...pauses)),
    unit: "ms",
    target: 50,
    detail: `95th percentile ${quantile(scrolls.flat(), 0.95).toFixed(1)} ms`,
  });
});
