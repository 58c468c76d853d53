/** The comments, drafts and open text box under one item. */
import { authorName, formatLocation, isAddressed } from "@cueloop/review";
import type { Annotation } from "@cueloop/schema";
import { editorRows } from "../text/editor.ts";
import { type Row, span, type Style, wrapText } from "../text/row.ts";
import type { Purpose, ReviewState } from "./state.ts";

const MAX_QUOTE_ROWS = 3;

export interface MarginRow {
  row: Row;
  /** Set on the rows that must be kept in view. */
  wanted: boolean;
}

export function marginRows(state: ReviewState, item: number, width: number, height: number): MarginRow[] {
  const { mode, focusedId, margins } = state;
  const writing = mode.type === "writing" ? mode : undefined;
  const { comments = [], drafts = [] } = margins.get(item) ?? {};
  const onItsLine = state.sheet.items[item]?.kind === "line";
  const barred = (rows: Row[], style: Style, wanted = false) =>
    rows.map((row) => ({ row: [span(wanted ? "┃ " : "│ ", style), ...row], wanted }));

  const said = comments
    .flatMap(({ root, replies }) => [root, ...replies])
    .filter(({ id }) => !(writing?.purpose.type === "edit" && writing.purpose.id === id))
    .flatMap((annotation) =>
      barred(
        annotationRows(annotation, state, onItsLine, width - 2),
        "comment",
        !writing && annotation.id === focusedId,
      ),
    );
  const kept = drafts
    .filter(({ key }) => key !== writing?.draftKey)
    .flatMap(({ body }) => barred(labelled("draft:", "warning", body, width - 2), "warning"));
  const box =
    writing?.item === item
      ? [
          [span(heading(writing.purpose), "accent")],
          ...editorRows(writing.editor, width - 2, Math.max(1, height - 3)),
        ]
      : [];
  return [...said, ...kept, ...barred(box, "accent", true)];
}

function heading(purpose: Purpose): string {
  if (purpose.type !== "comment") return purpose.type === "edit" ? "Edit" : "Reply";
  const { location } = purpose;
  return `Comment on ${formatLocation(location)}${location.side === "old" ? " (old side)" : ""}`;
}

function annotationRows(
  annotation: Annotation,
  { thread }: ReviewState,
  onItsLine: boolean,
  width: number,
): Row[] {
  const { author, kind, replyTo, location, anchor, orphan, body } = annotation;
  const isRoot = replyTo === undefined;
  const unnamed = kind === "note" ? "agent" : "you";
  const tags = [
    kind !== "comment" && kind,
    isRoot && onItsLine && location?.endLine !== undefined && `lines ${location.line}-${location.endLine}`,
    isRoot &&
      !onItsLine &&
      location?.line !== undefined &&
      `${orphan ? "was on " : ""}${formatLocation(location)}`,
    isRoot && isAddressed(annotation) && "✓ addressed",
    isRoot && orphan && !isAddressed(annotation) && "outdated",
  ].filter(Boolean);
  const name = author === undefined ? unnamed : authorName(author, thread.participants);
  const label = `${isRoot ? "" : "↳ "}${name}${tags.length > 0 ? ` (${tags.join(", ")})` : ""}:`;
  const quote =
    isRoot && !onItsLine && anchor.quote && anchor.quote !== location?.path
      ? wrapText(anchor.quote, width - 2)
      : [];
  return [
    ...quote.slice(0, MAX_QUOTE_ROWS).map((text) => [span(`> ${text}`, "faint")]),
    ...labelled(label, isAddressed(annotation) ? "faint" : "comment", body, width),
  ];
}

function labelled(label: string, style: Style, body: string, width: number): Row[] {
  let labelLeft = span(label).text.length;
  return wrapText(`${span(label).text} ${body}`, width).map((text) => {
    const split = Math.max(0, labelLeft);
    labelLeft -= text.length;
    return [span(text.slice(0, split), style), span(text.slice(split))];
  });
}
