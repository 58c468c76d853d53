import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import base from "./vitest.config.ts";

/**
 * The files run by name, which puts the rows that wait for the disk before those with 10,000 Threads. Once such a home
 * has been deleted, making a file can be several times slower for a while.
 */
class ByName extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return files.toSorted((a, b) => a.moduleId.localeCompare(b.moduleId));
  }
}

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["test/bench/*.bench.ts"],
    // Two measurements at once would disturb each other.
    fileParallelism: false,
    sequence: { sequencer: ByName },
    // Whatever outgrows V8's young heap costs up to twice as much for each object, which would read as a steeper curve.
    // This is for the benchmark's own process. The programs that it starts run as they do for users.
    execArgv: ["--min-semi-space-size=256", "--max-semi-space-size=256"],
    setupFiles: ["test/bench/quiet-disk.ts"],
    testTimeout: 900_000,
    reporters: ["./test/bench/reporter.ts"],
  },
});
