/** What each key does while the person is reading. */
import { isSent } from "../../comments/describe.ts";
import { isSideScope } from "../../content/content.ts";
import type { ReviewAction } from "../keys.ts";
import { withDisplay } from "../layout/relayout.ts";
import { layoutOf } from "../layout/viewport.ts";
import { editorWith, keyFor, type ReviewState, type ReviewStep, unselected, withNotice } from "../state.ts";
import {
  backToThread,
  redoTurn,
  stepTurn,
  toggleNotices,
  toggleWholeTree,
  undoTurn,
} from "./agent-changes.ts";
import { cut } from "./cut.ts";
import { acceptFinding, dismissFinding, editFinding, toggleCritique } from "./findings.ts";
import { expand, nextScope, toggleFold, toggleViewed, toggleWholeFile } from "./folding.ts";
import { entriesOf } from "./lists.ts";
import { noteHere, toNote } from "./machine-notes.ts";
import { sideways, toComment, toEnd, toFile, toHunk, toLine, toMatch, toPage, toWord } from "./move.ts";
import {
  alreadySent,
  annotationHere,
  commentTargetHere,
  noCommentHere,
  startComment,
  startFileComment,
  startOnAnnotation,
  startReviewComment,
  startSuggestion,
  startVerdict,
} from "./text-box.ts";

type Action = (state: ReviewState) => ReviewState | ReviewStep;

/** Refuses the action in an earlier round or a deleted Thread. It is still allowed after the round's verdict. */
function inCurrentRound(action: Action): Action {
  return (state) => {
    if (state.connection === "deleted") return withNotice(state, "This review was deleted.");
    if (state.content.scope.type !== "round") return action(state);
    return withNotice(
      state,
      `An earlier round is only for reading. Press ${keyFor(state, "rounds")} to go on to the current one.`,
    );
  };
}

function whilePending(action: Action): Action {
  return inCurrentRound((state) =>
    state.thread.status === "pending"
      ? action(state)
      : withNotice(
          state,
          `This round has its verdict. To add to it, press ${keyFor(state, "comment")} and comment.`,
        ),
  );
}

/** Refuses an action that marks the Thread's own diff, while a turn or the whole tree is on screen. */
function onOwnDiff(action: Action): Action {
  return whilePending((state) =>
    isSideScope(state.content.scope)
      ? withNotice(
          state,
          `That is done in the changes under review. Press ${keyFor(state, "cancel")} to go back to them.`,
        )
      : action(state),
  );
}

/** Refuses a new comment that has no place in the Thread, before anything is typed. */
function whereCommentFits(action: Action, on: "lines" | "file" = "lines"): Action {
  return inCurrentRound((state) => {
    const { refusal } = commentTargetHere(state, on === "file" ? [] : undefined);
    return refusal
      ? withNotice(state, `${refusal} Press ${keyFor(state, "comment_review")} to comment on the review.`)
      : action(state);
  });
}

const toggle =
  (choice: "wrap" | "whitespace" | "source"): Action =>
  (state) =>
    withDisplay({ ...state, scrolled: 0 }, { [choice]: !state.display[choice] });

function pick(list: "annotations" | "outline" | "actions", empty: string): Action {
  return (state) => {
    const entries = entriesOf(state, list);
    const index = Math.max(
      0,
      entries.findIndex(({ current }) => current),
    );
    return entries.length > 0
      ? { ...state, mode: { type: "picking", list, filter: editorWith(""), index } }
      : withNotice(state, empty);
  };
}

const editDocument: Action = (state) =>
  state.content.isDiff
    ? withNotice(
        state,
        `A diff is not edited here. Press ${keyFor(state, "suggest")} to suggest a replacement.`,
      )
    : { state: unselected(state), effect: { type: "edit-document" } };

