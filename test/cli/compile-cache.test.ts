import fs from "node:fs";
import module from "node:module";
import path from "node:path";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop, BUNDLE } from "../support/cueloop.ts";

test("a new version of the same length does not run the old one's code", async () => {
  const dist = tempDir();
  fs.cpSync(path.dirname(BUNDLE), dist, { recursive: true, filter: (file) => !/\/(vendor|web)$/.test(file) });
  const { text } = aCueloop({ argv: [process.execPath, `${dist}/cueloop.cjs`] });
  for (const _ of ["cold", "warm"]) expect(await text(["--help"])).toContain("Exit codes");
  for (const file of fs.readdirSync(dist).map((name) => `${dist}/${name}`)) {
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("Exit codes", "EXIT CODES"));
  }
  expect(await text(["--help"])).toContain("EXIT CODES");
});

test("a cache folder that cannot be made costs nothing but time", async () => {
  const { run } = aCueloop({ env: { XDG_CACHE_HOME: "/dev/null" } });
  expect(await run(["--version"])).toMatchObject({ code: 0, stderr: "" });
});

test("compiled code is kept under the user's cache folder, if this Node keeps any", async () => {
  const { dir, text } = aCueloop({ env: { XDG_CACHE_HOME: undefined } });
  await text(["--version"]);
  expect(fs.existsSync(`${dir}/.cache/cueloop/node`)).toBe("enableCompileCache" in module);
});
