/** The comments, drafts and open text box under one item. */
import { type Comment, isAddressed, isOpen, suggestionIn } from "@cueloop/review";
import { authorName, formatLocation } from "@cueloop/review/internal";
import type { Annotation, ThreadDiscussion } from "@cueloop/schema";
import { clip } from "../../text/cells.ts";
import { editorRows } from "../../text/editor.ts";
import { type Row, span, type Style, wrapText } from "../../text/row.ts";
import { linesOf } from "../items.ts";
import { baseName } from "../layout.ts";
import type { Margin } from "../margins.ts";
import type { Line } from "../material/material.ts";
import type { Purpose } from "../purpose.ts";
import { itemAt, marginAt } from "../sheet.ts";
import type { ReviewState } from "../state.ts";

const MAX_QUOTE_ROWS = 3;
const MAX_WORDS_CELLS = 40;
const SUGGESTION_BLOCK = /^(`{3,})suggestion\b[^]*?^\1`*[ \t]*$\n?/m;
const FENCE = /^\s*(?:`{3,}|~{3,})[^`]*$/;

export interface MarginRow {
  row: Row;
  /** Set on the rows that must be kept in view. */
  wanted: boolean;
  annotationId?: string;
}

export function marginRows(state: ReviewState, spot: number, width: number, height: number): MarginRow[] {
  const { mode, sheet } = state;
  const writing = mode.type === "writing" ? mode : undefined;
  const margin = marginAt(sheet, spot);
  if (!margin && writing?.spot !== spot) return [];
  const said = margin ? saidRows(state, margin, linesOf(itemAt(sheet, spot)), width) : [];
  const kept = (margin?.drafts ?? [])
    .filter(({ key }) => key !== writing?.draftKey)
    .flatMap(({ body }) => barred(labelled("draft:", "warning", body, width - 2), "warning"));
  const box =
    writing?.spot === spot
      ? [
          [span(heading(writing.purpose, state), "accent")],
          ...editorRows(writing.editor, width - 2, Math.max(1, height - 3)),
        ]
      : [];
  return [...said, ...kept, ...barred(box, "accent", true)];
}

const barred = (rows: Row[], style: Style, wanted = false, annotationId?: string) =>
  rows.map((row) => ({ row: [span(wanted ? "┃ " : "│ ", style), ...row], wanted, annotationId }));

/** A Margin lasts until the Thread or the layout changes, and every key asks for its height several times. */
const remembered = new WeakMap<Margin, { key: string; rows: MarginRow[] }>();

function saidRows(state: ReviewState, margin: Margin, lines: Line[], width: number): MarginRow[] {
  const { mode } = state;
  const editedId = mode.type === "writing" && mode.purpose.type === "edit" ? mode.purpose.id : undefined;
  const focusedId = mode.type === "writing" ? undefined : state.focusedId;
  const key = JSON.stringify([width, editedId, focusedId]);
  const known = remembered.get(margin);
  if (known?.key === key) return known.rows;
  const rows = margin.comments.flatMap((comment) =>
    [comment.root, ...comment.replies]
      .filter(({ id }) => id !== editedId)
      .flatMap((annotation) => {
        const style = isOpen(comment) ? "comment" : annotation.kind === "note" ? "accent" : "faint";
        const own = annotationRows(annotation, comment, state, lines, style, width - 2);
        return barred(own, style, annotation.id === focusedId, annotation.id);
      }),
  );
  remembered.set(margin, { key, rows });
  return rows;
}

const quoted = (words: string) => `"${clip(span(words).text, MAX_WORDS_CELLS)}"`;

function heading(purpose: Purpose, { material }: ReviewState): string {
  if (purpose.type !== "comment") return purpose.type === "edit" ? "Edit" : "Reply";
  const { location, anchor, contentId } = purpose;
  if (!location) return "Comment on the whole review";
  const path = material.isDiff ? location.path : baseName(location.path);
  const side = contentId ? " (earlier round)" : location.side === "old" ? " (old side)" : "";
  return `Comment on ${anchor ? `${quoted(anchor.quote)} in ` : ""}${formatLocation({ ...location, path })}${side}`;
}

/** A comment in one line, for a list. A suggestion is given as its replacement, and never as its fence. */
export function firstLine(body: string): string {
  const first = (text: string) =>
    text
      .split("\n")
      .find((line) => line.trim() !== "" && !FENCE.test(line))
      ?.trim() ?? "";
  const suggestion = suggestionIn(body);
  if (suggestion === undefined) return first(body);
  const words = first(body.replace(SUGGESTION_BLOCK, ""));
  const [line] = suggestion.trim().split("\n", 1);
  const replacement = line ? `suggests: ${line}` : "suggests removing it";
  return words ? `${words} · ${replacement}` : replacement;
}

export function nameOf({ author, kind }: Annotation, { participants }: ThreadDiscussion): string {
  if (author !== undefined) return authorName(author, participants);
  return kind === "note" ? "agent" : "you";
}

/** What has become of a comment since it was made. What the agent only says is told from what cueloop saw. */
export function standingOf(comment: Comment, { rounds }: ThreadDiscussion): string | undefined {
  const { root } = comment;
  const changed = root.location?.line === undefined ? "file changed" : "line changed";
  if (isAddressed(root)) {
    if (isOpen(comment)) return "open again";
    return root.lineChanged || root.orphan ? `✓ ${changed}, agent says addressed` : "agent says addressed";
  }
  if (root.orphan) return "outdated";
  const isEarlier = rounds.slice(0, -1).some(({ verdict }) => verdict && root.createdAt <= verdict.sentAt);
  if (!isEarlier || !isOpen(comment)) return undefined;
  return root.lineChanged ? changed : "still open";
}

function annotationRows(
  annotation: Annotation,
  comment: Comment,
  state: ReviewState,
  lines: Line[],
  style: Style,
  width: number,
): Row[] {
  const { thread, material } = state;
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
  const onItsFile = material.files.some(({ path }) => path === location?.path);
  const lineNumbers =
    location?.endLine === undefined ? `line ${location?.line}` : `lines ${location.line}-${location.endLine}`;
  const place =
    material.isDiff && location
      ? formatLocation({ ...location, path: onItsFile ? baseName(location.path) : location.path })
      : lineNumbers;
  const tags = [
    kind !== "comment" && kind,
    anchor.selector,
    onWords && `${wasWholeLine ? "was" : "on"} ${quoted(words)}`,
    onItsLine && location?.endLine !== undefined && lineNumbers,
    lines.length !== 1 && material.isDiff && location?.side === "old" && "old side",
    !onItsLine && location && (location.line !== undefined || orphan) && `${orphan ? "was on " : ""}${place}`,
    standingOf(comment, thread),
  ].filter((tag) => isRoot && tag);
  if (thread.message && annotation.author === undefined && thread.unsentIds?.includes(annotation.id))
    tags.push("not sent");
  const label = `${isRoot ? "" : "↳ "}${nameOf(annotation, thread)}${tags.length > 0 ? ` (${tags.join(", ")})` : ""}:`;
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
      suggestion === undefined ? body : body.replace(SUGGESTION_BLOCK, "").trim() || "suggests",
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
