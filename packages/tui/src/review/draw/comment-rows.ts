/** The comments, drafts and open text box under one item. */
import { type Comment, isAddressed, isOpen, suggestionIn } from "@cueloop/review";
import { formatLocation } from "@cueloop/review/internal";
import type { Annotation } from "@cueloop/schema";
import {
  authorLabel,
  baseName,
  commentStatus,
  type Discussion,
  type DraftTarget,
  type Line,
  linesOf,
  withoutSuggestion,
} from "@cueloop/view-model/internal";
import { clip } from "../../text/cells.ts";
import { editorRows } from "../../text/editor.ts";
import { type Row, span, type Style, wrapText } from "../../text/row.ts";
import { discussionAt, itemAt } from "../layout/positions.ts";
import type { ReviewState } from "../state.ts";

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
          [span(heading(writing.target, state), "accent")],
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

function heading(target: DraftTarget, { content }: ReviewState): string {
  if (target.type !== "comment") return target.type === "edit" ? "Edit" : "Reply";
  const { location, anchor, contentId } = target;
  if (!location) return "Comment on the whole review";
  const path = content.isDiff ? location.path : baseName(location.path);
  const side = contentId ? " (earlier round)" : location.side === "old" ? " (old side)" : "";
  return `Comment on ${anchor ? `${quoted(anchor.quote)} in ` : ""}${formatLocation({ ...location, path })}${side}`;
}

function annotationRows(
  annotation: Annotation,
  comment: Comment,
  state: ReviewState,
  lines: Line[],
  style: Style,
  width: number,
): Row[] {
  const { thread, content } = state;
  const { kind, location, anchor, orphan, body } = annotation;
  const isRoot = annotation === comment.root;
  const onItsLine = lines.length > 0;
  const words = anchor.quote.trim();
  const onWords =
    onItsLine &&
    !orphan &&
    words !== "" &&
    location?.endLine === undefined &&
    !lines.some(({ text }) => text.trim() === words);
  const wasWholeLine = /^\n+$/.test(anchor.prefix.slice(-1) + anchor.suffix.slice(0, 1));
  const onItsFile = content.files.some(({ path }) => path === location?.path);
  const lineNumbers =
    location?.endLine === undefined ? `line ${location?.line}` : `lines ${location.line}-${location.endLine}`;
  const place =
    content.isDiff && location
      ? formatLocation({ ...location, path: onItsFile ? baseName(location.path) : location.path })
      : lineNumbers;
  const tags = [
    kind !== "comment" && kind,
    anchor.selector,
    onWords && `${wasWholeLine ? "was" : "on"} ${quoted(words)}`,
    onItsLine && location?.endLine !== undefined && lineNumbers,
    lines.length !== 1 && content.isDiff && location?.side === "old" && "old side",
    !onItsLine && location && (location.line !== undefined || orphan) && `${orphan ? "was on " : ""}${place}`,
    commentStatus(comment, thread),
  ].filter((tag) => isRoot && tag);
  if (thread.message && annotation.author === undefined && thread.unsentIds?.includes(annotation.id))
    tags.push("not sent");
  const label = `${isRoot ? "" : "↳ "}${authorLabel(annotation, thread)}${tags.length > 0 ? ` (${tags.join(", ")})` : ""}:`;
  const showsQuote =
    isRoot &&
    (!onItsLine || (orphan && !isAddressed(annotation))) &&
    words !== "" &&
    anchor.quote !== location?.path;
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
