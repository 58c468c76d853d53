import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["test/agents/*.agents.ts"],
    globalSetup: "test/agents/install.ts",
    // An agent takes up to 800 MB, and seconds of a core to start.
    fileParallelism: false,
    testTimeout: 240_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
