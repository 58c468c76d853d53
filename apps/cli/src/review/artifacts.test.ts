import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openDiff, sourceOf } from "./artifacts.ts";

/** Files of a million bytes, with one line added to each. */
function aSmallChange(files: number, byte: number): string {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), "cueloop-"));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  const names = Array.from({ length: files }, (_, n) => path.join(dir, `f${n}`));
  const bytes = Buffer.alloc(1_000_000, Buffer.from([...Array(99).fill(byte), 0x0a]));
  for (const name of names) fs.writeFileSync(name, bytes);
  const commit =
    "git init -q && git add . && git -c user.name=A -c user.email=a@example.com commit -qm files";
  execFileSync("sh", ["-c", commit], { cwd: dir, env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" } });
  for (const name of names) fs.appendFileSync(name, "more\n");
  return dir;
}

test.each([
  ["stay while a request can hold them", 12, 0x61, 12],
  ["that are not UTF-8 stay while a request can hold them", 10, 0xe9, 10],
  ["that are not UTF-8 give way to the patch once it cannot", 12, 0xe9, undefined],
])("whole files %s", async (_, files, byte, kept) => {
  const { text } = await openDiff(aSmallChange(files, byte));
  expect(text.content.match(/^\+more$/gm)).toHaveLength(files);
  expect(text.oldFiles?.length).toBe(kept);
});

test("a file that is named by a descriptor is no lasting source", () => {
  const descriptor = fs.openSync(import.meta.filename, "r");
  onTestFinished(() => fs.closeSync(descriptor));
  expect(sourceOf(`/dev/fd/${descriptor}`)).toEqual({ kind: "stdin" });
});

test.runIf(fs.existsSync("/dev/shm"))("a file in /dev/shm is a lasting source", () => {
  const dir = fs.realpathSync(fs.mkdtempSync("/dev/shm/cueloop-test-"));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  fs.writeFileSync(`${dir}/plan.md`, "# Move\n");
  expect(sourceOf(`${dir}/plan.md`)).toEqual({ kind: "file", path: `${dir}/plan.md` });
});
