/** Opening the text box: for a comment, an edit, a reply or the verdict. Each resumes its draft. */
import type { Annotation } from "@cueloop/schema";
import { editorWith } from "../text/editor.ts";
import { tell } from "./move.ts";
import { locationOf } from "./sheet.ts";
import { annotationsInOrder, itemOf, type PlacedDraft, type Purpose, type ReviewState } from "./state.ts";
import { reveal } from "./viewport.ts";

const keyOf = (purpose: Purpose) => JSON.stringify(purpose);

function draftText({ thread }: ReviewState, draftKey: string): string | undefined {
  return thread.drafts.find(({ key }) => key === draftKey)?.body;
}

function write(
  state: ReviewState,
  purpose: Purpose,
  item: number,
  { text = "", draftKey = keyOf(purpose) } = {},
): ReviewState {
  const editor = editorWith(draftText(state, draftKey) ?? text);
  return reveal({ ...state, mode: { type: "writing", purpose, draftKey, item, editor } }, item);
}

/** A draft whose line has gone is taken up by the next new comment, so that its words are not stranded. */
export function startComment(state: ReviewState, scope: "lines" | "file"): ReviewState {
  const { sheet, cursor, selectedFrom, margins } = state;
  const lines = locationOf(sheet, selectedFrom ?? cursor, cursor);
  if (!lines) return state;
  const location = scope === "file" ? { path: lines.path, side: "new" as const } : lines;
  const item = itemOf(sheet, location);
  const isHere = (draft: PlacedDraft) => draft.purpose.type === "comment" && !draft.stray;
  const here = margins.get(item)?.drafts.find(isHere);
  const draft = here ?? [...margins.values()].flatMap(({ drafts }) => drafts).find(({ stray }) => stray);
  const purpose =
    here && selectedFrom === undefined ? here.purpose : ({ type: "comment", location } as const);
  return write(state, purpose, item, { draftKey: draft?.key });
}

/** The focused Annotation, or else the last on the cursor's line, the person's own before anyone else's. */
export function annotationHere(state: ReviewState): { item: number; annotation: Annotation } | undefined {
  const all = annotationsInOrder(state);
  const here = all.filter(({ item }) => item === state.cursor);
  return (
    all.find(({ annotation }) => annotation.id === state.focusedId) ??
    here.findLast(({ annotation }) => annotation.author === undefined) ??
    here.at(-1)
  );
}

export const NO_COMMENT_HERE = "There is no comment on this line. Press } to go to the next one.";

export function startOnAnnotation(state: ReviewState, type: "edit" | "reply"): ReviewState {
  const found = annotationHere(state);
  if (!found) return tell(state, NO_COMMENT_HERE);
  const { id, body, author, kind } = found.annotation;
  if (type === "edit" && (author !== undefined || kind === "note"))
    return tell(state, "Those are not your words. Press r to reply.");
  return write(state, { type, id }, found.item, { text: type === "edit" ? body : "" });
}

export function startVerdict(state: ReviewState): ReviewState {
  const draftKey = keyOf({ type: "summary" });
  const editor = editorWith(draftText(state, draftKey) ?? "");
  return { ...state, selectedFrom: undefined, mode: { type: "verdict", draftKey, editor } };
}
