import { printable } from "@cueloop/schema";

const CODE = /^(`{3,})[^`\n]*\n([^]*?)\n?^\1`*$\n?|`([^`\n]+)`/gm;

/** Draws a comment as it was typed. Only code is set apart, so nothing that the agent will read is hidden. */
export function CommentText({ text }: { text: string }) {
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
