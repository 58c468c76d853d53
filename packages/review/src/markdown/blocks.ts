/** The blocks of a Markdown document, counted as the wire's `blockIndex` counts them. */

export interface Block {
  /** From 1. */
  firstLine: number;
  lastLine: number;
  kind: "heading" | "item" | "quote" | "code" | "rule" | "paragraph";
}

const FENCE = /^\s{0,3}(`{3,}|~{3,})/;
const HEADING = /^#{1,6}\s+/;

/** What starts a heading, a list item or a quote, and is no part of its text. */
export const BLOCK_MARKER = /^(?:#{1,6}|[-*>]|\d+\.) +/;

function kindOf(line: string): Block["kind"] {
  if (FENCE.test(line)) return "code";
  if (/^#{1,3} /.test(line)) return "heading";
  if (/^(?:-{3,}|\*{3,}|_{3,})\s*$/.test(line)) return "rule";
  if (/^(?:-|\d+\.) /.test(line)) return "item";
  return line.startsWith(">") ? "quote" : "paragraph";
}

/** The lines that are outside fenced code, with their numbers. An opening fence stands for its block. */
function* proseLines(lines: readonly string[]): Generator<[line: number, text: string]> {
  let fence: string | undefined;
  for (const [index, text] of lines.entries()) {
    if (fence === undefined) {
      fence = FENCE.exec(text)?.[1];
      yield [index + 1, text];
    } else if (text.trimStart().startsWith(fence)) {
      fence = undefined;
    }
  }
}

export function blocksOf(lines: readonly string[]): Block[] {
  const blocks: Block[] = [];
  let open: Block["kind"] | undefined;
  let code: Block | undefined;
  for (const [line, text] of proseLines(lines)) {
    if (code) code.lastLine = line - 1;
    const kind = text.trim() === "" ? undefined : kindOf(text);
    if (kind && kind !== open) blocks.push({ firstLine: line, lastLine: line, kind });
    const last = blocks.at(-1);
    if (kind && last) last.lastLine = line;
    code = kind === "code" ? last : undefined;
    open = kind === "paragraph" || kind === "quote" ? kind : undefined;
  }
  if (code) code.lastLine = lines.length;
  return blocks;
}

/** The index of the block that holds this line. A blank line is in none. */
export function blockIndexAt(blocks: readonly Block[], line: number): number | undefined {
  const index = blocks.findIndex(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine);
  return index < 0 ? undefined : index;
}

export interface Heading {
  line: number;
  text: string;
}

export function headingsOf(lines: readonly string[]): Heading[] {
  return [...proseLines(lines)].flatMap(([line, text]) =>
    HEADING.test(text) ? { line, text: text.replace(HEADING, "").trim() } : [],
  );
}
