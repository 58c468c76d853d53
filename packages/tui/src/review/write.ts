/** Opening the text box: for a comment, an edit, a reply or the verdict. Each resumes its draft. */
import { rejectionAt, suggestionIn, withSuggestion } from "@cueloop/review";
import type { Anchor, Annotation, Draft } from "@cueloop/schema";
import { editorWith } from "../text/editor.ts";
import type { Line, MaterialFile } from "./material/material.ts";
import { type CommentPurpose, draftKeyOf, type Purpose, startOf } from "./purpose.ts";
import { marginAt, sectionAt } from "./sheet.ts";
import { annotationsInOrder, keyFor, linesAt, READING, type ReviewState, tell, unselected } from "./state.ts";
import { reveal } from "./viewport.ts";

const ANCHOR_CONTEXT_CHARS = 24;

const draftText = ({ thread }: ReviewState, draftKey: string) =>
  thread.drafts.find(({ key }) => key === draftKey)?.body;

function write(
  state: ReviewState,
  purpose: Purpose,
  spot: number,
  { text = "", draftKey = draftKeyOf(purpose) } = {},
): ReviewState {
  const editor = editorWith(draftText(state, draftKey) ?? text);
  return reveal({ ...state, mode: { type: "writing", purpose, draftKey, spot, editor } });
}

export function selectedLines(state: ReviewState): Line[] {
  const { cursor, selectedFrom = cursor } = state;
  const first = Math.min(cursor, selectedFrom);
  return Array.from({ length: Math.abs(cursor - selectedFrom) + 1 }, (_, index) =>
    linesAt(state, first + index),
  ).flat();
}

/** The lines that hold the selected words, and an anchor that quotes those words alone. */
function selectedWords(lines: Line[], [start, end]: [number, number]): { lines: Line[]; anchor: Anchor } {
  const text = lines.map((line) => line.text).join("\n");
  const [before, quote] = [text.slice(0, start), text.slice(start, end)];
  const first = before.split("\n").length - 1;
  return {
    lines: lines.slice(first, first + quote.split("\n").length),
    anchor: {
      quote,
      prefix: before.slice(-ANCHOR_CONTEXT_CHARS),
      suffix: text.slice(end, end + ANCHOR_CONTEXT_CHARS),
    },
  };
}

/** The place that the selection stands for. Removed lines alone are on the old side; with added ones, the new. */
export function placeHere(state: ReviewState): { purpose: CommentPurpose; lines: Line[] } {
  const { material, words, side: column } = state;
  const section = sectionAt(state.sheet, state.cursor);
  const path = section.file?.path;
  if (path === undefined) return { purpose: { type: "comment" }, lines: [] };
  const spanned = words && selectedWords(selectedLines(state), words);
  const selected = spanned?.lines ?? selectedLines(state);
  if (selected.length > 0 && selected.every(({ edit }) => edit === "inserted")) {
    const added = spanned?.anchor.quote ?? selected.map((line) => line.text).join("\n");
    return { purpose: onAddedText(path, section.laid().lines, selected[0]?.at ?? 1, added), lines: [] };
  }
  const has = (kind: Line["kind"]) => selected.some((line) => line.kind === kind);
  const isOld = has("removed") && (!has("added") || (column === "old" && section.laid().split));
  const own = selected.filter((line) => (isOld ? line.oldLine : line.newLine) !== undefined);
  // What an earlier round added and this one removed is a line of that round's text alone.
  const ofRound =
    isOld && material.scope.type === "since" && own.some(({ baseLine }) => baseLine === undefined);
  if (!ofRound && hasLeftDiff(state, section.file)) return { purpose: onFile(state), lines: [] };
  const lines = ofRound ? own.filter(({ kind }) => kind === "removed") : own;
  const numbers = lines.flatMap(
    (line) => (ofRound ? line.oldLine : isOld ? line.baseLine : line.newLine) ?? [],
  );
  const text = lines.at(-1)?.text;
  const purpose: CommentPurpose = {
    type: "comment",
    location: {
      path,
      side: isOld && !ofRound ? "old" : "new",
      line: numbers[0],
      endLine: numbers.length > 1 ? numbers.at(-1) : undefined,
    },
    on: text && startOf(text),
    outside: (material.isDiff && lines.some((line) => !isInHunks(section.file, line))) || undefined,
    anchor: spanned?.anchor,
    contentId: ofRound && material.scope.type === "since" ? material.scope.contentId : undefined,
  };
  return { purpose, lines };
}

/** The reviewer's own lines have no number, so the comment goes on the nearest submitted line with words. */
function onAddedText(path: string, all: Line[], at: number, added: string): CommentPurpose {
  const worded = all.filter(({ newLine, text }) => newLine !== undefined && text.trim() !== "");
  const near = worded.findLast((line) => line.at < at) ?? worded[0];
  return {
    type: "comment",
    location: { path, side: "new", line: near?.newLine },
    on: near && startOf(near.text),
    added: startOf(added.trim()) || undefined,
  };
}

const hasLeftDiff = ({ material }: ReviewState, file?: MaterialFile) =>
  material.isDiff && file !== undefined && !file.patch;

