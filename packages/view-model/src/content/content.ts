/** The content under review: one revision, or the difference between two. A file's lines are computed on first use. */
import type { Block, DiffLine, PatchFile } from "@cueloop/review";
import type { AgentTurn, ChangesAbout } from "@cueloop/schema/internal";
import type { MarkdownLine } from "../markdown/markdown-line.ts";
import { once } from "../once.ts";

export interface Line extends DiffLine {
  /** The line's number on the new side. A removed line has the number of the next line that is on that side. */
  at: number;
  /** The line's number in the file before any round. `oldLine` differs when the old side is an earlier round. */
  baseLine?: number;
  /** A collapsed line is shown only on request, or when it is near a comment. */
  collapsed?: boolean;
  markdown?: MarkdownLine;
  /** What the reviewer's working copy does with this line. */
  edit?: "cut" | "inserted";
  /** In a document, the line with its ending. */
  raw?: string;
  /** In a turn or the whole tree, the same line in the Thread's own diff, if that has it. */
  inThread?: Line;
}

export interface FileBody {
  /** What happened to the file, besides its lines: `renamed from a.ts`, `binary`. */
  facts: string[];
  lines: Line[];
  /** Why the file starts folded, such as `generated`. */
  foldedAs?: string;
  /** True when `lines` has every line of the new side. */
  whole: boolean;
}

export interface ReviewFile {
  path: string;
  /** True when the file is the same as in the round that it is compared with. */
  unchanged?: boolean;
  /** A quick test that does not compute the lines. It returns false only if no line can match. */
  mayMatch(pattern: RegExp): boolean;
  body(): FileBody;
  /** Returns the file's part of the whole patch. A document has none, nor has a file that has left the diff. */
  patch?(): PatchFile;
  /** In the changes since a round, returns the file's part of that round's patch, if it had one. */
  earlierPatch?(): PatchFile;
  /** In a turn or the whole tree, the same file in the Thread's own diff, if that has it. */
  inThread?: ReviewFile;
}

export type Scope =
  | { type: "whole" }
  /** "since" shows what has changed since that round, and "round" shows that round as it was. */
  | { type: "since" | "round"; round: number; contentId: string }
  | SideScope;

/** A view beside the Thread of an agent's changes: one of that agent's turns, or its whole work tree. */
export type SideScope = { type: "turn"; turn: AgentTurn; turnCount: number } | { type: "tree" };

export const isSideScope = (scope: Scope): scope is SideScope =>
  scope.type === "turn" || scope.type === "tree";

/** Returns the earlier round that a scope shows or compares with. */
export const earlierRoundOf = (scope: Scope) => ("round" in scope ? scope : undefined);

export interface ReviewContent {
  scope: Scope;
  isDiff: boolean;
  isMarkdown: boolean;
  /** Finds the blocks that these lines of a Markdown document make up. Other content has no blocks. */
  blocksOf?: (lines: Line[]) => Block[];
  files: ReviewFile[];
  /** Present in a turn or the whole tree. The Thread's Source has the same for its own diff. */
  about?: ChangesAbout;
  /** A document's headings, with their line numbers on the new side. */
  headings: { line: number; depth: number; text: string }[];
}

export const CONTEXT_LINES = 3;

/** A longer line, such as a minified file, is shown a page of characters at a time. */
export const LINE_PAGE_CHARS = 5000;
export const isOverlong = (line: Line | undefined) => (line?.text.length ?? 0) > 2 * LINE_PAGE_CHARS;

export const isChange = (line: Line | undefined) =>
  line !== undefined && (line.kind !== "context" || line.edit !== undefined);

/** Collapses the lines that are far from every change. */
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
    let next = 1;
    let growth = 0;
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
