/** The note of a check or a critic, or a thread from GitHub. Its border is dashed, so that it is not taken for a person's comment. */
import { formatLocation } from "@cueloop/review/internal";
import { printableLine } from "@cueloop/schema";
import type { MachineNote } from "@cueloop/view-model/internal";
import type { ReviewAction } from "@cueloop/view-model/internal/screen";
import { Bot, MessagesSquare } from "lucide-preact";
import { useReview } from "../review.ts";
import { TypedText } from "./comment-text.tsx";

export function NoteCard({ note, isOnItsLine }: { note: MachineNote; isOnItsLine: boolean }) {
  const review = useReview();
  const { id, label, tone, body, location, isQuote } = note;
  const act = (action: ReviewAction) => () => review.act((state) => ({ ...state, focusedId: id }), action);
  return (
    <article
      class="card machine-note"
      aria-label={label}
      data-wanted={id === review.state.focusedId ? "" : undefined}
    >
      <div class="card-part">
        <header>
          <span class={`badge tone-${tone}`}>
            {isQuote ? <MessagesSquare /> : <Bot />}
            {printableLine(label)}
          </span>
          <span class="card-facts">
            {!isOnItsLine && location?.line !== undefined && printableLine(formatLocation(location))}
          </span>
        </header>
        <TypedText text={body} />
        {note.source === "finding" && (
          <footer>
            <button class="button small" onClick={act("accept_finding")}>
              {isQuote ? "Pass on" : "Accept"}
            </button>
            <button class="button small" onClick={act("edit_finding")}>
              {isQuote ? "Add words" : "Edit and accept"}
            </button>
            <button class="button small" onClick={act("dismiss_finding")}>
              Dismiss
            </button>
          </footer>
        )}
        {note.source === "check" && (
          <footer>
            <button class="button small" onClick={() => review.act("checks")}>
              Show the output
            </button>
            <button class="button small" onClick={act("add_failures")}>
              Add to the feedback
            </button>
          </footer>
        )}
      </div>
    </article>
  );
}
