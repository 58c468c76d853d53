/**
 * The one place where bytes become text, and text becomes bytes again.
 *
 * A patch must still apply after a review, whatever encoding its source files have. Its string is therefore only a way
 * to carry its bytes through JSON: a byte that is not part of a UTF-8 character is the lone surrogate U+DC00 plus that
 * byte, as in Python's `surrogateescape`.
 */
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;
const REPLACEMENT_CHARACTER = "\ufffd";
const LINE_FEED = 0x0a;
const BLOCK_BYTES = 4096;
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Reads a file that a person saved, as UTF-8 or in the encoding that its byte order mark names. Returns undefined for
 * any other bytes. `keepMark` keeps the mark, for text that will be written back.
 */
export function decodeText(bytes: Uint8Array, { keepMark = false } = {}): string | undefined {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", {
      fatal: true,
      ignoreBOM: keepMark,
    }).decode(bytes);
    return text.includes("\0") ? undefined : withLineFeeds(text);
  } catch {
    // The bytes are not valid in that encoding.
    return undefined;
  }
}

/** Reads a patch that a person saved, keeping its bytes. Returns undefined when it is binary data. */
export function decodePatch(bytes: Uint8Array): string | undefined {
  // PowerShell saves the output of `git diff` as UTF-16, and the original bytes are lost by then.
  if (getBOMEncoding(bytes)?.startsWith("utf-16")) return decodeText(bytes);
  // A later NUL can be in a line of source, but a patch starts with a header.
  if (bytes.subarray(0, 8).includes(0)) return undefined;
  return withLineFeeds(decodeBytes(bytes).replace(/^\ufeff/, ""));
}

/** In a text with no line feed at all, the carriage returns are the line ends. */
function withLineFeeds(text: string): string {
  return text.includes("\n") ? text : text.replaceAll("\r", "\n");
}

/** Turns any bytes into a string without loss. `encodeBytes` gives the same bytes back. */
export function decodeBytes(bytes: Uint8Array): string {
  const whole = utf8.decode(bytes);
  if (!whole.includes(REPLACEMENT_CHARACTER)) return whole;
  // Looking at single characters is slow, so it is done only for the lines that need it.
  const blocks: string[] = [];
  for (let start = 0; start < bytes.length;) {
    const end = bytes.indexOf(LINE_FEED, start + BLOCK_BYTES) + 1 || bytes.length;
    blocks.push(decodeBlock(bytes.subarray(start, end)));
    start = end;
  }
  return blocks.join("");
}

function decodeBlock(bytes: Uint8Array): string {
  const whole = utf8.decode(bytes);
  if (!whole.includes(REPLACEMENT_CHARACTER)) return whole;
  const parts: string[] = [];
  let start = 0;
  for (let at = 0; at < bytes.length;) {
    const length = characterLength(bytes, at);
    if (length === 0) {
      if (at > start) parts.push(utf8.decode(bytes.subarray(start, at)));
      parts.push(String.fromCharCode(ESCAPE_BASE + (bytes[at] ?? 0)));
      start = at + 1;
    }
    at += length || 1;
  }
  return parts.join("") + utf8.decode(bytes.subarray(start));
}

/** Returns how many bytes the UTF-8 character at this offset has, or 0 when no character starts there. */
function characterLength(bytes: Uint8Array, at: number): number {
  const first = bytes[at] ?? 0;
  if (first < 0x80) return 1;
  if (first < 0xc0 || (bytes[at + 1] ?? 0) >> 6 !== 0b10) return 0;
  const sequence = bytes.subarray(at, at + (first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4));
  const isWrittenReplacement = sequence[0] === 0xef && sequence[1] === 0xbf && sequence[2] === 0xbd;
  return isWrittenReplacement || !utf8.decode(sequence).includes(REPLACEMENT_CHARACTER) ? sequence.length : 0;
}

/** The reverse of `decodeBytes`. Ordinary text becomes UTF-8. */
export function encodeBytes(text: string): Uint8Array {
  const encoder = new TextEncoder();
  if (text.isWellFormed()) return encoder.encode(text);
  const bytes = new Uint8Array(text.length * 3);
  let length = 0;
  for (const part of text.split(ESCAPED_BYTE)) {
    if (ESCAPED_BYTE.test(part)) bytes[length++] = part.charCodeAt(0) - ESCAPE_BASE;
    else length += encoder.encodeInto(part, bytes.subarray(length)).written;
  }
  return bytes.subarray(0, length);
}
