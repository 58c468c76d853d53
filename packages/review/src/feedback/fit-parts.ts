/**
 * Shortens feedback to a size. It shortens quotes first, then cuts the ends of long parts, and only then drops whole
 * parts.
 */
import type { Part } from "./feedback-parts.ts";

export const PART_SEPARATOR = "\n\n";
/** A part that is cut shorter than this says too little, so later parts are left out instead. */
const MIN_PART_SIZE = 400;
const CUT_MARK = "… [The rest of this is in the file.]";

const UTF8 = new TextEncoder();

/**
 * Returns the size in bytes, which is what Codex limits. When typed, a tab can become four spaces and `@` gains a
 * backslash.
 */
function typedSize(text: string): number {
  return UTF8.encode(text).length + (text.match(/\t/g)?.length ?? 0) * 3 + (text.match(/@/g)?.length ?? 0);
}

export function totalSize(texts: readonly string[]): number {
  return texts.reduce((sum, text) => sum + typedSize(text) + PART_SEPARATOR.length, 0);
}

export const shortText = ({ full, short = full }: Part): string => short;

/** Returns the texts of the first parts, as many as there is room for. */
export function fitParts(parts: readonly Part[], room: number): string[] {
  const full = parts.map((part) => part.full);
  if (totalSize(full) <= room) return full;
  const short = parts.map(shortText);
  const limit = Math.max(MIN_PART_SIZE, fairShare(short, room));
  const kept: string[] = [];
  let left = room;
  for (const text of short) {
    const shown = cut(text, limit);
    left -= totalSize([shown]);
    if (left < 0) break;
    kept.push(shown);
  }
  return kept;
}

/** Returns the largest size to which the long texts can be cut so that all the texts fit. */
function fairShare(texts: readonly string[], room: number): number {
  const sizes = texts.map(typedSize).sort((a, b) => a - b);
  let left = room - sizes.length * PART_SEPARATOR.length;
  for (const [index, size] of sizes.entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return share;
    left -= size;
  }
  return Infinity;
}

function cut(text: string, limit: number): string {
  if (typedSize(text) <= limit) return text;
  let start = "";
  let left = limit - typedSize(CUT_MARK);
  for (const character of text) {
    left -= typedSize(character);
    if (left < 0) break;
    start += character;
  }
  return start + CUT_MARK;
}
