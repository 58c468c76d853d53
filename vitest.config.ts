import { defineConfig } from "vitest/config";

export default defineConfig({
  // Tests read sibling packages' sources, so they need no build of those.
  ssr: { resolve: { conditions: ["@cueloop/source"] } },
  test: {
    include: ["**/*.test.ts"],
    // These only bound a hang: tests wait for conditions, and start real processes on busy machines.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
  },
});
