/** Syntax colour for a stretch of lines. */
import highlighter from "highlight.js/lib/core";
import { grammarFor } from "./languages.ts";
import type { SyntaxMark, SyntaxStyle } from "./marks.ts";

/** Some grammars take time quadratic in the length of a line. */
const MAX_LINE_CHARS = 500;

const SCOPES: Partial<Record<SyntaxStyle, string>> = {
  keyword: "keyword doctag name selector-tag meta template-tag",
  string: "string regexp char code link",
  number: "number literal symbol bullet",
  function: "title section selector-id selector-class attr attribute",
  type: "type built_in class_",
  remark: "comment quote",
  added: "addition",
  removed: "deletion",
  strong: "strong",
  emphasis: "emphasis",
};
const STYLES = new Map(
  Object.entries(SCOPES).flatMap(([style, names]) =>
    names.split(" ").map((name) => [name, style as SyntaxStyle] as const),
  ),
);

/** Returns the marks of each line, or an empty list for a language that has no grammar here. */
export async function highlight(lines: string[], pathOrLabel: string): Promise<SyntaxMark[][]> {
  const grammar = grammarFor(pathOrLabel);
  if (!grammar) return [];
  if (!highlighter.getLanguage(grammar.name))
    highlighter.registerLanguage(grammar.name, (await grammar.load()).default);
  // A hunk can begin in the middle of a block comment.
  const opening =
    /^\s+\*(?:\s|\/|$)/.test(lines[0] ?? "") && !/^(?:markdown|yaml)$/.test(grammar.name) ? "/*" : "";
  const code = [opening, ...lines.map((line) => (line.length > MAX_LINE_CHARS ? "" : line))].join("\n");
  return marksOf(highlighter.highlight(code, { language: grammar.name, ignoreIllegals: true }).value).slice(
    1,
  );
}

const stylesByTag = new Map<string, SyntaxStyle | "plain" | undefined>();

/** A scope with no style of its own takes that of the one around it, except for code inside a string. */
function styleOf(tag: string): SyntaxStyle | "plain" | undefined {
  if (!stylesByTag.has(tag)) {
    const names = tag.slice('<span class="'.length, -2).replace("hljs-", "").split(" ");
    const own = names.map((name) => STYLES.get(name)).findLast(Boolean);
    stylesByTag.set(tag, own ?? (names[0] === "subst" ? "plain" : undefined));
  }
  return stylesByTag.get(tag);
}

function marksOf(html: string): SyntaxMark[][] {
  const lines: SyntaxMark[][] = [[]];
  const open: (SyntaxStyle | "plain" | undefined)[] = [];
  let offset = 0;
  for (const token of html.match(/<[^>]*>|\n|[^<\n]+/g) ?? []) {
    if (token === "</span>") open.pop();
    else if (token[0] === "<") open.push(styleOf(token) ?? open.at(-1));
    else if (token === "\n") {
      lines.push([]);
      offset = 0;
    } else {
      const style = open.at(-1);
      const end = offset + (token.includes("&") ? token.replace(/&[#\w]+;/g, "&") : token).length;
      if (style && style !== "plain") lines.at(-1)?.push([offset, end, style]);
      offset = end;
    }
  }
  return lines;
}
