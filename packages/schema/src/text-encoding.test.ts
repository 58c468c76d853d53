import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeBytes, decodePatch, encodeBytes } from "./text-encoding.ts";

test("any bytes can be had back from their text", () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.string({ unit: "binary", maxLength: 2 }).map((text) => Buffer.from(text)),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const bytes = Buffer.concat(pieces);
      expect(Buffer.from(encodeBytes(decodeBytes(bytes)))).toEqual(bytes);
    }),
  );
});

test("characters beside a stray byte, and a BOM, stay what they are", () => {
  const bytes = Buffer.concat([Buffer.from("\ufeff日"), Buffer.of(0xe9), Buffer.from("😀é")]);
  expect(decodeBytes(bytes)).toBe("\ufeff日\udce9😀é");
});

test("an encoded surrogate and an overlong form are stray bytes", () => {
  expect(decodeBytes(Buffer.of(0xed, 0xb2, 0x80, 0xc0, 0xaf))).toBe("\udced\udcb2\udc80\udcc0\udcaf");
});

test("a replacement character that is in the bytes stays one", () => {
  expect(decodeBytes(Buffer.of(0xef, 0xbf, 0xbd, 0xef, 0xbf))).toBe("\ufffd\udcef\udcbf");
});

test.each([
  [Buffer.from("--- a/café\r\n", "latin1"), "--- a/caf\udce9\r\n"],
  [Buffer.from("\ufeff--- a/café\n"), "--- a/café\n"],
  [Buffer.from("\ufeff--- a/café\n", "utf16le"), "--- a/café\n"],
  [Buffer.from("--- a/café\n", "utf16le"), undefined],
])("a saved patch keeps its bytes, unless it is UTF-16 (%#)", (bytes, text) => {
  expect(decodePatch(bytes)).toBe(text);
});

test("a long text with a few stray bytes keeps every character", () => {
  const lines = "日本語 😀\n".repeat(2000);
  const bytes = Buffer.concat([Buffer.from(lines), Buffer.of(0xe9), Buffer.from(lines), Buffer.of(0xff)]);
  expect(decodeBytes(bytes)).toBe(`${lines}\udce9${lines}\udcff`);
});
