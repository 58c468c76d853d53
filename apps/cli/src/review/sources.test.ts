import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { fileOrInput } from "./sources.ts";

test("a file that is named by a descriptor is no lasting source", async () => {
  const descriptor = fs.openSync(import.meta.filename, "r");
  onTestFinished(() => fs.closeSync(descriptor));
  expect(await fileOrInput("plan", `/dev/fd/${descriptor}`)).toMatchObject({ kind: "stdin" });
});

test.runIf(fs.existsSync("/dev/shm"))("a file in /dev/shm is a lasting source", async () => {
  const dir = fs.realpathSync(fs.mkdtempSync("/dev/shm/cueloop-test-"));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  fs.writeFileSync(`${dir}/plan.md`, "# Move\n");
  expect(await fileOrInput("plan", `${dir}/plan.md`)).toMatchObject({ kind: "file", path: `${dir}/plan.md` });
});
