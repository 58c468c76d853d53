import { test } from "vitest";
import { aBrowser } from "../support/browser.ts";
import { report } from "./measure.ts";

test("the browser's first load", async (context) => {
  // Without the service worker, the page's own timings give the bytes that crossed the network.
  const { page, shows } = await aBrowser({ size: "phone", context: { serviceWorkers: "block" } });
  await shows("Nothing needs you");
  const sizes = await page.evaluate<number[]>(
    "performance.getEntries().flatMap(({ transferSize }) => transferSize ?? [])",
  );
  report(context, {
    work: "the browser's first load of the inbox, compressed",
    samples: [sizes.reduce((sum, bytes) => sum + bytes) / 1000],
    unit: "KB",
    target: 150,
    detail: `${sizes.length} files`,
  });
});
