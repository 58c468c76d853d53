import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeFrame, encodeWithAttached, FrameDecoder } from "./framing.ts";

const bytes = (text) => new TextEncoder().encode(text);
const value = (value) => ({ type: "value", value });

test("text survives a cut at every byte", () => {
  const sent = { plan: "計画 👩‍💻 é\u2028" };
  const line = bytes(encodeFrame(sent));
  for (let cut = 0; cut <= line.length; cut++) {
    const decoder = new FrameDecoder(1000);
    expect([...decoder.push(line.subarray(0, cut)), ...decoder.push(line.subarray(cut))]).toEqual([
      value(sent),
    ]);
  }
});

test("any values come back in order, however the stream is chunked", () => {
  const texts = fc.array(fc.string({ unit: "binary" }));
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 40 }), (sent, size) => {
      const stream = bytes(sent.map(encodeFrame).join(""));
      const decoder = new FrameDecoder(10_000);
      const frames = [];
      for (let at = 0; at < stream.length; at += size)
        frames.push(...decoder.push(stream.subarray(at, at + size)));
      expect(frames).toEqual(sent.map(value));
    }),
    { seed: 1 },
  );
});

test("skips blank lines, takes CRLF, and yields a last line that has no line feed", () => {
  const decoder = new FrameDecoder(100);
  expect(decoder.push(bytes("\n \r\n1\r\n2"))).toEqual([value(1)]);
  expect(decoder.flush()).toEqual([value(2)]);
});

test("a bad line costs only itself", () => {
  expect(new FrameDecoder(100).push(Uint8Array.of(...bytes('{\n"'), 0xff, ...bytes('"\n1\n')))).toEqual([
    { type: "malformed", reason: "not JSON" },
    { type: "malformed", reason: "not UTF-8" },
    value(1),
  ]);
});

test("counts the limit in bytes, and reports it once before the line ends", () => {
  const decoder = new FrameDecoder(11);
  expect(decoder.push(bytes('"日本語"\n'))).toEqual([value("日本語")]);
  expect(decoder.push(bytes('"日本語日'))).toEqual([{ type: "too-large", limit: 11 }]);
  expect(decoder.push(bytes('本語日本語日本語"\n1\n'))).toEqual([value(1)]);
});

const joined = (parts) => Uint8Array.from(parts.flatMap((part) => [...part]));
const partsOf = (frame) => encodeWithAttached(frame, (text) => bytes(text).length).map(bytes);
const LONG = `\ufeff"計画"\n${"x".repeat(5000)}\n`;

test("long texts travel outside their line, and come back in their places", () => {
  const sent = { id: 1, params: { files: [{ text: LONG }, { text: "short" }], lone: `${LONG}\udce9`, LONG } };
  const parts = partsOf(sent);
  expect(parts.slice(1)).toEqual([bytes(LONG), bytes(LONG)]);
  const stream = joined([...parts, bytes("2\n")]);
  for (const size of [1, 7, 4096, stream.length]) {
    const decoder = new FrameDecoder(100_000);
    const frames = [];
    for (let at = 0; at < stream.length; at += size)
      frames.push(...decoder.push(stream.subarray(at, at + size)));
    expect(frames).toMatchObject([value(sent), value(2)]);
  }
});

test("attached texts count toward the limit, and are skipped whole", () => {
  const stream = joined([...partsOf({ LONG }), bytes("2\n")]);
  expect(new FrameDecoder(5000).push(stream)).toEqual([{ type: "too-large", limit: 5000 }, value(2)]);
});

test.each([
  ['{"a":null,"attached":7}\n', "attached is no list of {at, bytes}"],
  ['{"a":null,"attached":[{"at":["a"],"bytes":-1}]}\n', "attached is no list of {at, bytes}"],
  ['{"a":1,"attached":[{"at":["a"],"bytes":1}]}\nx', "an attached text has no place"],
  ['{"attached":[{"at":["__proto__","__proto__"],"bytes":1}]}\nx', "an attached text has no place"],
  ['{"a":null,"attached":[{"at":["a"],"bytes":9}]}\nx', "its attached texts are cut short"],
])("%s is refused", (stream, reason) => {
  const decoder = new FrameDecoder(1000);
  expect([...decoder.push(bytes(stream)), ...decoder.flush()]).toEqual([{ type: "malformed", reason }]);
});
