/** What can be done with the selected lines. It floats beside them, or stands at the bottom of a phone's screen. */
import { isChange, isStruckOut, plural } from "@cueloop/view-model/internal";
import { type ReviewAction, sectionAt, selectedLines, unselected } from "@cueloop/view-model/internal/screen";
import { Ban, Diff, MessageSquarePlus, Undo2, X, Zap } from "lucide-preact";
import { isPhone } from "../../ui/is-phone.ts";
import { useReview } from "../review.ts";

export function LineActions() {
  const review = useReview();
  const { state } = review;
  const { thread, content, sections, cursor, words, blockLinesOf } = state;
  const lines = selectedLines(state);
  const canCut =
    thread.status === "pending" && (content.isDiff ? lines.some(isChange) : !(blockLinesOf && words));
  const isCut = lines.some((line) => isStruckOut(sectionAt(sections, cursor).file, line, thread.curation));
  const act = (action: ReviewAction) => () => {
    review.isPointing.value = false;
    review.act(action);
  };
  const clear = () => {
    review.isPointing.value = false;
    review.act(unselected);
  };
  const clearButton = (
    <button class="button quiet icon" aria-label="Clear the selection" onClick={clear}>
      <X />
    </button>
  );
  return (
    <div class="line-actions" role="toolbar" aria-label="Selected lines">
      <p class="phone-only">
        <span>
          {blockLinesOf
            ? words
              ? "The selected words"
              : "This block. To choose words, hold one."
            : lines.length > 1
              ? `${plural(lines.length, "line")} selected`
              : "Tap another line to select a range"}
        </span>
        {clearButton}
      </p>
      {canCut && (
        <button class="button quiet" onClick={act("cut_change")}>
          {isCut ? <Undo2 /> : <Ban />}
          {isCut ? "Restore" : content.isDiff ? "Reject" : "Cut"}
        </button>
      )}
      <button class="button quiet" onClick={act("actions")}>
        <Zap />
        Canned
      </button>
      {lines.some(({ newLine }) => newLine !== undefined) && (
        <button class="button quiet" onClick={act("suggest")}>
          <Diff />
          Suggest
        </button>
      )}
      <button class="button primary" onClick={act("comment")}>
        <MessageSquarePlus />
        Comment
      </button>
      {!isPhone.value && clearButton}
    </div>
  );
}
