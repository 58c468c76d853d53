import { replaceControlCodes } from "./control-codes.ts";

function picture(character: string): string {
  const code = character.charCodeAt(0);
  if (code < 0x20) return String.fromCharCode(0x2400 + code);
  if (code === 0x7f) return "\u2421";
  // A byte that was not UTF-8 travels as a lone surrogate, U+DC00 plus the byte.
  if (code >= 0xdc80 && code <= 0xdcff) return `<${(code - 0xdc00).toString(16).toUpperCase()}>`;
  return `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
}

/**
 * Makes other people's text safe for a terminal. Control codes are shown (ESC as ␛) and not dropped,
 * because a reviewer must be able to see that a line holds one.
 */
export function printable(text: string): string {
  return replaceControlCodes(text.replaceAll("\r\n", "\n"), picture).replace(/\p{Surrogate}/gu, picture);
}

/** As `printable`, for a title or a path that must stay on one line. */
export function printableLine(text: string): string {
  return printable(text).replace(/[\t\n]/g, picture);
}
