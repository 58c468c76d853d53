import { decodeBytes as decode } from "@cueloop/schema/internal";

/** Turns the bytes of a patch into a string without loss, as `captureDiff` does. */
export function decodeBytes(bytes: Buffer): string {
  return decode(bytes);
}
