import fs from "node:fs";
import { onTestFinished } from "vitest";

/** A private folder, removed when the test ends. It is not under $TMPDIR, which can be too long for a socket. */
export function tempDir(): string {
  const dir = fs.realpathSync(fs.mkdtempSync(`${process.env.TEST_DIR ?? "/tmp"}/cueloop-test-`));
  onTestFinished(() => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}
