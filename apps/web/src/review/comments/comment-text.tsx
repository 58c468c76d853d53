import { printable } from "@cueloop/schema";
import { loadOnUse } from "../../ui/load-on-use.tsx";

const CODE = /^(`{3,})[^`\n]*\n([^]*?)\n?^\1`*$\n?|`([^`\n]+)`/gm;

/** A longer comment is shown as it was typed, because parsing it would hold up scrolling. */
const MAX_RENDERED_CHARS = 5000;

const MarkdownComment = loadOnUse(
  async () => (await import("../../plan/markdown-comment.tsx")).MarkdownComment,
  TypedText,
);

/** Draws what the person or their agent wrote as Markdown. */
export function CommentText({ text }: { text: string }) {
  const isRendered = text.trim() !== "" && text.length <= MAX_RENDERED_CHARS;
  return isRendered ? <MarkdownComment text={text} /> : <TypedText text={text} />;
}

/** Draws a text as it was typed, with only its code set apart. Markdown could hide a stranger's words that the agent will read. */
export function TypedText({ text }: { text: string }) {
  const shown = printable(text.trim());
  const parts = [];
  let end = 0;
  for (const { 0: whole, 2: block, 3: inline, index } of shown.matchAll(CODE)) {
    const before = shown.slice(end, index);
    if (inline === undefined) parts.push(before.trimEnd(), <pre>{block}</pre>);
    else parts.push(before, <code>{inline}</code>);
    end = index + whole.length;
  }
  return shown === "" ? null : <div class="comment-text">{[...parts, shown.slice(end)]}</div>;
}
