import fs from "node:fs";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { FileFollower } from "./file-follower.ts";

test("gives each whole line once, wherever the writes are cut", () => {
  const file = `${tempDir()}/log`;
  const follower = new FileFollower(file);
  expect([follower.read(), follower.exists]).toEqual(["", false]);
  const reads = [...Buffer.from("答え\ntwo\nhalf")].map((byte) => {
    fs.appendFileSync(file, Buffer.of(byte));
    return follower.read();
  });
  expect(reads.filter(Boolean)).toEqual(["答え\n", "two\n"]);
});

test("starts over in a file that was cut or replaced", () => {
  const file = `${tempDir()}/log`;
  const follower = new FileFollower(file);
  fs.writeFileSync(file, "a long first line\n");
  follower.skip();
  expect(follower.read()).toBe("");
  fs.writeFileSync(file, "cut\n");
  expect(follower.read()).toBe("cut\n");
  fs.writeFileSync(`${file}.new`, "replaced\n");
  fs.renameSync(`${file}.new`, file);
  expect(follower.read()).toBe("replaced\n");
});

test("reads only the end of more than maxBytes", () => {
  const file = `${tempDir()}/log`;
  fs.writeFileSync(file, "one\ntwo\nthree\n");
  const follower = new FileFollower(file, { maxBytes: 8 });
  expect([follower.read(), follower.offset]).toEqual(["o\nthree\n", 14]);
});
