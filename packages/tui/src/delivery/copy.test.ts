import fs from "node:fs";
import os from "node:os";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { copy } from "./copy.ts";

afterEach(() => void vi.unstubAllEnvs().restoreAllMocks());

test("pbcopy gets the text where there is one, unless the person is on another machine", async () => {
  const bin = fs.mkdtempSync(`${os.tmpdir()}/cueloop-test-`);
  onTestFinished(() => fs.rmSync(bin, { recursive: true }));
  fs.writeFileSync(`${bin}/pbcopy`, `#!/bin/sh\ncat >${bin}/clipboard`, { mode: 0o755 });
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`).stubEnv("TMUX", "").stubEnv("SSH_CONNECTION", "");
  expect(await copy("Café")).toBe("Copied to the clipboard.");

  vi.stubEnv("SSH_CONNECTION", "192.0.2.1 50000 192.0.2.2 22");
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  await copy("Tea");
  expect(write).toHaveBeenCalledWith("\x1b]52;c;VGVh\x07");
  expect(fs.readFileSync(`${bin}/clipboard`, "utf8")).toBe("Café");
});
