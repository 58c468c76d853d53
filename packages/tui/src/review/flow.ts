/** Joins the lines of a paragraph that was wrapped by hand for a wider page than this one. */
import { cells } from "../text/cells.ts";
import type { Styled } from "../text/styled.ts";
import { type Line, once } from "./material/material.ts";

/** A longer line was not wrapped by hand, so the break after it is meant. */
const MAX_WRAPPED_CHARS = 120;

export function continuesParagraph(line: Line, above: Line): boolean {
  const isText = ({ prose, text }: Line) => prose?.form.type === "text" && text.length <= MAX_WRAPPED_CHARS;
  const isAlike =
    line.kind === above.kind && line.edit === above.edit && line.prose?.block === above.prose?.block;
  return isAlike && isText(line) && isText(above) && !/(?: {2}|\\)$/.test(above.text);
}

/** One line that stands for all of these, if any of them is wider than `width`. Its offsets are those of their texts, joined. */
export function flowed(lines: Line[], width: number): Line | undefined {
  const [first] = lines;
  if (!first?.prose || first.prose.form.type !== "text" || lines.length < 2) return undefined;
  if (lines.every(({ text }) => cells(text) <= width)) return undefined;
  const styled = once(() => {
    const joined: Styled = { text: "", marks: [] };
    for (const { prose } of lines) {
      if (prose?.form.type !== "text") continue;
      if (joined.text) joined.text += " ";
      const [{ text, marks }, offset] = [prose.form.styled(), joined.text.length];
      for (const [start, end, style] of marks) joined.marks.push([start + offset, end + offset, style]);
      joined.text += text;
    }
    return joined;
  });
  const text = lines.map((line) => line.text).join(" ");
  return { ...first, text, prose: { ...first.prose, form: { ...first.prose.form, styled } } };
}
