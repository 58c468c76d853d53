/** The one parser of Markdown's block structure. Cuts, anchors, titles and the screens all read a document through it. */
import markdownIt, { type Env, type Token } from "markdown-it";
import type { Block } from "./blocks.ts";

const parser = markdownIt();
// The screens show a link's target as it was written.
parser.normalizeLink = (url) => url;

const BLOCK_KINDS: Partial<Record<string, Block["kind"]>> = {
  heading_open: "heading",
  list_item_open: "item",
  blockquote_open: "quote",
  fence: "code",
  code_block: "code",
  hr: "rule",
  paragraph_open: "paragraph",
  table_open: "paragraph",
};

/** Returns markdown-it's block tokens, with `env` for the inline parser. Front matter has no tokens. */
export function parseMarkdown(lines: readonly string[]): {
  tokens: Token[];
  env: Env;
  frontMatterLines: number;
} {
  const texts = lines.map((text) => text.replace(/\r$/, ""));
  const hasFrontMatter = texts[0] === "---" && /^[\w-]+:/.test(texts[1] ?? "");
  const frontMatterLines = hasFrontMatter ? texts.indexOf("---", 1) + 1 : 0;
  const tokens: Token[] = [];
  const env: Env = {};
  parser.block.parse(`${texts.fill("", 0, frontMatterLines).join("\n")}\n`, parser, env, tokens);
  return { tokens, env, frontMatterLines };
}

/** Returns the blocks in order. They do not overlap, and every line that is not blank is in one. */
export function blocksOf(lines: readonly string[]): Block[] {
  const { tokens, frontMatterLines } = parseMarkdown(lines);
  const isBlank = (line: number) => lines[line - 1]?.trim() === "";
  const blocks: Block[] =
    frontMatterLines > 0 ? [{ firstLine: 1, lastLine: frontMatterLines, kind: "code" }] : [];

  /** The definitions of links leave no token, so each run of lines that no block has taken is a paragraph. */
  function addSkippedLines(before: number): void {
    let paragraph: Block | undefined;
    for (let line = (blocks.at(-1)?.lastLine ?? 0) + 1; line < before; line++) {
      if (isBlank(line)) paragraph = undefined;
      else if (paragraph) paragraph.lastLine = line;
      else {
        paragraph = { firstLine: line, lastLine: line, kind: "paragraph" };
        blocks.push(paragraph);
      }
    }
  }

  for (const { type, map } of tokens) {
    const kind = BLOCK_KINDS[type];
    if (!kind || !map) continue;
    const firstLine = map[0] + 1;
    let lastLine = map[1];
    while (lastLine > firstLine && isBlank(lastLine)) lastLine--;
    const previous = blocks.at(-1);
    if (previous && firstLine <= previous.lastLine) {
      // This is the text that a list item starts with, or a part of a quote. Neither is a block of its own.
      if (kind !== "item") previous.lastLine = Math.max(previous.lastLine, lastLine);
      continue;
    }
    addSkippedLines(firstLine);
    if (kind === "item") blocks.push({ firstLine, lastLine: firstLine, kind, lastNestedLine: lastLine });
    else blocks.push({ firstLine, lastLine, kind });
  }
  addSkippedLines(lines.length + 1);
  return blocks.map(({ lastNestedLine = 0, ...block }) =>
    lastNestedLine > block.lastLine ? { ...block, lastNestedLine } : block,
  );
}

export interface Heading {
  line: number;
  text: string;
}

/** Returns the headings that are outside every list and quote. */
export function headingsOf(lines: readonly string[]): Heading[] {
  const { tokens } = parseMarkdown(lines);
  return tokens.flatMap(({ type, level, map }, index) => {
    const text = tokens[index + 1]?.content;
    return type === "heading_open" && level === 0 && map && text
      ? { line: map[0] + 1, text: text.replace(/\n\s*/g, " ") }
      : [];
  });
}
