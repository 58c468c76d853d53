/** Reads Markdown for the screen. Nothing that the agent wrote is hidden: HTML and the targets of links show as text. */
import markdownIt, { type Env, type Token } from "markdown-it";
import { once } from "../once.ts";
import type { MarkedText, TextStyle } from "../text/marks.ts";
import { literalMarks, pathCharacters } from "./literal-marks.ts";
import type { MarkdownForm, MarkdownLine, ReadMarkdown, Table } from "./markdown-line.ts";

const parser = markdownIt();
parser.normalizeLink = parser.normalizeLinkText = (url) => url;
parser.inline.ruler.before("escape", "path_characters", pathCharacters);

const INLINE_STYLES: Record<string, TextStyle> = { strong: "strong", em: "emphasis", s: "struck", a: "link" };
const BULLETS = ["• ", "◦ "];
const TASK = /^\[([ xX])\] /;

/** One MarkedText for each line of the text. */
function inline(text: string, env: Env): MarkedText[] {
  const tokens: Token[] = [];
  parser.inline.parse(text, parser, env, tokens);
  let line: MarkedText = { text: "", marks: [] };
  const lines = [line];
  const open: Token[] = [];
  const add = (part: string, ...own: TextStyle[]) => {
    const styles = [...open.flatMap(({ tag }) => INLINE_STYLES[tag] ?? []), ...own];
    for (const style of styles) line.marks.push([line.text.length, line.text.length + part.length, style]);
    line.text += part;
  };
  const literal = literalMarks(tokens);
  for (const token of tokens) {
    if (literal.has(token)) add(token.markup);
    else if (token.nesting === 1) open.push(token);
    else if (token.nesting === -1) {
      const target = String(open.pop()?.attrGet("href") ?? "");
      if (target && !line.text.endsWith(target)) add(` (${target})`, "faint");
    } else if (token.type.endsWith("break")) lines.push((line = { text: "", marks: [] }));
    else if (token.type === "image") add(`[image: ${token.content}] (${token.attrGet("src")})`, "faint");
    else if (token.type === "code_inline") add(token.content, "number");
    else add(token.content);
  }
  return lines;
}

/** A code span or a link can swallow a line break, and then each line is read alone. */
function inlineLines(text: string, env: Env): MarkedText[] {
  const [together, apart] = [inline(text, env), text.split("\n")];
  return together.length === apart.length
    ? together
    : apart.flatMap((part) => inline(part.trim(), env).slice(0, 1));
}

function tableOf(rows: readonly string[], env: Env): Table {
  const cells = (row = "") =>
    row
      .replace(/^[\s>]*\|?|(?<!\\)\|\s*$/g, "")
      .split(/(?<!\\)\|/)
      .map((cell) => cell.trim());
  const styled = (cell: string) => inline(cell.replaceAll("\\|", "|"), env).slice(0, 1);
  return {
    rows: once(() => rows.toSpliced(1, 1).map((row) => cells(row).flatMap(styled))),
    aligns: cells(rows[1]).map((cell) =>
      !cell.endsWith(":") ? "left" : cell.startsWith(":") ? "centre" : "right",
    ),
  };
}

export const readMarkdown: ReadMarkdown = (lines) => {
  const result: (MarkdownLine | undefined)[] = Array.from(lines, (text, index) =>
    /^\s*>[\s>]*$/.test(text) ? quoteGap(text, index + 1) : undefined,
  );
  const containers: { prefix: string; wrapPrefix: string; item?: MarkdownLine["block"] }[] = [];
  const put = (index: number, form: MarkdownForm, block: MarkdownLine["block"]) => {
    const [prefix, wrapPrefix] = [
      containers.map((part) => part.prefix).join(""),
      containers.map((part) => part.wrapPrefix).join(""),
    ];
    for (const container of containers) container.prefix = container.wrapPrefix;
    result[index] = { form, prefix, wrapPrefix, block };
  };
  const putCode = (
    [first, last]: MarkdownLine["block"],
    texts: string[],
    language: string,
    fenced: boolean,
  ) => {
    const start = fenced ? first : first - 1;
    if (fenced) put(first - 1, { type: "rule", start: "╭", label: language }, [first, last]);
    texts.forEach((text, offset) => put(start + offset, { type: "code", text, language }, [first, last]));
    if (start + texts.length < last) put(last - 1, { type: "rule", start: "╰", label: "" }, [first, last]);
  };

  const matter = lines[0] === "---" && /^[\w-]+:/.test(lines[1] ?? "") ? lines.indexOf("---", 1) + 1 : 0;
  if (matter > 0) putCode([1, matter], lines.slice(1, matter - 1), "yaml", true);
  const env: Env = {};
  const tokens: Token[] = [];
  parser.block.parse(
    `${lines.map((text, index) => (index < matter ? "" : text)).join("\n")}\n`,
    parser,
    env,
    tokens,
  );

  tokens.forEach((token, position) => {
    const [start = 0, end = 0] = token.map ?? [];
    const block: MarkdownLine["block"] = [start + 1, end];
    const opener = tokens[position - 1];
    if (token.type === "blockquote_open") containers.push({ prefix: "▎ ", wrapPrefix: "▎ " });
    else if (token.type === "list_item_open") {
      const depth = containers.filter(({ item }) => item).length;
      const prefix = token.info ? `${token.info}${token.markup} ` : (BULLETS[depth % BULLETS.length] ?? "");
      while (block[1] > block[0] && lines[block[1] - 1]?.trim() === "") block[1]--;
      containers.push({ prefix, wrapPrefix: " ".repeat(prefix.length), item: block });
    } else if (token.type === "blockquote_close" || token.type === "list_item_close") containers.pop();
    else if (token.type === "hr") put(start, { type: "rule", start: "─", label: "" }, block);
    else if (token.type === "fence" || token.type === "code_block")
      putCode(block, token.content.split("\n").slice(0, -1), token.info.trim(), token.type === "fence");
    else if (token.type === "table_open") {
      const table = tableOf(lines.slice(start, end), env);
      for (let row = 0; start + row < end; row++) {
        const own: MarkdownLine["block"] = row < 2 ? block : [start + row + 1, start + row + 1];
        put(start + row, { type: "cells", table, row: row === 1 ? undefined : Math.max(0, row - 1) }, own);
      }
    } else if (
      token.type === "inline" &&
      (opener?.type === "paragraph_open" || opener?.type === "heading_open")
    ) {
      const heading = opener.type === "heading_open" ? Number(opener.tag.slice(1)) : undefined;
      const item = tokens[position - 2]?.type === "list_item_open" ? containers.at(-1)?.item : undefined;
      const text = item
        ? token.content.replace(TASK, (_, mark) => (mark === " " ? "☐ " : "☑ "))
        : token.content;
      const read = once(() => inlineLines(text, env));
      const whole: MarkdownLine["block"] = item ?? [start + 1, opener.map?.[1] ?? end];
      for (let index = start; index < end; index++)
        put(
          index,
          { type: "text", heading, styled: () => read()[index - start] ?? { text: "", marks: [] } },
          whole,
        );
      if (heading && (opener.map?.[1] ?? 0) > end) put(end, { type: "rule", start: "─", label: "" }, whole);
    }
  });
  return result;
};

function quoteGap(text: string, line: number): MarkdownLine {
  const prefix = text.replace(/> ?/g, "▎ ");
  return {
    form: { type: "text", styled: () => ({ text: "", marks: [] }) },
    prefix,
    wrapPrefix: prefix,
    block: [line, line],
  };
}
