/** Binds the terminal's table of keys, with the person's own changes to it. */
import {
  ACTIONS,
  type ReviewAction,
  type ReviewState,
  type ReviewStep,
  withCursor,
} from "@cueloop/view-model/internal/screen";
import { useEffect } from "preact/hooks";
import { isKeyHelpOpen, useKeys } from "../ui/keys.tsx";
import { keepDraft, type Review } from "./review.ts";

/** These write to the work tree, which a browser may not. Their keys say so, and the help leaves them out. */
const WRITES: ReviewAction[] = ["undo_turn", "redo_turn", "apply", "undo_apply"];

/** Keys wait while the daemon works. One that finds a text box open when its turn comes is text, and no command. */
function typeAhead(state: ReviewState, key: string): ReviewState | ReviewStep {
  const { mode } = state;
  const character = key === "space" ? " " : key;
  if (key === "escape") return keepDraft(state);
  if (!("editor" in mode) || character.length > 1) return state;
  const { text, caret } = mode.editor;
  const editor = { text: text.slice(0, caret) + character + text.slice(caret), caret: caret + 1 };
  return { ...state, mode: { ...mode, editor } };
}

export function useReviewKeys(review: Review): void {
  function run(action: ReviewAction, key: string) {
    review.run((state) => {
      if (state.mode.type !== "reading") return typeAhead(state, key);
      review.isPointing.value = false;
      if (action === "help") {
        isKeyHelpOpen.value = true;
        return state;
      }
      // The cursor follows the page when that was scrolled away from it, unless lines are selected.
      const cursor = state.selectedFrom === undefined ? review.scroller.cursorOnScreen(state) : state.cursor;
      return ACTIONS[action](cursor === state.cursor ? state : withCursor(state, cursor));
    });
  }
  useEffect(() => {
    function onUnboundKey({ key, target, defaultPrevented, ctrlKey, metaKey }: KeyboardEvent) {
      const isInField = target instanceof Element && target.matches("input, textarea");
      if (key.length === 1 && review.isBusy.peek() && !defaultPrevented && !ctrlKey && !metaKey && !isInField)
        review.run((state) => typeAhead(state, key));
    }
    addEventListener("keydown", onUnboundKey);
    return () => removeEventListener("keydown", onUnboundKey);
  }, []);

  const { keys: table } = review.state;
  // Ctrl+R stays the browser's own. Its Ctrl+F would find only the rows that are drawn, so that key searches here.
  const keysOf = (action: ReviewAction) => [
    ...table[action].keys.filter((key) => key !== "ctrl+r" && key !== "ctrl+f"),
    ...(action === "search" ? ["ctrl+f"] : []),
  ];
  useKeys(
    "Review",
    (Object.keys(table) as ReviewAction[]).map((action) => ({
      keys: keysOf(action),
      help: WRITES.includes(action) || action === "help" ? undefined : table[action].help,
      run: (key) => run(action, key),
    })),
  );
}
