import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["test/bench/*.bench.ts"],
    // Two measurements at once would disturb each other.
    fileParallelism: false,
    // Whatever outgrows V8's young heap costs up to twice as much for each object, which would read as a steeper curve.
    // This is for the benchmark's own process. The programs that it starts run as they do for users.
    execArgv: ["--min-semi-space-size=256", "--max-semi-space-size=256"],
    setupFiles: ["test/bench/quiet-disk.ts"],
    testTimeout: 900_000,
    reporters: ["./test/bench/reporter.ts"],
  },
});
