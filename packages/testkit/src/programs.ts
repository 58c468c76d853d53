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

/** Skips the running test where git is too old to have the feature that the test is about. */
export function needsGit(least: string): void {
  const version = /\d[\d.]*/.exec(spawnSync("git", ["--version"], { encoding: "utf8" }).stdout)?.[0] ?? least;
  if (version.localeCompare(least, "en", { numeric: true }) < 0)
    TestRunner.getCurrentTest()?.context.skip(`git ${version} is older than ${least}`);
}
