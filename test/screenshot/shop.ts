/** The repository in the screenshots: what is committed, and what its agent has changed. */

export const COMMITTED = {
  "src/cache.ts": `import type { Price } from "./prices.ts";

const entries = new Map<string, Price>();

export function read(sku: string) {
  return entries.get(sku);
}

export function write(sku: string, price: Price) {
  entries.set(sku, price);
}
`,
  "src/config.ts": `export const PORT = 8080;\n`,
  "src/prices.ts": `import { read } from "./cache.ts";

export interface Price {
  cents: number;
}

export const isCached = (sku: string) => read(sku) !== undefined;
`,
};

export const CHANGED = {
  "src/cache.ts": `import { TTL_MS } from "./config.ts";
import type { Price } from "./prices.ts";

const entries = new Map<string, { price: Price; at: number }>();

export function read(sku: string) {
  const entry = entries.get(sku);
  if (!entry || Date.now() - entry.at > TTL_MS) return null;
  return entry.price;
}

export function write(sku: string, price: Price) {
  entries.set(sku, { price, at: Date.now() });
}
`,
  "src/config.ts": `export const PORT = 8080;\nexport const TTL_MS = 60_000;\n`,
  "test/cache.test.ts": `import { expect, test, vi } from "vitest";
import { read, write } from "../src/cache.ts";

test("a price expires after a minute", () => {
  vi.useFakeTimers();
  write("mug", { cents: 900 });
  vi.advanceTimersByTime(61_000);
  expect(read("mug")).toBeNull();
});
`,
};

/** Settings with two scripted checks, of which one fails. */
export const CHECKS = `
[[checks]]
name = "tests"
command = "true"

[[checks]]
name = "lint"
command = "echo 'src/cache.ts:8:49: Use undefined, not null (no-null)'; exit 1"
`;

/** What the scripted critic replies. */
export const FINDINGS = [
  {
    path: "src/cache.ts",
    line: 4,
    severity: "medium",
    body: "Nothing removes expired prices, so this map only grows.",
  },
];
