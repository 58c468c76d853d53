/** Every suite's settings. `npm test` runs the one named `test`, and `vitest run --mode NAME` runs another. */
import fs from "node:fs";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification, type TestUserConfig } from "vitest/node";

/**
 * The benchmark's files run by name, which puts the rows that wait for the disk before those with 10,000 Threads. Once
 * such a home has been deleted, making a file can be several times slower for a while.
 */
class ByName extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return files.toSorted((a, b) => a.moduleId.localeCompare(b.moduleId));
  }
}

/** Containers often make /dev/shm small, or forbid running the fake programs that tests write. */
function canTestInMemory(): boolean {
  if (process.platform !== "linux") return false;
  const mounts = fs.readFileSync("/proc/mounts", "utf8").split("\n");
  const mount = mounts.findLast((line) => line.split(" ")[1] === "/dev/shm");
  if (!mount?.includes(" rw,") || mount.includes("noexec")) return false;
  const { bavail, bsize } = fs.statfsSync("/dev/shm");
  return bavail * bsize >= 2 ** 30;
}

const OWN_HOME = `${import.meta.dirname}/test/support/own-home.ts`;

const SUITES: Record<string, TestUserConfig> = {
  test: {
    include: ["**/*.test.ts"],
    isolate: false,
    setupFiles: [`${import.meta.dirname}/test/support/fresh-file.ts`, OWN_HOME],
    env: {
      // Syncs are tested on a simulated disk, so waiting for a real one shows nothing.
      TEST_DIR: process.env.TEST_DIR ?? (canTestInMemory() ? "/dev/shm" : "/tmp"),
      // Each test has a new home, in which Node 22 and later would fill their compile cache again.
      SHARED_CACHE_HOME: `${import.meta.dirname}/node_modules/.cache`,
      // No test uses the network, and Node 20 takes twice as long to start when it has certificates to read.
      NODE_EXTRA_CA_CERTS: "",
    },
    // A test spends much of its time waiting for another process, so one worker for each core would leave them idle.
    maxWorkers: Math.min(3 * availableParallelism(), 12),
  },
  slow: {
    include: ["test/**/*.slow.ts"],
    // These start browsers, ssh servers and several daemons, and some watch what happens within a second.
    maxWorkers: availableParallelism(),
    testTimeout: 600_000,
  },
  agents: {
    include: ["test/agents/*.agents.ts"],
    globalSetup: "test/agents/install.ts",
    // An agent takes up to 800 MB, and seconds of a core to start.
    fileParallelism: false,
    testTimeout: 240_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
  bench: {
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
  soak: {
    include: ["test/soak/*.soak.ts", "test/daemon/model.test.ts", "test/fuzz/**/*.test.ts"],
    env: { FUZZ_RUNS: process.env.FUZZ_RUNS ?? "20000", MODEL_SEEDS: process.env.MODEL_SEEDS ?? "100" },
    fileParallelism: false,
    setupFiles: [OWN_HOME],
    disableConsoleIntercept: true,
    testTimeout: 1_800_000,
  },
  screenshot: { include: ["test/screenshot/take.ts"] },
};

export default defineConfig(({ mode }) => ({
  // Tests read sibling packages' sources, so they need no build of those.
  ssr: { resolve: { conditions: ["@cueloop/source"] } },
  test: {
    // These only bound a hang: tests wait for conditions, and start real processes on busy machines.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    // Many polls start a tmux client, so a shorter interval would cost more processor time than it saves in waiting.
    expect: { poll: { timeout: 30_000, interval: 75 } },
    ...(SUITES[mode] ?? SUITES.test),
  },
}));
