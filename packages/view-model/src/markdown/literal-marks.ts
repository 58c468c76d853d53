/**
 * Tells Markdown's marks from the same characters in a path, a glob or a name. A doubtful one is shown as it was
 * written: a stray asterisk costs the reader little, and `pkg/init.py` for `pkg/__init__.py` is another file.
 */
import type { StateInline, Token } from "markdown-it";

/** No decision needs more of the text around a mark than this. */
const NEARBY_CHARS = 200;
const EMPHASIS_TAGS = ["em", "strong", "s"];
/** Scripts that put no spaces around a word, and typographic quotes and dashes. */
const WORD_BREAK = String.raw`[\s\u2010-\u2027\u2e80-\ud7ff\uff00-\uffef]`;
const BEFORE_WORD = new RegExp(String.raw`(?:^|${WORD_BREAK})[(["'«¿¡]*$`);
const AFTER_WORD = new RegExp(String.raw`^(?:'s)?[)\]"'».,;:!?]*(?:$|${WORD_BREAK})`);

function isEmphasis(mark: string, before: string, inner: string, after: string): boolean {
  if (!BEFORE_WORD.test(before) || !AFTER_WORD.test(after)) return false;
  // As in `**/dist/**` and `*.test.*`.
  if (/^(?:[/\\]|\.(?!\.))|[/\\]$/.test(inner)) return false;
  if (mark === "*" && /^[_{?-]|[_-]$/.test(inner)) return false;
  if (/\s/.test(inner)) return true;
  if (mark === "*") return !/[./\\]/.test(inner) && !/["']$/.test(before);
  // As in `__init__` and `_a/b_`.
  return mark === "_" ? !/[./\\_]/.test(inner) : mark !== "__";
}

/** The tokens that open or close an emphasis, and whose marks are to be shown as text. */
export function literalMarks(tokens: Token[]): Set<Token> {
  const literal = new Set<Token>();
  const open: { token: Token; start: number }[] = [];
  const pairs: { opener: Token; closer: Token; start: number; end: number }[] = [];
  let text = "";
  for (const token of tokens) {
    if (!EMPHASIS_TAGS.includes(token.tag)) {
      // What is in a code span is shown whole in any case, so it counts as plain words.
      text += token.type.endsWith("break") ? "\n" : token.type === "code_inline" ? "a b" : token.content;
    } else if (token.nesting === 1) open.push({ token, start: text.length });
    else {
      const { token: opener = token, start = 0 } = open.pop() ?? {};
      pairs.push({ opener, closer: token, start, end: text.length });
    }
  }
  for (const [index, { opener, closer, start, end }] of pairs.entries()) {
    const before = text.slice(Math.max(0, start - NEARBY_CHARS), start);
    const inner = text.slice(start, end);
    if (!isEmphasis(opener.markup, before, inner, text.slice(end, end + NEARBY_CHARS)))
      literal.add(opener).add(closer);
    // Two pairs around one word, as in `*_test_*`.
    const inside = pairs[index - 1];
    const isDoubled = inside?.start === start && inside.end === end && inside.opener.markup.startsWith("_");
    if (isDoubled && opener.tag === "em" && !/\s/.test(inner))
      literal.add(opener).add(closer).add(inside.opener).add(inside.closer);
  }
  return literal;
}

/** An inline rule that takes as text the backslashes of `C:\a\.b`, and the bracket of `app/[id](x)`. */
export function pathCharacters(state: StateInline, silent: boolean): boolean {
  const { src, pos } = state;
  if (src[pos] !== "\\" && src[pos] !== "[") return false;
  const word =
    src
      .slice(Math.max(0, pos - NEARBY_CHARS), pos)
      .split(/\s/)
      .at(-1) ?? "";
  const next = src[pos + 1] ?? "";
  const isEscape =
    next === "\n" ? !/[\\:]\w|:$/.test(word) : /[*_`[\]#<>~$]/.test(next) && !/[a-z\d:.\\]$/i.test(word);
  if (src[pos] === "[" ? !/[a-z\d/\\]$/i.test(word) : isEscape) return false;
  if (!silent) state.pending += src[pos];
  state.pos++;
  return true;
}