/** A file that has left the diff can be named only in the round that had it. */
function onFile(state: ReviewState): CommentPurpose {
  const { file } = sectionAt(state.sheet, state.cursor);
  const { scope } = state.material;
  const contentId = scope.type === "since" && hasLeftDiff(state, file) ? scope.contentId : undefined;
  return { type: "comment", location: file && { path: file.path, side: "new" }, contentId };
}

function isInHunks(file: MaterialFile | undefined, line: Line): boolean {
  const patch = file?.patch?.();
  if (!patch || patch.hunks.length === 0) return false;
  if (line.kind === "removed")
    return line.baseLine === undefined || rejectionAt(patch, { oldLine: line.baseLine }) !== undefined;
  return rejectionAt(patch, { newLine: line.newLine }) !== undefined;
}

/** A draft whose line has gone is taken up by the next new comment, so that its words are not stranded. */
export function startComment(state: ReviewState): ReviewState {
  const { sheet, cursor, selectedFrom, words } = state;
  const { purpose } = placeHere(state);
  const spot = Math.max(cursor, selectedFrom ?? cursor);
  const here = marginAt(sheet, spot)?.drafts.find((draft) => draft.purpose.type === "comment");
  const strays = sheet
    .filter(({ said }) => said.drafts.length > 0)
    .flatMap(
      (section) =>
        section
          .laid()
          .margins.get(0)
          ?.drafts.filter(({ stray }) => stray) ?? [],
    );
  const resumes = here && selectedFrom === undefined && !words;
  return write(state, resumes ? here.purpose : purpose, spot, { draftKey: (here ?? strays[0])?.key });
}

export const startFileComment = (state: ReviewState) =>
  write(unselected(state), onFile(state), sectionAt(state.sheet, state.cursor).start);

export const startReviewComment = (state: ReviewState) => write(unselected(state), { type: "comment" }, 0);

/** A comment that holds the selected text in a `suggestion` block, with the caret at its end. */
export function startSuggestion(state: ReviewState): ReviewState {
  const { purpose, lines } = placeHere(state);
  const { location, anchor, contentId } = purpose;
  if (selectedLines(state).some(({ edit }) => edit === "inserted"))
    return tell(state, "Those lines are your own. Change them in the editor.");
  if (location?.line === undefined || location.side === "old" || contentId !== undefined)
    return tell(state, "A replacement is for lines of the new side.");
  if (lines.length !== (location.endLine ?? location.line) - location.line + 1)
    return tell(
      state,
      `Some of those lines do not show. Press ${keyFor(state, "expand")} to open them first.`,
    );
  const next = startComment(state);
  if (next.mode.type !== "writing" || suggestionIn(next.mode.editor.text) !== undefined) return next;
  const text = withSuggestion(
    next.mode.editor.text,
    anchor?.quote ?? lines.map((line) => line.text).join("\n"),
  );
  return reveal({ ...next, mode: { ...next.mode, editor: { text, caret: text.lastIndexOf("\n") } } });
}

/** The focused Annotation, or else the last on the cursor's line, the person's own before anyone else's. */
export function annotationHere(state: ReviewState): { spot: number; annotation: Annotation } | undefined {
  const all = annotationsInOrder(state);
  const here = all.filter(({ spot }) => spot === state.cursor);
  return (
    all.find(({ annotation }) => annotation.id === state.focusedId) ??
    here.findLast(({ annotation }) => annotation.author === undefined) ??
    here.at(-1)
  );
}

export const noCommentHere = (state: ReviewState) =>
  tell(
    state,
    `There is no comment on this line. Press ${keyFor(state, "next_annotation")} to go to the next one.`,
  );

/** Until the next round, what the agent has been sent stays as it was sent. */
export const isSent = ({ thread: { message, unsentIds } }: ReviewState, { id }: Annotation) =>
  message !== null && unsentIds?.includes(id) === false;

export const alreadySent = (state: ReviewState) =>
  tell(state, `That has been sent with the verdict. Press ${keyFor(state, "reply")} to reply to it.`);

export function startOnAnnotation(state: ReviewState, type: "edit" | "reply"): ReviewState {
  const found = annotationHere(state);
  if (!found) return noCommentHere(state);
  const { id, body, author, kind } = found.annotation;
  if (type === "edit" && (author !== undefined || kind === "note"))
    return tell(state, `Those are not your words. Press ${keyFor(state, "reply")} to reply.`);
  if (type === "edit" && isSent(state, found.annotation)) return alreadySent(state);
  return write(state, { type, id }, found.spot, { text: type === "edit" ? body : "" });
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

/** The words in the open text box, if they are worth keeping. An edit that changes nothing is not. */
export function openDraft({ mode, thread }: ReviewState): Draft | undefined {
  if (mode.type !== "writing" && mode.type !== "verdict") return undefined;
  const { text } = mode.editor;
  const editedId = mode.type === "writing" && mode.purpose.type === "edit" ? mode.purpose.id : undefined;
  const unchanged = thread.annotations.some(({ id, body }) => id === editedId && body === text);
  return { key: mode.draftKey, body: unchanged || text.trim() === "" ? "" : text };
}