export const ACTIONS: Record<ReviewAction, Action> = {
  down: (state) => toLine(state, 1),
  up: (state) => toLine(state, -1),
  left: (state) => sideways(state, -1),
  right: (state) => sideways(state, 1),
  page_down: (state) => toPage(state, 1),
  page_up: (state) => toPage(state, -1),
  top: (state) => toEnd(state, -1),
  bottom: (state) => toEnd(state, 1),
  next_hunk: (state) => toHunk(state, 1),
  prev_hunk: (state) => toHunk(state, -1),
  next_file: (state) => toFile(state, 1),
  prev_file: (state) => toFile(state, -1),
  next_annotation: (state) => toComment(state, 1),
  prev_annotation: (state) => toComment(state, -1),
  search: (state) => ({ ...state, mode: { type: "searching", editor: editorWith("") } }),
  next_match: (state) => toMatch(state, 1),
  prev_match: (state) => toMatch(state, -1),
  filter: (state) =>
    state.content.isDiff
      ? { ...unselected(state), mode: { type: "filtering", editor: editorWith(state.display.filter) } }
      : state,
  outline: pick("outline", "There is no heading or file to go to."),
  annotations: pick("annotations", "There are no comments yet."),
  rounds: (state) => (isSideScope(state.content.scope) ? backToThread(state) : nextScope(state)),
  next_turn: stepTurn(1),
  prev_turn: stepTurn(-1),
  whole_tree: toggleWholeTree,
  notices: toggleNotices,
  undo_turn: undoTurn,
  redo_turn: redoTurn,
  undo_apply: (state) => ({
    state,
    effect: { type: "write", request: { kind: "apply", id: state.thread.id, undo: true } },
  }),
  apply: inCurrentRound((state) => ({
    state: unselected(state),
    effect: { type: "write", request: { kind: "apply", id: state.thread.id } },
  })),
  expand,
  whole_file: toggleWholeFile,
  fold: toggleFold,
  viewed: onOwnDiff(toggleViewed),
  split: (state) => withDisplay(unselected(state), { split: layoutOf(state).split ? "stacked" : "split" }),
  whitespace: toggle("whitespace"),
  wrap: toggle("wrap"),
  source: toggle("source"),
  sidebar: (state) => withDisplay({ ...state, scrolled: 0 }, { sidebar: layoutOf(state).listWidth === 0 }),
  span: (state) => ({
    ...unselected(state),
    selectedFrom: state.selectedFrom === undefined ? state.cursor : undefined,
  }),
  next_word: (state) => toWord(state, 1),
  prev_word: (state) => toWord(state, -1),
  cancel(state) {
    const { selectedFrom, words, focusedId, query } = state;
    if ((selectedFrom ?? words ?? focusedId ?? query) !== undefined)
      return { ...unselected(state), focusedId: undefined, query: undefined };
    const leavesView = isSideScope(state.content.scope) && state.display.filter === "";
    return leavesView ? backToThread(state) : withDisplay(state, { filter: "" });
  },
  comment: whereCommentFits(startComment),
  comment_file: whereCommentFits(startFileComment, "file"),
  comment_review: inCurrentRound(startReviewComment),
  suggest: whereCommentFits(startSuggestion),
  actions: whereCommentFits(pick("actions", "There are no canned comments.")),
  reply: inCurrentRound((state) => startOnAnnotation(state, "reply")),
  edit: inCurrentRound((state) =>
    state.content.isDiff || annotationHere(state)
      ? startOnAnnotation(state, "edit")
      : whilePending(editDocument)(state),
  ),
  edit_document: whilePending(editDocument),
  delete_annotation: inCurrentRound((state) => {
    const annotation = annotationHere(state)?.annotation;
    if (!annotation) return noCommentHere(state);
    if (isSent(state.thread, annotation)) return alreadySent(state);
    return { state, effect: { type: "change", change: { type: "remove", annotation }, done: "Deleted." } };
  }),
  cut: onOwnDiff((state) => cut(state, "hunk")),
  cut_change: onOwnDiff((state) => cut(state, "change")),
  undo: inCurrentRound((state) => {
    const change = state.undo.at(-1);
    return change
      ? { state, effect: { type: "undo", change } }
      : withNotice(state, "There is nothing to undo.");
  }),
  submit: inCurrentRound(startVerdict),
  help: (state) => ({ ...state, mode: { type: "help", firstRow: 0 } }),
  checks: (state) => ({ state, effect: { type: "show-checks" } }),
  add_failures: inCurrentRound((state) => ({
    state,
    effect: { type: "add-failures", name: noteHere(state, "check")?.subject },
  })),
  next_note: (state) => toNote(state, 1),
  prev_note: (state) => toNote(state, -1),
  critique: inCurrentRound(toggleCritique),
  accept_finding: inCurrentRound(acceptFinding),
  edit_finding: inCurrentRound(editFinding),
  dismiss_finding: inCurrentRound(dismissFinding),
  agent: (state) => ({ state, effect: { type: "show-delivery" } }),
  quit: (state) => ({ state, effect: { type: "quit" } }),
};
