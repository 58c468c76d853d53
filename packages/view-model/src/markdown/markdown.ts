/** Reads Markdown for the screen. Nothing that the agent wrote is hidden: HTML and the targets of links show as text. */
import { parseMarkdown } from "@cueloop/review/internal";
import markdownIt, { type Env, type Token } from "markdown-it";
import { once } from "../once.ts";
import type { MarkedText, TextStyle } from "../text/marks.ts";
import { literalMarks, pathCharacters } from "./literal-marks.ts";
import type { MarkdownForm, MarkdownLine, Table } from "./markdown-line.ts";

export { blocksOf } from "@cueloop/review";

/** This parser reads only what is inside a block. The blocks themselves come from `parseMarkdown`. */
const parser = markdownIt();
parser.normalizeLink = parser.normalizeLinkText = (url) => url;
parser.inline.ruler.before("escape", "path_characters", pathCharacters);

const INLINE_STYLES: Record<string, TextStyle> = { strong: "strong", em: "emphasis", s: "struck", a: "link" };
const BULLETS = ["• ", "◦ "];
const TASK = /^\[([ xX])\] /;

/** Returns one MarkedText for each line of the text. */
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
  const together = inline(text, env);
  const apart = text.split("\n");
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

/** Returns one entry for each line. A line with none is shown as it was written. */
export function readMarkdown(lines: readonly string[]): (MarkdownLine | undefined)[] {
  const result = lines.map((text) => (/^\s*>[\s>]*$/.test(text) ? blankQuoteLine(text) : undefined));
  /** The quotes and list items that are open, outermost first. */
  const containers: { prefix: string; wrapPrefix: string; isItem?: boolean }[] = [];
  const put = (index: number, form: MarkdownForm) => {
    const prefix = containers.map((container) => container.prefix).join("");
    const wrapPrefix = containers.map((container) => container.wrapPrefix).join("");
    // A bullet stands only before an item's first line.
    for (const container of containers) container.prefix = container.wrapPrefix;
    result[index] = { form, prefix, wrapPrefix };
  };
  const putCode = (start: number, end: number, texts: string[], language: string, fenced: boolean) => {
    const first = fenced ? start + 1 : start;
    if (fenced) put(start, { type: "rule", start: "╭", label: language });
    texts.forEach((text, offset) => put(first + offset, { type: "code", text, language }));
    if (first + texts.length < end) put(end - 1, { type: "rule", start: "╰", label: "" });
  };

  const { tokens, env, frontMatterLines } = parseMarkdown(lines);
  if (frontMatterLines > 0) putCode(0, frontMatterLines, lines.slice(1, frontMatterLines - 1), "yaml", true);

  tokens.forEach((token, position) => {
    const [start = 0, end = 0] = token.map ?? [];
    const opener = tokens[position - 1];
    if (token.type === "blockquote_open") containers.push({ prefix: "▎ ", wrapPrefix: "▎ " });
    else if (token.type === "list_item_open") {
      const depth = containers.filter(({ isItem }) => isItem).length;
      const prefix = token.info ? `${token.info}${token.markup} ` : (BULLETS[depth % BULLETS.length] ?? "");
      containers.push({ prefix, wrapPrefix: " ".repeat(prefix.length), isItem: true });
    } else if (token.type === "blockquote_close" || token.type === "list_item_close") containers.pop();
    else if (token.type === "hr") put(start, { type: "rule", start: "─", label: "" });
    else if (token.type === "fence" || token.type === "code_block")
      putCode(start, end, token.content.split("\n").slice(0, -1), token.info.trim(), token.type === "fence");
    else if (token.type === "table_open") {
      const table = tableOf(lines.slice(start, end), env);
      for (let row = 0; start + row < end; row++)
        put(start + row, { type: "cells", table, row: row === 1 ? undefined : Math.max(0, row - 1) });
    } else if (
      token.type === "inline" &&
      (opener?.type === "paragraph_open" || opener?.type === "heading_open")
    ) {
      const heading = opener.type === "heading_open" ? Number(opener.tag.slice(1)) : undefined;
      const startsItem = tokens[position - 2]?.type === "list_item_open";
      const text = startsItem
        ? token.content.replace(TASK, (_, mark) => (mark === " " ? "☐ " : "☑ "))
        : token.content;
      const read = once(() => inlineLines(text, env));
      const paragraph = Symbol("paragraph");
      for (let index = start; index < end; index++) {
        const styled = () => read()[index - start] ?? { text: "", marks: [] };
        put(index, { type: "text", heading, styled, paragraph });
      }
      if (heading && (opener.map?.[1] ?? 0) > end) put(end, { type: "rule", start: "─", label: "" });
    }
  });
  return result;
}

function blankQuoteLine(text: string): MarkdownLine {
  const prefix = text.replace(/> ?/g, "▎ ");
  return { form: { type: "text", styled: () => ({ text: "", marks: [] }) }, prefix, wrapPrefix: prefix };
}
