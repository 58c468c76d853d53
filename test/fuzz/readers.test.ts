import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { damaged, resultOf, runs, soup } from "./fuzz.ts";
import { pumped, READERS } from "./readers.ts";

const LONG_CHARS = 300_000;

describe.each(Object.entries(READERS))("%s", (_, { tokens, sample, read }) => {
  // fast-check takes any result but true or undefined for a failure.
  const expectNoFault = (text) => {
    expect(() => resultOf(() => read(text))).not.toThrow();
  };

  test("is read or refused, whatever it holds", () => {
    expect(read(sample)).toBeDefined();
    fc.assert(fc.property(fc.oneof(soup(tokens), damaged(sample, tokens)), expectNoFault), runs());
  });

  test("neither hangs nor runs out of stack on a long run of one piece", () => {
    const aPiece = fc.array(fc.constantFrom(...tokens), { minLength: 1, maxLength: 2 });
    fc.assert(
      fc.property(fc.nat(sample.length), aPiece, (offset, piece) =>
        expectNoFault(pumped(sample, offset, piece.join(""), LONG_CHARS)),
      ),
      { ...runs(40), endOnFailure: true },
    );
  });
});
