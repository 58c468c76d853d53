import { useMemo } from "preact/hooks";
import { drawMarkdown } from "./markdown.tsx";
import { parsePlan } from "./parse-plan.ts";

/** Draws a comment as Markdown, by the rules for a plan: HTML stays text, and no image is fetched. */
export function MarkdownComment({ text }: { text: string }) {
  const body = useMemo(
    () =>
      drawMarkdown({
        source: text,
        root: parsePlan(text),
        marks: [],
        attributesOf: () => ({ class: "markdown-block" }),
        surround: (_, element) => element,
      }),
    [text],
  );
  return <div class="markdown comment-markdown">{body}</div>;
}
