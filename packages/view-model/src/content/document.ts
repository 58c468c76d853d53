/** A document as lines, with what changed since an earlier round and what the reviewer has edited. */
import { compare } from "../differences/compare.ts";
import type { ReadMarkdown } from "../markdown/markdown-line.ts";
import { collapseFarLines, isChange, type Line, type ReviewContent, type Scope } from "./content.ts";

export interface DocumentTexts {
  path: string;
  text: string;
  earlier?: string;
  workingCopy?: string;
}

const textsOf = (lines: Line[]) => lines.map(({ text }) => text);

export function documentContent(
  scope: Scope,
  texts: DocumentTexts,
  readMarkdown?: ReadMarkdown,
): ReviewContent {
  const read = (text: string): Line[] => {
    const raws = text.split(/(?<=\n)/);
    const bare = raws.map((raw) => raw.replace(/^\ufeff|\r?\n$/g, ""));
    const markdown = readMarkdown?.(bare);
    return raws.map((raw, index) => ({
      kind: "context",
      text: bare[index] ?? "",
      raw,
      newLine: index + 1,
      at: index + 1,
      markdown: markdown?.[index],
    }));
  };
  const submitted = read(texts.text);
  let lines = submitted;
  if (texts.earlier !== undefined) lines = since(read(texts.earlier), lines);
  if (texts.workingCopy !== undefined)
    lines = edited(lines, submitted, texts.workingCopy === "" ? [] : read(texts.workingCopy));
  const unchanged = texts.earlier !== undefined && !lines.some(isChange);
  if (texts.earlier !== undefined && !unchanged) lines = keepHeadingsVisible(collapseFarLines(lines));

  const body = { facts: unchanged ? ["nothing has changed since the last verdict"] : [], lines, whole: true };
  const headings = submitted.flatMap(({ markdown, at }) =>
    markdown?.form.type === "text" && markdown.form.heading
      ? { line: at, depth: markdown.form.heading, text: markdown.form.styled().text }
      : [],
  );
  return {
    scope,
    isDiff: false,
    isMarkdown: readMarkdown !== undefined,
    headings,
    files: [{ path: texts.path, mayMatch: () => true, body: () => body }],
  };
}

function since(earlier: Line[], current: Line[]): Line[] {
  let at = 1;
  return compare(textsOf(earlier), textsOf(current)).flatMap(([from, to]): Line | [] => {
    const [was, is] = [earlier[from ?? -1], current[to ?? -1]];
    if (!is) return was ? { ...was, kind: "removed", oldLine: was.newLine, newLine: undefined, at } : [];
    at = is.at + 1;
    return { ...is, kind: was ? "context" : "added", oldLine: was?.newLine };
  });
}

/** The heading above each change stays in view, to say where the change is. */
function keepHeadingsVisible(lines: Line[]): Line[] {
  let wanted = false;
  return lines
    .toReversed()
    .map((line) => {
      const isHeading = line.markdown?.form.type === "text" && line.markdown.form.heading !== undefined;
      const kept = isHeading && wanted;
      wanted = !isHeading && (wanted || isChange(line));
      return kept ? { ...line, collapsed: false } : line;
    })
    .reverse();
}

function edited(lines: Line[], submitted: Line[], working: Line[]): Line[] {
  const cut = new Set<number | undefined>();
  const inserted = new Map<number | undefined, Line[]>();
  let after = 0;
  for (const [from, to] of compare(textsOf(submitted), textsOf(working))) {
    const line = working[to ?? -1];
    if (from !== undefined) after = from + 1;
    if (!line) cut.add(after);
    if (!line || from !== undefined) continue;
    const run = inserted.get(after) ?? [];
    run.push({ ...line, kind: "added", edit: "inserted", newLine: undefined, at: after + 1 });
    inserted.set(after, run);
  }
  return [
    ...(inserted.get(0) ?? []),
    ...lines.flatMap((line): Line[] => [
      cut.has(line.newLine) ? { ...line, edit: "cut" } : line,
      ...(inserted.get(line.newLine) ?? []),
    ]),
  ];
}

/**
 * The working copy after `x` on these lines: their block is cut, or is put back as it was submitted if the first
 * of them is an edit. A selection stands for itself, and one line for its block.
 */
export function toggleCut(
  all: Line[],
  chosen: Line[],
  isSelection: boolean,
): { text: string; restored: boolean } | undefined {
  const lines = all.filter(({ kind }) => kind !== "removed");
  const own = chosen.filter(({ kind }) => kind !== "removed");
  const [first] = own;
  if (!first) return undefined;
  const restored = first.edit !== undefined;
  const touched = new Set(isSelection ? own : blockOf(lines, first));
  const kept = lines.filter((line) =>
    touched.has(line) ? restored && line.edit !== "inserted" : line.edit !== "cut",
  );
  const text = kept.map(({ raw = "" }, index) =>
    raw.endsWith("\n") || index === kept.length - 1 ? raw : `${raw}\n`,
  );
  return { text: text.join(""), restored };
}

function blockOf(lines: Line[], line: Line): Line[] {
  let start = lines.indexOf(line);
  let end = start + 1;
  const isBlank = (index: number) => lines[index]?.text.trim() === "";
  const grow = (test: (other: Line) => boolean) => {
    for (let other; (other = lines[start - 1]) && test(other);) start--;
    for (let other; (other = lines[end]) && test(other);) end++;
  };
  if (line.edit) {
    const alone = [start, end] as const;
    grow(({ edit }) => edit !== undefined);
    const run = lines.slice(start, end);
    if (run.some(({ edit }) => edit === "inserted") || isBlank(alone[0])) return run;
    [start, end] = alone;
  }
  const [first, last] = line.markdown?.block ?? [line.at, line.at];
  grow(({ at, edit }) => first <= at && at <= last && (edit !== "inserted" || at > first));
  // A block that stands apart takes one of the blank lines around it along, and brings it back.
  if (line.edit) {
    if (isBlank(end) && lines[end]?.edit) end++;
    else if (isBlank(start - 1) && lines[start - 1]?.edit) start--;
  } else if (isBlank(end) && (start === 0 || isBlank(start - 1))) end++;
  return lines.slice(start, end);
}
