/** Long texts are hashed and written through one small buffer, since fresh memory costs more than either does. */

export const SLICE_BYTES = 128 * 1024;

/** The UTF-8 of a text, in order. Each slice is overwritten by the next. */
export function* utf8Slices(text: string): Generator<Uint8Array> {
  const [encoder, buffer] = [new TextEncoder(), Buffer.allocUnsafe(SLICE_BYTES)];
  for (let at = 0; at < text.length;) {
    // One unit more than can fit, so that a pair of surrogates is never cut in two.
    const { read, written } = encoder.encodeInto(text.slice(at, at + SLICE_BYTES + 1), buffer);
    yield buffer.subarray(0, written);
    at += read;
  }
}
