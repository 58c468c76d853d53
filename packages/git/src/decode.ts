/** Bytes to text without loss: a BOM stays, and a byte that is not UTF-8 becomes U+DC00 plus the byte. */
import { isUtf8 } from "node:buffer";

/** Over latin1 text: one well-formed UTF-8 sequence, or else one stray byte. */
const SEQUENCE_OR_BYTE =
  /(?:[\xc2-\xdf]|\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf])?[\x80-\xbf]|[\xc0-\xff]/g;

export function decode(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString("latin1").replace(/[\x80-\xff]+/g, (run) => {
    const runBytes = Buffer.from(run, "latin1");
    return isUtf8(runBytes) ? runBytes.toString() : run.replace(SEQUENCE_OR_BYTE, decodeOne);
  });
}

function decodeOne(latin1: string): string {
  return latin1.length === 1
    ? String.fromCharCode(0xdc00 + latin1.charCodeAt(0))
    : Buffer.from(latin1, "latin1").toString();
}
