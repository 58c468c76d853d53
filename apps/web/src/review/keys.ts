/** Binds the terminal's table of keys, with the person's own changes to it. */
import { ACTIONS, type ReviewAction, withCursor } from "@cueloop/view-model/internal/screen";
import { isKeyHelpOpen, useKeys } from "../ui/keys.tsx";
import type { Review } from "./review.ts";

/** These write to the work tree, which a browser may not. Their keys say so, and the help leaves them out. */
const WRITES: ReviewAction[] = ["undo_turn", "redo_turn", "apply", "undo_apply"];

export function useReviewKeys(review: Review): void {
  function run(action: ReviewAction) {
    if (action === "help") return void (isKeyHelpOpen.value = true);
    review.isPointing.value = false;
    review.act((state) => {
      // The cursor follows the page when that was scrolled away from it, unless lines are selected.
      const cursor = state.selectedFrom === undefined ? review.scroller.cursorOnScreen(state) : state.cursor;
      return ACTIONS[action](cursor === state.cursor ? state : withCursor(state, cursor));
    });
  }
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
      run: () => run(action),
    })),
  );
}
