/** How one source line of a Markdown document is drawn. Lines stay apart, since comments are on lines. */
import type { MarkedText } from "../text/marks.ts";

export interface Table {
  /** The header, and then the body. */
  rows(): MarkedText[][];
  aligns: string[];
}

export type MarkdownForm =
  | { type: "text"; styled(): MarkedText; heading?: number }
  | { type: "code"; text: string; language: string }
  /** A fence, or a line across the page. */
  | { type: "rule"; start: string; label: string }
  /** With no `row`, the line under the header. */
  | { type: "cells"; table: Table; row?: number };

export interface MarkdownLine {
  form: MarkdownForm;
  /** What its lists and quotes put before its first row, and before the others. */
  prefix: string;
  wrapPrefix: string;
  /** The lines that are cut with it, counted from 1. */
  block: [first: number, last: number];
}

/** One entry for each line. A line with none is shown as it was written. */
export type ReadMarkdown = (lines: readonly string[]) => (MarkdownLine | undefined)[];
