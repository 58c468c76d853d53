/** Opens the text box for a comment, an edit, a reply or the verdict. The box starts with its saved draft. */
import { suggestionIn, withSuggestion } from "@cueloop/review";
import type { Annotation, Draft } from "@cueloop/schema";
import { isSent } from "../../comments/describe.ts";
import { draftKeyOf, type DraftTarget } from "../../comments/draft-target.ts";
import { commentTargetFor, fileCommentTarget, type SelectedTarget } from "../../comments/selection.ts";
import type { Line } from "../../content/content.ts";
import { discussionAt, sectionAt } from "../layout/positions.ts";
import { reveal } from "../layout/viewport.ts";
import {
  annotationsInOrder,
  editorWith,
  keyFor,
  linesAt,
  READING,
  type ReviewState,
  unselected,
  withNotice,
} from "../state.ts";

const draftText = ({ thread }: ReviewState, draftKey: string) =>
  thread.drafts.find(({ key }) => key === draftKey)?.body;

/** `position` is the item that the box stands under, and `text` is what it starts with when there is no draft. */
export function openTextBox(
  state: ReviewState,
  target: DraftTarget,
  position: number,
  { text = "", draftKey = draftKeyOf(target) } = {},
): ReviewState {
  const editor = editorWith(draftText(state, draftKey) ?? text);
  return reveal({ ...state, mode: { type: "writing", target, draftKey, position, editor } });
}

export function selectedLines(state: ReviewState): Line[] {
  const { cursor, selectedFrom = cursor, words, blockLinesOf } = state;
  const first = Math.min(cursor, selectedFrom);
  const lines = Array.from({ length: Math.abs(cursor - selectedFrom) + 1 }, (_, index) =>
    linesAt(state, first + index),
  ).flat();
  if (!blockLinesOf) return lines;
  // The lines of an earlier round are shown apart from the blocks, so they are in no selection.
  const shown = lines.filter(({ kind }) => kind !== "removed");
  if (words) return shown;
  const blocks = new Set((shown.length > 0 ? shown : lines).map(blockLinesOf));
  return [...new Set([...blocks].flat())];
}

export function commentTargetHere(state: ReviewState, lines = selectedLines(state)): SelectedTarget {
  const { content, sections, cursor, words, side } = state;
  return commentTargetFor(content, {
    section: sectionAt(sections, cursor),
    lines,
    words,
    side,
  });
}

/** A draft whose line has gone is taken up by the next new comment, so that its words are not stranded. */
export function startComment(state: ReviewState): ReviewState {
  const { sections, cursor, selectedFrom, words } = state;
  const { target } = commentTargetHere(state);
  const position = Math.max(cursor, selectedFrom ?? cursor);
  const here = discussionAt(sections, position)?.drafts.find((draft) => draft.target.type === "comment");
  const orphanedDrafts = sections
    .filter(({ discussion }) => discussion.drafts.length > 0)
    .flatMap(
      (section) =>
        section
          .layout()
          .discussions.get(0)
          ?.drafts.filter(({ orphaned }) => orphaned) ?? [],
    );
  const resumes = here && selectedFrom === undefined && !words;
  return openTextBox(state, resumes ? here.target : target, position, {
    draftKey: (here ?? orphanedDrafts[0])?.key,
  });
}

export function startFileComment(state: ReviewState): ReviewState {
  const { file, start } = sectionAt(state.sections, state.cursor);
  return openTextBox(unselected(state), fileCommentTarget(state.content, file), start);
}

export const startReviewComment = (state: ReviewState) =>
  openTextBox(unselected(state), { type: "comment" }, 0);

/** Starts a comment that holds the selected text in a `suggestion` block, with the caret at the end of that text. */
export function startSuggestion(state: ReviewState): ReviewState {
  const { target, lines } = commentTargetHere(state);
  const { location, anchor, contentId } = target;
  if (selectedLines(state).some(({ edit }) => edit === "inserted"))
    return withNotice(state, "Those lines are your own. Change them in the editor.");
  if (location?.line === undefined || location.side === "old" || contentId !== undefined)
    return withNotice(state, "A replacement is for lines of the new side.");
  if (lines.length !== (location.endLine ?? location.line) - location.line + 1)
    return withNotice(
      state,
      `Some of those lines do not show. Press ${keyFor(state, "expand")} to open them first.`,
    );
  const next = state.mode.type === "writing" ? state : startComment(state);
  if (next.mode.type !== "writing" || suggestionIn(next.mode.editor.text) !== undefined) return next;
  const text = withSuggestion(
    next.mode.editor.text,
    anchor?.quote ?? lines.map((line) => line.text).join("\n"),
  );
  return reveal({ ...next, mode: { ...next.mode, editor: { text, caret: text.lastIndexOf("\n") } } });
}

/** Returns the focused Annotation, or else the last one on the cursor's line. The person's own are preferred. */
export function annotationHere(state: ReviewState): { position: number; annotation: Annotation } | undefined {
  const all = annotationsInOrder(state);
  const here = all.filter(({ position }) => position === state.cursor);
  return (
    all.find(({ annotation }) => annotation.id === state.focusedId) ??
    here.findLast(({ annotation }) => annotation.author === undefined) ??
    here.at(-1)
  );
}

export const noCommentHere = (state: ReviewState) =>
  withNotice(
    state,
    `There is no comment on this line. Press ${keyFor(state, "next_annotation")} to go to the next one.`,
  );

export const alreadySent = (state: ReviewState) =>
  withNotice(state, `That has been sent with the verdict. Press ${keyFor(state, "reply")} to reply to it.`);

export function startOnAnnotation(state: ReviewState, type: "edit" | "reply"): ReviewState {
  const found = annotationHere(state);
  if (!found) return noCommentHere(state);
  const { id, body, author, kind } = found.annotation;
  if (type === "edit" && (author !== undefined || kind === "note"))
    return withNotice(state, `Those are not your words. Press ${keyFor(state, "reply")} to reply.`);
  if (type === "edit" && isSent(state.thread, found.annotation)) return alreadySent(state);
  return openTextBox(state, { type, id }, found.position, { text: type === "edit" ? body : "" });
}

export function startVerdict(state: ReviewState): ReviewState {
  const draftKey = draftKeyOf({ type: "summary" });
  return {
    ...unselected(state),
    mode: { type: "verdict", draftKey, editor: editorWith(draftText(state, draftKey) ?? "") },
  };
}

export function stopWriting(state: ReviewState): ReviewState {
  return { ...unselected(state), mode: READING };
}

/** Returns the open text box as a draft. Its body is empty for blank text, and for an edit that changes nothing. */
export function openDraft({ mode, thread }: ReviewState): Draft | undefined {
  if (mode.type !== "writing" && mode.type !== "verdict") return undefined;
  const { text } = mode.editor;
  const editedId = mode.type === "writing" && mode.target.type === "edit" ? mode.target.id : undefined;
  const unchanged = thread.annotations.some(({ id, body }) => id === editedId && body === text);
  return { key: mode.draftKey, body: unchanged || text.trim() === "" ? "" : text };
}
