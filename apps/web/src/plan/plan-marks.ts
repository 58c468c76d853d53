/** Works out which parts of a rendered document are marked: comments, changes, the reviewer's edits and matches. */
import type { Annotation } from "@cueloop/schema";
import { changedWords, type Line, linesOf, replacedLines } from "@cueloop/view-model/internal";
import { matcher, type ReviewState, type Section, selectedLines } from "@cueloop/view-model/internal/screen";
import type { PlanDocument } from "./plan-document.ts";
import type { Mark } from "./text-runs.ts";

/** The terminal can select these by themselves, and they are not shown here. */
const ONLY_MARKUP = /^[\s*_~`#>|[\]-]*$/;

/** Marks a comment's quote within its lines, or all of those lines if it is not written in them. `last` is the last of them. */
export function markOfComment(
  plan: PlanDocument,
  { location, anchor }: Partial<Pick<Annotation, "location" | "anchor">>,
  lines: readonly Line[],
  last: Line | undefined,
  className: string,
): Mark[] {
  if (location?.line === undefined || last?.newLine === undefined) return [];
  const firstNumber = last.newLine - ((location.endLine ?? location.line) - location.line);
  const start = plan.offsetOf(lines.find(({ newLine }) => newLine === firstNumber) ?? last) ?? 0;
  const end = (plan.offsetOf(last) ?? 0) + last.text.length;
  const text = plan.source.slice(start, end);
  const { quote = "", prefix = "", suffix = "" } = anchor ?? {};
  // The words may be there twice, and what stands around them tells which is meant.
  const before = prefix.slice(prefix.lastIndexOf("\n") + 1);
  const withContext = text.indexOf(before + quote + suffix.split("\n", 1).join(""));
  const at = withContext >= 0 ? withContext + before.length : text.indexOf(quote);
  return [
    ONLY_MARKUP.test(quote) || at < 0
      ? [start, end, className]
      : [start + at, start + at + quote.length, className],
  ];
}

/** Marks the blocks or the word that keys have selected. The browser itself shows words that were selected by hand. */
export function markOfKeySelection(plan: PlanDocument, state: ReviewState): Mark[] {
  const { selectedFrom, words } = state;
  if ((selectedFrom === undefined) === (words === undefined)) return [];
  const lines = selectedLines(state);
  const [start, lastStart] = [lines[0], lines.at(-1)].map((line) => line && plan.offsetOf(line));
  if (start === undefined || lastStart === undefined) return [];
  const end = lastStart + (lines.at(-1)?.text.length ?? 0);
  return [words ? [start + words[0], start + words[1], "is-chosen"] : [start, end, "is-chosen"]];
}

export function marksOf(plan: PlanDocument, section: Section, query: string | undefined): Mark[] {
  const { items, discussions, lines } = section.layout();
  const replaced = new Map(replacedLines(lines).map(([old, fresh]) => [fresh, old]));
  const changes = lines.flatMap((line): Mark[] => {
    const start = plan.offsetOf(line);
    if (start === undefined || (line.kind === "context" && !line.edit)) return [];
    const old = line.edit ? undefined : replaced.get(line);
    const words = old ? changedWords(line.text, old.text, "addedWord") : [];
    if (words.length > 0) return words.map(([from, to]) => [start + from, start + to, "mark-addedWord"]);
    return [[start, start + line.text.length, line.edit ? `is-${line.edit}` : "mark-addedWord"]];
  });
  const comments = [...discussions].flatMap(([index, { comments: here }]) =>
    here.flatMap(({ root }) =>
      root.orphan ? [] : markOfComment(plan, root, lines, linesOf(items[index]).at(-1), "is-commented"),
    ),
  );
  const matches = Array.from(
    query ? plan.source.matchAll(matcher(query, "g")) : [],
    ({ index, 0: found }): Mark => [index, index + found.length, "mark-match"],
  );
  return [...changes, ...comments, ...matches];
}
