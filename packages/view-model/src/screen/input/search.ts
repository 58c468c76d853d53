import type { Line } from "../../content/content.ts";
import { type Section, sectionAt, sectionIndex } from "../layout/positions.ts";
import { linesAt, type ReviewState } from "../state.ts";

/** Matches the query as plain text, and in any case unless it has a capital. */
export function matcher(query: string, flags = ""): RegExp {
  return new RegExp(
    query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
    query === query.toLowerCase() ? `${flags}i` : flags,
  );
}

/** Finds the next line that holds the query, also in folded files. The search wraps around at the end. */
export function findMatch(
  state: ReviewState,
  query: string,
  direction: 1 | -1,
): { section: Section; line: Line } | undefined {
  const { sections, cursor } = state;
  const pattern = matcher(query);
  const matches = ({ text, markdown }: Line) =>
    pattern.test(text) || (markdown?.form.type === "text" && pattern.test(markdown.form.styled().text));
  const here = linesAt(state, cursor).at(direction === 1 ? -1 : 0);
  for (let turn = 0; turn <= sections.length; turn++) {
    const section =
      sections.at((sectionIndex(cursor) + turn * direction) % sections.length) ?? sectionAt(sections, cursor);
    if (!section.file?.mayMatch(pattern)) continue;
    const lines = direction === 1 ? section.layout().lines : section.layout().lines.toReversed();
    const line = lines.slice(turn === 0 && here ? lines.indexOf(here) + 1 : 0).find(matches);
    if (line) return { section, line };
  }
  return undefined;
}
