/** How one source line of a Markdown document is drawn. Lines stay apart, since comments are on lines. */
import type { Styled } from "../../text/styled.ts";

export interface Table {
  /** The header, and then the body. */
  rows(): Styled[][];
  aligns: string[];
}

export type Form =
  | { type: "text"; styled(): Styled; heading?: number }
  | { type: "code"; text: string; language: string }
  /** A fence, or a line across the page. */
  | { type: "rule"; start: string; label: string }
  /** With no `row`, the line under the header. */
  | { type: "cells"; table: Table; row?: number };

export interface Prose {
  form: Form;
  /** What its lists and quotes put before its first row, and before the others. */
  lead: string;
  hang: string;
  /** The lines that are cut with it, counted from 1. */
  block: [first: number, last: number];
}

/** One entry for each line. A line with none is shown as it was written. */
export type ReadProse = (lines: readonly string[]) => (Prose | undefined)[];
