import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["test/soak/*.soak.ts", "test/daemon/model.test.ts", "test/fuzz/**/*.test.ts"],
    env: { FUZZ_RUNS: process.env.FUZZ_RUNS ?? "20000", MODEL_SEEDS: process.env.MODEL_SEEDS ?? "100" },
    fileParallelism: false,
    disableConsoleIntercept: true,
    testTimeout: 1_800_000,
  },
});
