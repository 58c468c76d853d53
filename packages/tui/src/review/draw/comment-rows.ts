/** The comments, drafts and open text box under one item. */
import { type Comment, isOpen, suggestionIn } from "@cueloop/review";
import type { Annotation } from "@cueloop/schema";
import {
  authorLabel,
  type Discussion,
  type Line,
  linesOf,
  withoutSuggestion,
} from "@cueloop/view-model/internal";
import {
  annotationFacts,
  discussionAt,
  itemAt,
  type ReviewState,
  textBoxHeading,
} from "@cueloop/view-model/internal/screen";
import { clip } from "../../text/cells.ts";
import { editorRows } from "../../text/editor.ts";
import { type Row, span, type Style, wrapText } from "../../text/row.ts";

const MAX_QUOTE_ROWS = 3;
const MAX_WORDS_CELLS = 40;

export interface DiscussionRow {
  row: Row;
  /** Set on the rows that must be kept in view. */
  wanted: boolean;
  annotationId?: string;
}

export function discussionRows(
  state: ReviewState,
  position: number,
  width: number,
  height: number,
): DiscussionRow[] {
  const { mode, sections } = state;
  const writing = mode.type === "writing" ? mode : undefined;
  const discussion = discussionAt(sections, position);
  if (!discussion && writing?.position !== position) return [];
  const stored = discussion
    ? storedCommentRows(state, discussion, linesOf(itemAt(sections, position)), width)
    : [];
  const kept = (discussion?.drafts ?? [])
    .filter(({ key }) => key !== writing?.draftKey)
    .flatMap(({ body }) => withBar(labelled("draft:", "warning", body, width - 2), "warning"));
  const box =
    writing?.position === position
      ? [
          [span(textBoxHeading(writing.target, state, quoted), "accent")],
          ...editorRows(writing.editor, width - 2, Math.max(1, height - 3)),
        ]
      : [];
  return [...stored, ...kept, ...withBar(box, "accent", true)];
}

const withBar = (rows: Row[], style: Style, wanted = false, annotationId?: string) =>
  rows.map((row) => ({ row: [span(wanted ? "┃ " : "│ ", style), ...row], wanted, annotationId }));

/** The rows are cached because every key asks for their height. A change of Thread or layout makes a new Discussion. */
const remembered = new WeakMap<Discussion, { key: string; rows: DiscussionRow[] }>();

function storedCommentRows(
  state: ReviewState,
  discussion: Discussion,
  lines: Line[],
  width: number,
): DiscussionRow[] {
  const { mode } = state;
  const editedId = mode.type === "writing" && mode.target.type === "edit" ? mode.target.id : undefined;
  const focusedId = mode.type === "writing" ? undefined : state.focusedId;
  const key = JSON.stringify([width, editedId, focusedId]);
  const known = remembered.get(discussion);
  if (known?.key === key) return known.rows;
  const rows = discussion.comments.flatMap((comment) =>
    [comment.root, ...comment.replies]
      .filter(({ id }) => id !== editedId)
      .flatMap((annotation) => {
        const style = isOpen(comment) ? "comment" : annotation.kind === "note" ? "accent" : "faint";
        const own = annotationRows(annotation, comment, state, lines, style, width - 2);
        return withBar(own, style, annotation.id === focusedId, annotation.id);
      }),
  );
  remembered.set(discussion, { key, rows });
  return rows;
}

const quoted = (words: string) => `"${clip(span(words).text, MAX_WORDS_CELLS)}"`;

function annotationRows(
  annotation: Annotation,
  comment: Comment,
  state: ReviewState,
  lines: Line[],
  style: Style,
  width: number,
): Row[] {
  const { anchor, body } = annotation;
  const isRoot = annotation === comment.root;
  const { tags, showsQuote } = annotationFacts(annotation, comment, state, lines, quoted);
  const label = `${isRoot ? "" : "↳ "}${authorLabel(annotation, state.thread)}${tags.length > 0 ? ` (${tags.join(", ")})` : ""}:`;
  const quote = showsQuote ? wrapText(anchor.quote, width - 2) : [];
  const suggestion = suggestionIn(body);
  const prefixed = (sign: string, texts: string[], own: Style) =>
    texts.map((text) => [span(`${sign} ${text}`, own)]);
  return [
    ...prefixed(
      ">",
      quote.length > MAX_QUOTE_ROWS ? [...quote.slice(0, MAX_QUOTE_ROWS - 1), "…"] : quote,
      "faint",
    ),
    ...labelled(
      label,
      style,
      suggestion === undefined ? body : withoutSuggestion(body).trim() || "suggests",
      width,
    ),
    ...(suggestion === undefined ? [] : prefixed("-", wrapText(anchor.quote, width - 2), "removed")),
    ...(suggestion ? prefixed("+", wrapText(suggestion, width - 2), "added") : []),
  ];
}

export function labelled(label: string, style: Style, body: string, width: number): Row[] {
  let labelLeft = span(label).text.length;
  return wrapText(`${span(label).text} ${body}`, width).map((text) => {
    const split = Math.max(0, labelLeft);
    labelLeft -= text.length;
    return [span(text.slice(0, split), style), span(text.slice(split))];
  });
}
