import fs from "node:fs";
import { onTestFinished } from "vitest";

/** A private folder, removed when the test ends. It is under /tmp so that socket paths in it stay short. */
export function tempDir(): string {
  const dir = fs.realpathSync(fs.mkdtempSync("/tmp/cueloop-test-"));
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}
