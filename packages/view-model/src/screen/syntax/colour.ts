/** Colours a stretch of lines. */
import type { Line } from "../../content/content.ts";
import type { Section } from "../layout/positions.ts";
import type { ReviewState } from "../state.ts";
import type { HighlightRequest, SyntaxMark } from "./marks.ts";

/** Lines are coloured about a screen ahead, and read as far back to find where a comment or string began. */
const STRETCH_LINES = 60;

const codeOf = (line: Line) => (line.markdown?.form.type === "code" ? line.markdown.form.text : line.text);

export async function colourFrom(
  { colours, content }: ReviewState,
  section: Section,
  line: Line,
  highlight: (request: HighlightRequest) => Promise<SyntaxMark[][]>,
): Promise<void> {
  const { form } = line.markdown ?? {};
  if (form ? form.type !== "code" : content.isMarkdown) return void colours.set(line, []);

  const otherSide = line.kind === "removed" ? "added" : "removed";
  const number = (own: Line) => (line.kind === "removed" ? own.oldLine : own.newLine) ?? NaN;
  const { lines } = section.layout();
  const index = lines.indexOf(line);
  /** Whether a line that has its colours ends outside every comment and string, so that nothing above it matters. */
  const endsOutside = (own: Line) => {
    const { length } = codeOf(own);
    return length > 0 && colours.get(own)?.every(([, end]) => end < length);
  };
  /** Returns the lines that adjoin `line` on its own side. Going back, it stops where a top-level statement starts. */
  const reach = (direction: 1 | -1) => {
    const found = [line];
    for (
      let at = index + direction, next;
      (next = lines[at]) && found.length < STRETCH_LINES;
      at += direction
    ) {
      const last = found.at(-1) ?? line;
      if (next.kind === otherSide) continue;
      if (next.markdown?.form.type !== form?.type || Math.abs(number(next) - number(last)) > 1) break;
      if (direction === -1 && next.text === "" && /^\w/.test(last.text) && !colours.has(next)) break;
      if (direction === -1 && endsOutside(next)) break;
      found.push(next);
    }
    return found.slice(1);
  };
  const stretch = [...reach(-1).reverse(), line, ...reach(1)];
  // The line is marked as done first, so that a grammar that fails is not tried on it again.
  colours.set(line, []);
  const pathOrLabel =
    form?.type === "code" ? form.language.split(/\s/, 1).join() : (section.file?.path ?? "");
  const marks = await highlight({ lines: stretch.map(codeOf), pathOrLabel });
  stretch.forEach((own, at) => (own === line || !colours.has(own)) && colours.set(own, marks[at] ?? []));
}
