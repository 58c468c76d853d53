import type { Line } from "./material/material.ts";
import { type Section, sectionAt, sectionIndex } from "./sheet.ts";
import { linesAt, type ReviewState } from "./state.ts";

/** Matches the query as plain text, and in any case unless it has a capital. */
export function matcher(query: string, flags = ""): RegExp {
  return new RegExp(
    query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
    query === query.toLowerCase() ? `${flags}i` : flags,
  );
}

/** The next line that holds the query, folded or not, going round at the end. */
export function findMatch(
  state: ReviewState,
  query: string,
  direction: 1 | -1,
): { section: Section; line: Line } | undefined {
  const { sheet, cursor } = state;
  const pattern = matcher(query);
  const matches = ({ text, prose }: Line) =>
    pattern.test(text) || (prose?.form.type === "text" && pattern.test(prose.form.styled().text));
  const here = linesAt(state, cursor).at(direction === 1 ? -1 : 0);
  for (let turn = 0; turn <= sheet.length; turn++) {
    const section =
      sheet.at((sectionIndex(cursor) + turn * direction) % sheet.length) ?? sectionAt(sheet, cursor);
    if (!section.file?.mayHold(pattern)) continue;
    const lines = direction === 1 ? section.laid().lines : section.laid().lines.toReversed();
    const line = lines.slice(turn === 0 && here ? lines.indexOf(here) + 1 : 0).find(matches);
    if (line) return { section, line };
  }
  return undefined;
}
