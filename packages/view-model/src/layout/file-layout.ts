/** Lays one file out as items: which lines show, which stand side by side, and which comments are under each. */
import { type Discussion, discussionIn, placeOnLines } from "../comments/placement.ts";
import {
  CONTEXT_LINES,
  isChange,
  type Line,
  type ReviewContent,
  type ReviewFile,
} from "../content/content.ts";
import { align, ignoringWhitespace, runsOf } from "../differences/changes.ts";
import { once } from "../once.ts";
import { plural } from "../text/words.ts";
import { nameFolds } from "./fold-names.ts";
import { type LayoutItem, type LineItem, type LineRange, linesOf } from "./items.ts";
import { joinParagraphs } from "./join-paragraphs.ts";

export interface FileLayout {
  items: LayoutItem[];
  /** The comments and drafts under each item, by its index in `items`. */
  discussions: Map<number, Discussion>;
  /** Every line that has been loaded, whether it shows or not. */
  lines: Line[];
  /** The width of the largest line number. */
  digits: number;
  added: number;
  removed: number;
  split: boolean;
  folded: boolean;
  /** True when the rest of the file must be fetched to show a comment on its line. */
  lacksLines: boolean;
}

export interface FileLayoutOptions {
  split: boolean;
  /** Says whether a line of a paragraph would wrap beside numbers of so many digits. Such a paragraph is joined. */
  isTooWide?: (text: string, digits: number) => boolean;
  whitespace: boolean;
  /** This is set once the person has folded or unfolded the file. */
  folded?: boolean;
  viewed: boolean;
  opened: readonly LineRange[];
}

/** This many lines show above and below the lines of a comment. */
const COMMENT_CONTEXT_LINES = 2;

export function layOutFile(
  file: ReviewFile,
  discussion: Discussion,
  content: ReviewContent,
  options: FileLayoutOptions,
): FileLayout {
  const { isTooWide } = options;
  const body = file.body();
  const count = (kind: Line["kind"]) => body.lines.filter((line) => line.kind === kind && !line.edit).length;
  const added = count("added");
  const removed = count("removed");
  const lines = options.whitespace || !content.isDiff ? body.lines : ignoringWhitespace(body.lines);
  const { byLine, lacksLines } = placeOnLines(lines, discussion, content.scope);
  const discussed = [...byLine].flatMap(([line, { comments }]): LineRange[] => {
    const heights = comments.map(
      ({ root: { location: at } }) => (at?.endLine ?? 0) - (at?.endLine ? (at.line ?? 0) : 0),
    );
    return line
      ? [[line.at - Math.max(0, ...heights) - COMMENT_CONTEXT_LINES, line.at + COMMENT_CONTEXT_LINES]]
      : [];
  });
  const folded =
    options.folded ?? (options.viewed || (body.foldedAs !== undefined && discussed.length === 0));
  const split = options.split && content.isDiff && added > 0 && removed + count("context") > 0;

  const wanted = [...options.opened, ...discussed];
  const shown = folded
    ? []
    : lines.filter(({ collapsed, at }) => !collapsed || wanted.some(([from, to]) => from <= at && at <= to));
  const highest = lines.reduce((most, { oldLine = 0, newLine = 0 }) => Math.max(most, oldLine, newLine), 0);
  const digits = Math.max(2, String(highest).length);
  const listed = itemsOf(shown, lines.findLast(({ newLine }) => newLine)?.at ?? 0, split, content);
  const named = content.isDiff ? nameFolds(listed, lines, file) : listed;
  const items: LayoutItem[] = [
    { kind: "title" },
    ...(isTooWide ? joinParagraphs(listed, (text) => isTooWide(text, digits)) : named),
  ];
  if (shown.length === 0) {
    const reason = options.folded === undefined ? `${options.viewed ? "viewed" : body.foldedAs}, ` : "";
    const unfolded = added + removed > 0 ? "only whitespace changed" : "no lines to show";
    items.push({
      kind: "note",
      text:
        folded && added + removed > 0
          ? `${reason}${plural(added + removed, "changed line")} folded`
          : unfolded,
    });
  }

  const discussions = new Map<number, Discussion>();
  const places = once(() => {
    const found = new Map<Line, number>();
    items.forEach((item, index) => linesOf(item).forEach((line) => found.set(line, index)));
    return found;
  });
  for (const [line, { comments, drafts, notes }] of byLine) {
    const discussion = discussionIn(discussions, (line && places().get(line)) ?? 0);
    discussion.comments.push(...comments);
    discussion.drafts.push(...drafts);
    discussion.notes.push(...notes);
  }
  return {
    items,
    discussions,
    lines,
    digits,
    added,
    removed,
    split,
    folded,
    lacksLines: lacksLines && !body.whole && !folded,
  };
}

function itemsOf(shown: Line[], lastKnown: number, split: boolean, content: ReviewContent): LayoutItem[] {
  const items: LayoutItem[] = [];
  const headings = new Set(content.scope.type === "since" ? [] : content.headings.map(({ line }) => line));
  let next = 1;
  let lastChange = -Infinity;
  const add = (item: LineItem) => {
    const { line } = item;
    if (line.at > next) items.push({ kind: "gap", range: [next, line.at - 1] });
    item.startsHunk = isChange(line) ? line.at - lastChange > 2 * CONTEXT_LINES : headings.has(line.at);
    next = Math.max(next, line.newLine === undefined ? line.at : line.at + 1);
    if (isChange(line)) lastChange = next;
    items.push(item);
  };
  for (const run of runsOf(shown)) {
    if ("kind" in run) {
      add({ kind: "line", line: run });
      continue;
    }
    const rows = align(run.old, run.fresh);
    if (!split) for (const [line, counterpart] of rows) if (line) add({ kind: "line", line, counterpart });
    for (const [counterpart, line] of rows) {
      if (line) add({ kind: "line", line, counterpart, paired: split });
      else if (split && counterpart) add({ kind: "line", line: counterpart });
    }
  }
  if (shown.length > 0 && lastKnown >= next) items.push({ kind: "gap", range: [next, lastKnown] });
  return items;
}
