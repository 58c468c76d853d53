/** What is being read: a revision, or the difference between two. A file's lines are worked out on first use. */
import type { Block, DiffLine, PatchFile } from "@cueloop/review";
import type { MarkdownLine } from "../markdown/markdown-line.ts";
import { once } from "../once.ts";

export interface Line extends DiffLine {
  /** Its number on the new side or, if it has none, that of the next line that has. */
  at: number;
  /** Its number in the file before any round. `oldLine` differs when the old side is an earlier round. */
  baseLine?: number;
  /** Known, but shown only on request or around a comment. */
  collapsed?: boolean;
  markdown?: MarkdownLine;
  /** What the reviewer's working copy does with it. */
  edit?: "cut" | "inserted";
  /** In a document, the line with its ending. */
  raw?: string;
}

export interface FileBody {
  /** What happened to the file, besides its lines: `renamed from a.ts`, `binary`. */
  facts: string[];
  lines: Line[];
  /** Why it starts folded. */
  foldedAs?: string;
  /** No line of the new side is missing from `lines`. */
  whole: boolean;
}

export interface ReviewFile {
  path: string;
  /** The same as in the round that it is compared with. */
  unchanged?: boolean;
  /** False only if no line can match, which is known without reading the lines. */
  mayMatch(pattern: RegExp): boolean;
  body(): FileBody;
  /** Its part of the whole change, if it has one. */
  patch?(): PatchFile;
}

export type Scope =
  | { type: "whole" }
  /** What has changed since that round, or that round as it was. */
  | { type: "since" | "round"; round: number; contentId: string };

export interface ReviewContent {
  scope: Scope;
  isDiff: boolean;
  isMarkdown: boolean;
  /** Finds the blocks that these lines of a Markdown document make up. Other content has no blocks. */
  blocksOf?: (lines: Line[]) => Block[];
  files: ReviewFile[];
  /** A document's, by their lines on the new side. */
  headings: { line: number; depth: number; text: string }[];
}

export const CONTEXT_LINES = 3;

/** A longer line, such as a minified file, is shown a page of characters at a time. */
export const LINE_PAGE_CHARS = 5000;
export const isOverlong = (line: Line | undefined) => (line?.text.length ?? 0) > 2 * LINE_PAGE_CHARS;

export const isChange = (line: Line | undefined) =>
  line !== undefined && (line.kind !== "context" || line.edit !== undefined);

/** Marks as spare the lines that are far from every change. */
export function collapseFarLines(lines: Line[]): Line[] {
  const isNear = (index: number) =>
    lines
      .slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1)
      .some((other) => isChange(other) && Math.abs(other.at - (lines[index]?.at ?? 0)) <= CONTEXT_LINES);
  return lines.map((line, index) => (isChange(line) || isNear(index) ? line : { ...line, collapsed: true }));
}

/** Fills the gaps between a file's hunks from the whole of its new side. */
export function withWholeText(file: ReviewFile, texts: string[]): ReviewFile {
  const body = once(() => {
    const lines: Line[] = [];
    let [next, growth] = [1, 0];
    const fillTo = (end: number) => {
      for (; next < end; next++) {
        const text = texts[next - 1] ?? "";
        lines.push({
          kind: "context",
          text,
          oldLine: next - growth,
          newLine: next,
          at: next,
          collapsed: true,
        });
      }
    };
    for (const line of file.body().lines) {
      fillTo(line.at);
      lines.push(line);
      if (line.kind !== "removed") next = line.at + 1;
      if (line.kind !== "context") growth += line.kind === "added" ? 1 : -1;
    }
    fillTo(texts.length + 1);
    return { ...file.body(), lines, whole: true };
  });
  return { ...file, body, mayMatch: () => true };
}
