import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { GhosttyHandleSchema } from "@cueloop/schema";
import { tempDir } from "@cueloop/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { HandleStore, execLine } from "./index.ts";

afterEach(() => void vi.useRealTimers().restoreAllMocks());

function aFile() {
  const dir = tempDir();
  const file = `${dir}/handles.json`;
  const open = () => new HandleStore(file, GhosttyHandleSchema);
  return { dir, file, open, content: () => JSON.parse(fs.readFileSync(file, "utf8")) };
}
const handle = { terminalId: "T" };

test("keeps a bare, private file, in which a claim outlasts set and release keeps the handle", () => {
  const { file, open, content } = aFile();
  const store = open();
  expect([store.claim("a"), store.claim("a"), store.get("a")]).toEqual([true, false, null]);
  expect(content()).toEqual({ a: { opening: true } });
  store.set("a", handle);
  expect([store.claim("a"), store.get("a")]).toEqual([false, handle]);
  store.release("a");
  expect(content()).toEqual({ a: handle });
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  store.delete("a");
  expect(content()).toEqual({});
});

test("after a restart, holds a claim that has no handle and drops one that has", () => {
  const { open } = aFile();
  const before = open();
  for (const id of ["bare", "opened"]) before.claim(id);
  before.set("opened", handle);
  expect([open().claim("bare"), open().claim("opened")]).toEqual([false, true]);
  open().release("bare");
  expect(open().claim("bare")).toBe(true);
});

test.for([61_000, -61_000])("a claim lapses when the clock moves by %d ms, across a restart too", (ms) => {
  const { open } = aFile();
  const store = open();
  for (const id of ["a", "b"]) store.claim(id);
  vi.setSystemTime(Date.now() + ms);
  expect([open().claim("b"), store.claim("a"), store.claim("a")]).toEqual([true, true, false]);
});

test.for(["", "{", "null", "[1]"])("a file that holds %j counts as empty and is kept aside", (text) => {
  const { dir, file, open, content } = aFile();
  fs.writeFileSync(file, text);
  open().set("a", handle);
  expect(content()).toEqual({ a: handle });
  const aside = fs.readdirSync(dir).find((name) => name.includes("damaged"));
  expect(fs.readFileSync(`${dir}/${aside}`, "utf8")).toBe(text);
});

test("a bad entry costs no other, and any text can be an id", () => {
  const { file, open } = aFile();
  fs.writeFileSync(file, JSON.stringify({ bad: { terminalId: 5 }, good: handle }));
  open().set("__proto__", handle);
  const found = ["bad", "good", "__proto__", "constructor"].map((id) => open().get(id));
  expect(found).toEqual([null, handle, handle, null]);
});

test("a file that cannot be read is an error, and a claim that cannot be saved is not held", () => {
  const { dir, file, open } = aFile();
  const store = open();
  fs.mkdirSync(file);
  expect(() => store.get("a")).toThrow(file);
  fs.rmdirSync(file);
  vi.spyOn(fs, "fsyncSync").mockImplementationOnce(() => {
    throw new Error("ENOSPC");
  });
  expect(() => store.claim("a")).toThrow(/Could not write.*ENOSPC/);
  expect(fs.readdirSync(dir)).toEqual([]);
  expect(store.claim("a")).toBe(true);
});

test("a shell reads every word of the line as text", () => {
  const odd = `it's $(touch x) \`id\` "a\\" !1 ; ~ * é`;
  const cwd = `${tempDir()}/${odd}`;
  fs.mkdirSync(cwd);
  const line = execLine({
    cwd,
    env: { A: odd },
    argv: ["sh", "-c", 'printf "%s\\n" "$PWD" "$A" "$0"', odd],
  });
  expect(execFileSync("sh", ["-c", line], { encoding: "utf8" })).toBe(`${cwd}\n${odd}\n${odd}\n`);
  expect(execLine({ cwd: "/a\nb", argv: ["x"] })).toBe(" exec env x");
  expect(() => execLine({ argv: ["a\x03b"] })).toThrow("cannot be typed");
});
