import { spawnSync } from "node:child_process";
import { TestRunner } from "vitest";

/** The path of a program on the PATH, if it is there. */
export function findProgram(name: string): string | undefined {
  const { stdout } = spawnSync("/bin/sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" });
  return stdout.trim() || undefined;
}

/**
 * Skips the running test on a machine that lacks this program, which the README does not ask for. With
 * `REQUIRE_PROGRAMS` set, as it is by `.ci/run`, the test fails there.
 */
export function needsProgram(name: string): void {
  if (findProgram(name)) return;
  const reason = `${name} is not installed`;
  const test = TestRunner.getCurrentTest();
  if (test && !process.env.REQUIRE_PROGRAMS) test.context.skip(reason);
  throw new Error(`${reason}, and this test needs it.`);
}
