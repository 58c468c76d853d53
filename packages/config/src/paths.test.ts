import fs from "node:fs";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { homePaths } from "./paths.ts";
import { ensurePrivateFolder } from "./private-folder.ts";

test("the socket is in the home when it fits", () => {
  const home = tempDir();
  expect(homePaths(home).socket).toBe(`${home}/cueloop.sock`);
});

test("homes that are too long in bytes each get a short socket of their own", () => {
  const base = `${tempDir()}/${"日".repeat(30)}`;
  const [a, b] = [homePaths(`${base}a`).socket, homePaths(`${base}b`).socket];
  expect(Buffer.byteLength(a)).toBeLessThanOrEqual(103);
  expect(a).not.toBe(b);
});

test("a link to a long home leads to the same socket", () => {
  const dir = tempDir();
  const home = `${dir}/${"x".repeat(200)}`;
  const before = homePaths(home).socket;
  fs.mkdirSync(home);
  fs.symlinkSync(home, `${dir}/link`);
  expect(homePaths(`${dir}/link`).socket).toBe(before);
});

test("a folder that others could enter is tightened", () => {
  const dir = tempDir();
  fs.chmodSync(dir, 0o755);
  ensurePrivateFolder(dir);
  expect(fs.statSync(dir).mode & 0o777).toBe(0o700);
});

test("another user's folder is refused, naming chown", () => {
  const asRoot = process.getuid() === 0;
  const dir = asRoot ? tempDir() : "/usr";
  if (asRoot) fs.chownSync(dir, 12345, 12345);
  expect(() => ensurePrivateFolder(dir)).toThrow(
    expect.objectContaining({ hint: expect.stringContaining("chown") }),
  );
});
