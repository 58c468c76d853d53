/** The blocks of a Markdown document, as the wire's `blockIndex` counts them. `parse.ts` finds them. */

export interface Block {
  /** Lines are counted from 1. */
  firstLine: number;
  lastLine: number;
  /** A table counts as a paragraph, and front matter as code. */
  kind: "heading" | "item" | "quote" | "code" | "rule" | "paragraph";
  /** For a list item with other blocks nested in it, the last line of those. They are cut along with the item. */
  lastNestedLine?: number;
}

/** Matches the characters that start a heading, a list item or a quote, which are no part of its text. */
export const BLOCK_MARKER = /^(?:#{1,6}|[-*+>]|\d+\.) +/;

/** Returns the index of the block that holds this line, or undefined for a blank line between blocks. */
export function blockIndexAt(blocks: readonly Block[], line: number): number | undefined {
  const index = blocks.findIndex(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine);
  return index < 0 ? undefined : index;
}
