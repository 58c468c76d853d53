import fs from "node:fs";
import path from "node:path";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop, BUNDLE } from "../support/cueloop.ts";

const withOwnCache = () => aCueloop({ env: { XDG_CACHE_HOME: undefined } });
const cached = ({ dir }) =>
  fs.readdirSync(`${dir}/.cache/cueloop/code`).map((name) => `${dir}/.cache/cueloop/code/${name}`);

test("compiled code that is garbled is made again", async () => {
  const cueloop = withOwnCache();
  const help = await cueloop.text(["wait", "--help"]);
  for (const _ of ["compiled", "cached"]) expect(await cueloop.text(["wait", "--help"])).toBe(help);
  const garbled = cached(cueloop).map((file) => {
    const bytes = fs.readFileSync(file);
    fs.writeFileSync(file, bytes.fill(0xff, bytes.length - 600, bytes.length - 100));
    return bytes;
  });
  expect(await cueloop.text(["wait", "--help"])).toBe(help);
  const remade = cached(cueloop).map((file, index) => !fs.readFileSync(file).equals(garbled[index]));
  expect(new Set(remade)).toEqual(new Set([true]));
});

test("a new version of the same length does not run the old one's code", async () => {
  const dist = tempDir();
  fs.cpSync(path.dirname(BUNDLE), dist, { recursive: true, filter: (file) => !file.endsWith("vendor") });
  const { text } = aCueloop({ argv: [process.execPath, `${dist}/cueloop.cjs`] });
  for (const _ of ["noted", "compiled"]) expect(await text(["--help"])).toContain("Exit codes");
  for (const file of fs.readdirSync(dist).map((name) => `${dist}/${name}`)) {
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("Exit codes", "EXIT CODES"));
  }
  expect(await text(["--help"])).toContain("EXIT CODES");
});

test("a cache folder that cannot be made costs nothing but time", async () => {
  const { run } = aCueloop({ env: { XDG_CACHE_HOME: "/dev/null" } });
  expect(await run(["--version"])).toMatchObject({ code: 0, stderr: "" });
});

test("a command answers alike from a cold cache and a warm one, and leaves a warm one as it is", async () => {
  const cueloop = withOwnCache();
  // The daemon writes a cache of its own at a time that the test cannot know, so it gets another folder.
  const env = { XDG_CACHE_HOME: tempDir() };
  const id = await cueloop.text(["plan", "-", "--no-tui"], { input: "# Move\n", env });
  const content = () => cueloop.text(["session", "content", id]);
  const written = () => cached(cueloop).map((file) => fs.statSync(file, { bigint: true }).mtimeNs);
  for (const _ of ["noted", "compiled", "cached"]) expect(await content()).toBe("# Move");
  const warm = written();
  expect(await content()).toBe("# Move");
  expect([warm.length, written()]).toEqual([1, warm]);
});
