/** The hash that Rust's standard library gives a string: SipHash-1-3, zero key. ilmari names its folder by it. */

const wrap = (word: bigint) => BigInt.asUintN(64, word);
const rotate = (word: bigint, bits: bigint) => wrap(word << bits) | (word >> (64n - bits));

export function rustStringHash(text: string): string {
  const bytes = Buffer.concat([Buffer.from(text), Buffer.of(0xff)]);
  const padded = Buffer.alloc(bytes.length + 8 - (bytes.length % 8));
  bytes.copy(padded);
  padded[padded.length - 1] = bytes.length % 256;

  let a = 0x736f6d6570736575n;
  let b = 0x646f72616e646f6dn;
  let c = 0x6c7967656e657261n;
  let d = 0x7465646279746573n;
  const round = () => {
    a = wrap(a + b);
    c = wrap(c + d);
    b = rotate(b, 13n) ^ a;
    d = rotate(d, 16n) ^ c;
    a = wrap(rotate(a, 32n) + d);
    c = wrap(c + b);
    b = rotate(b, 17n) ^ c;
    d = rotate(d, 21n) ^ a;
    c = rotate(c, 32n);
  };
  for (let offset = 0; offset < padded.length; offset += 8) {
    const word = padded.readBigUInt64LE(offset);
    d ^= word;
    round();
    a ^= word;
  }
  c ^= 0xffn;
  for (let count = 0; count < 3; count++) round();
  return (a ^ b ^ c ^ d).toString(16).padStart(16, "0");
}
