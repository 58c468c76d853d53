/** Long texts are hashed, written and sent through one small buffer, since fresh memory costs more than any of those. */

export const SLICE_BYTES = 128 * 1024;

/** The UTF-8 of these texts, in order. Each slice is overwritten by the next. */
export function* utf8Slices(texts: Iterable<string>): Generator<Uint8Array, void> {
  const [encoder, buffer] = [new TextEncoder(), new Uint8Array(SLICE_BYTES)];
  for (const text of texts) {
    for (let at = 0; at < text.length;) {
      // One unit more than can fit, so that a pair of surrogates is never cut in two.
      const { read, written } = encoder.encodeInto(text.slice(at, at + SLICE_BYTES + 1), buffer);
      yield buffer.subarray(0, written);
      at += read;
    }
  }
}
