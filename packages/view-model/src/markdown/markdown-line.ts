/** How one source line of a Markdown document is shown. Lines stay apart, since comments are on lines. */
import type { Block } from "@cueloop/review";
import type { MarkedText } from "../text/marks.ts";

export interface Table {
  /** Returns the cells of the header, and then those of each row of the body. */
  rows(): MarkedText[][];
  aligns: string[];
}

export type MarkdownForm =
  /** The lines of one paragraph share their `paragraph`. `heading` is a heading's depth. */
  | { type: "text"; styled(): MarkedText; paragraph?: symbol; heading?: number }
  | { type: "code"; text: string; language: string }
  /** A fence, or a line across the page. */
  | { type: "rule"; start: string; label: string }
  /** A row of a table. The line under the header has no `row`. */
  | { type: "cells"; table: Table; row?: number };

export interface MarkdownLine {
  form: MarkdownForm;
  /** The bullets and quote bars that stand before the line. */
  prefix: string;
  /** What stands before each further row, when the line wraps. */
  wrapPrefix: string;
}

/** The exports of `markdown.ts`, which is loaded only for a Markdown document so that a diff opens sooner. */
export interface MarkdownReader {
  readMarkdown(lines: readonly string[]): (MarkdownLine | undefined)[];
  blocksOf(lines: readonly string[]): Block[];
}
