/** Joins the lines of a paragraph that was wrapped by hand for a wider page than this one. */
import type { Line } from "../content/content.ts";
import { once } from "../once.ts";
import type { MarkedText } from "../text/marks.ts";
import { type LayoutItem, linesOf } from "./items.ts";

/** A line longer than this was not wrapped by hand, so the break after it is kept. */
const MAX_WRAPPED_CHARS = 120;

/** Joins these lines into one, with a space between them. Returns undefined when each of them fits as it is. */
function joinedParagraph(lines: Line[], isTooWide: (text: string) => boolean): Line | undefined {
  const [first] = lines;
  if (!first?.markdown || first.markdown.form.type !== "text" || lines.length < 2) return undefined;
  if (!lines.some(({ text }) => isTooWide(text))) return undefined;
  const styled = once(() => {
    const joined: MarkedText = { text: "", marks: [] };
    for (const { markdown } of lines) {
      if (markdown?.form.type !== "text") continue;
      if (joined.text) joined.text += " ";
      const { text, marks } = markdown.form.styled();
      const offset = joined.text.length;
      for (const [start, end, style] of marks) joined.marks.push([start + offset, end + offset, style]);
      joined.text += text;
    }
    return joined;
  });
  const text = lines.map((line) => line.text).join(" ");
  return { ...first, text, markdown: { ...first.markdown, form: { ...first.markdown.form, styled } } };
}

export function joinParagraphs(items: LayoutItem[], isTooWide: (text: string) => boolean): LayoutItem[] {
  const runs: [LayoutItem, ...LayoutItem[]][] = [];
  const alone = (item: LayoutItem | undefined) =>
    item?.kind === "line" && !item.counterpart ? item.line : undefined;
  for (const item of items) {
    const line = alone(item);
    const above = alone(runs.at(-1)?.at(-1));
    if (line && above && continuesParagraph(line, above)) runs.at(-1)?.push(item);
    else runs.push([item]);
  }
  return runs.flatMap((run): LayoutItem[] => {
    const joinedLines = run.flatMap(linesOf);
    const line = joinedParagraph(joinedLines, isTooWide);
    return line ? [{ ...run[0], kind: "line", line, joinedLines }] : run;
  });
}

function continuesParagraph(line: Line, above: Line): boolean {
  const paragraphOf = ({ markdown, text }: Line) =>
    markdown?.form.type === "text" && text.length <= MAX_WRAPPED_CHARS ? markdown.form.paragraph : undefined;
  const isSameParagraph = paragraphOf(line) !== undefined && paragraphOf(line) === paragraphOf(above);
  const hasHardBreak = /(?: {2}|\\)$/.test(above.text);
  return isSameParagraph && line.kind === above.kind && line.edit === above.edit && !hasHardBreak;
}
