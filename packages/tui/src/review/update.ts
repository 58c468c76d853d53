/** What each input does. Anything that needs the daemon comes back as an effect. */
import type { Annotation, Draft, Outcome } from "@cueloop/schema";
import { actionFor } from "../keymap.ts";
import type { Step } from "../screen.ts";
import type { Input } from "../terminal/input.ts";
import { edit, editorWith } from "../text/editor.ts";
import { type ReviewAction, reviewKeys } from "./keys.ts";
import { tell, toComment, toEnd, toFile, toHunk, toLine, toMatch, toPage, toPointer } from "./move.ts";
import { type Mode, type Purpose, type ReviewState, shownOutcome } from "./state.ts";
import { reveal, scroll } from "./viewport.ts";
import { annotationHere, NO_COMMENT_HERE, startComment, startOnAnnotation, startVerdict } from "./write.ts";

export type ReviewEffect =
  | { type: "save"; purpose: Purpose; draft: Draft }
  | { type: "keep-draft"; draft: Draft }
  | { type: "remove" | "restore"; annotation: Annotation }
  | { type: "send"; outcome: Outcome; draft: Draft }
  | { type: "quit" };

type ReviewStep = Step<ReviewState, ReviewEffect>;
type ModeOf<T> = Mode & { type: T };

const READING: Mode = { type: "reading" };
const keyOf = (input: Input) => (input.type === "key" ? input.key : undefined);

export function update(state: ReviewState, input: Input): ReviewStep {
  const { mode } = state;
  if (input.type === "wheel") return { state: scroll(state, input.rows) };
  switch (mode.type) {
    case "writing":
      return whileWriting(state, mode, input);
    case "verdict":
      return whileJudging(state, mode, input);
    case "searching":
      return { state: whileSearching(state, mode, input) };
    case "help":
      return { state: whileHelping(state, mode, input) };
    case "reading": {
      if (input.type === "click" || input.type === "drag") return { state: toPointer(state, input) };
      const action = actionFor(reviewKeys, input);
      const next = action ? ACTIONS[action](state) : state;
      return "state" in next ? next : { state: next };
    }
  }
}

export function stopWriting(state: ReviewState): ReviewState {
  return { ...state, mode: READING, selectedFrom: undefined };
}

/** The words in the open text box, if they are worth keeping. An edit that changes nothing is not. */
export function openDraft({ mode, thread }: ReviewState): Draft | undefined {
  if (mode.type !== "writing" && mode.type !== "verdict") return undefined;
  const { text } = mode.editor;
  const editedId = mode.type === "writing" && mode.purpose.type === "edit" ? mode.purpose.id : undefined;
  const unchanged = thread.annotations.some(({ id, body }) => id === editedId && body === text);
  return { key: mode.draftKey, body: unchanged || text.trim() === "" ? "" : text };
}

type Action = (state: ReviewState) => ReviewState | ReviewStep;

function whilePending(action: Action): Action {
  return (state) => {
    if (state.link === "deleted") return tell(state, "This Thread was deleted.");
    if (state.thread.status === "pending") return action(state);
    return tell(state, "This round has its verdict. It opens again with the agent's next revision.");
  };
}

const ACTIONS: Record<ReviewAction, Action> = {
  down: (state) => toLine(state, 1),
  up: (state) => toLine(state, -1),
  pageDown: (state) => toPage(state, 1),
  pageUp: (state) => toPage(state, -1),
  top: (state) => toEnd(state, -1),
  bottom: (state) => toEnd(state, 1),
  nextHunk: (state) => toHunk(state, 1),
  previousHunk: (state) => toHunk(state, -1),
  nextFile: (state) => toFile(state, 1),
  previousFile: (state) => toFile(state, -1),
  nextComment: (state) => toComment(state, 1),
  previousComment: (state) => toComment(state, -1),
  search: (state) => ({ ...state, mode: { type: "searching", editor: editorWith("") } }),
  nextMatch: (state) => toMatch(state, 1),
  previousMatch: (state) => toMatch(state, -1),
  select: (state) => ({
    ...state,
    selectedFrom: state.selectedFrom === undefined ? state.cursor : undefined,
  }),
  cancel: (state) => ({ ...state, selectedFrom: undefined, focusedId: undefined, query: undefined }),
  comment: whilePending((state) => startComment(state, "lines")),
  commentOnFile: whilePending((state) => startComment(state, "file")),
  edit: whilePending((state) => startOnAnnotation(state, "edit")),
  reply: whilePending((state) => startOnAnnotation(state, "reply")),
  remove: whilePending((state) => {
    const annotation = annotationHere(state)?.annotation;
    return annotation ? { state, effect: { type: "remove", annotation } } : tell(state, NO_COMMENT_HERE);
  }),
  undo: whilePending((state) => {
    const annotation = state.removed.at(-1);
    return annotation
      ? { state, effect: { type: "restore", annotation } }
      : tell(state, "There is nothing to undo.");
  }),
  send: whilePending(startVerdict),
  help: (state) => ({ ...state, mode: { type: "help", firstRow: 0 } }),
  quit: (state) => ({ state, effect: { type: "quit" } }),
};

/** The box stays open until the daemon has its words. */
function whileWriting(state: ReviewState, mode: ModeOf<"writing">, input: Input): ReviewStep {
  const draft = openDraft(state);
  const key = keyOf(input);
  if (draft?.body && key === "enter")
    return { state, effect: { type: "save", purpose: mode.purpose, draft } };
  if (draft && (key === "enter" || key === "escape")) return { state, effect: { type: "keep-draft", draft } };
  return { state: reveal({ ...state, mode: { ...mode, editor: edit(mode.editor, input) } }, mode.item) };
}

function whileJudging(state: ReviewState, mode: ModeOf<"verdict">, input: Input): ReviewStep {
  const draft = openDraft(state);
  const outcome = shownOutcome(state);
  const key = keyOf(input);
  if (draft && key === "enter") return { state, effect: { type: "send", outcome, draft } };
  if (draft && key === "escape") return { state, effect: { type: "keep-draft", draft } };
  if (key === "tab" || key === "shift+tab") {
    return {
      state: {
        ...state,
        mode: { ...mode, chosen: outcome === "approved" ? "changes_requested" : "approved" },
      },
    };
  }
  return { state: { ...state, mode: { ...mode, editor: edit(mode.editor, input) } } };
}

function whileSearching(state: ReviewState, mode: ModeOf<"searching">, input: Input): ReviewState {
  if (keyOf(input) === "escape") return { ...state, mode: READING };
  if (keyOf(input) === "enter")
    return toMatch({ ...state, mode: READING, query: mode.editor.text || state.query }, 1);
  return { ...state, mode: { ...mode, editor: edit(mode.editor, input) } };
}

function whileHelping(state: ReviewState, mode: ModeOf<"help">, input: Input): ReviewState {
  const action = actionFor(reviewKeys, input);
  if (action !== "down" && action !== "up") return { ...state, mode: READING };
  const firstRow = Math.min(mode.firstRow + (action === "down" ? 1 : -1), Object.keys(reviewKeys).length - 1);
  return { ...state, mode: { ...mode, firstRow: Math.max(0, firstRow) } };
}
