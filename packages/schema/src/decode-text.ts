/**
 * The text in a file that a person saved: UTF-8, or UTF-16 with its byte order mark. Nothing for any other bytes,
 * since a guess would be a silent misreading. The mark is left out, unless the text is to be written back.
 */
export function decodeText(bytes: Uint8Array, { keepMark = false } = {}): string | undefined {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: keepMark }).decode(bytes);
    if (text.includes("\0")) return undefined;
    // Where there is no line feed at all, carriage returns are the line ends.
    return text.includes("\n") ? text : text.replaceAll("\r", "\n");
  } catch {
    // The bytes are not in that encoding.
    return undefined;
  }
}
