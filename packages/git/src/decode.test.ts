import fc from "fast-check";
import { expect, test } from "vitest";
import { decode } from "./decode.ts";

const encode = (text) =>
  Buffer.concat(
    Array.from(text, (c) => (c.isWellFormed() ? Buffer.from(c) : Buffer.of(c.charCodeAt(0) - 0xdc00))),
  );

test("any bytes can be had back from their text", () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.string({ unit: "binary", maxLength: 2 }).map((text) => Buffer.from(text)),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const bytes = Buffer.concat(pieces);
      expect(encode(decode(bytes))).toEqual(bytes);
    }),
  );
});

test("characters beside a stray byte, and a BOM, stay what they are", () => {
  const bytes = Buffer.concat([Buffer.from("\ufeff日"), Buffer.of(0xe9), Buffer.from("😀é")]);
  expect(decode(bytes)).toBe("\ufeff日\udce9😀é");
});

test("an encoded surrogate and an overlong form are stray bytes", () => {
  expect(decode(Buffer.of(0xed, 0xb2, 0x80, 0xc0, 0xaf))).toBe("\udced\udcb2\udc80\udcc0\udcaf");
});
