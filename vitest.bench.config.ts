import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["test/bench/*.bench.ts"],
    // Two measurements at once would disturb each other.
    fileParallelism: false,
    testTimeout: 900_000,
    reporters: ["./test/bench/reporter.ts"],
  },
});
