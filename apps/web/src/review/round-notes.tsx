import { printable, printableLine } from "@cueloop/schema";
import { roundNotes } from "@cueloop/view-model/internal/screen";
import { CommentText } from "./comments/comment-text.tsx";
import { useReview } from "./review.ts";

/** Draws what stands above a round's text, such as the last verdict and whatever was left out of the diff. */
export function RoundNotes() {
  const review = useReview();
  return (
    <>
      {roundNotes(review.state).map(({ label, text, tone, hasMorePaths, isMarkdown }) => (
        <div key={label ?? text} class={`round-note tone-${tone}`}>
          <div>
            {label && <strong>{printableLine(label)}</strong>}
            {isMarkdown ? <CommentText text={text} /> : <p>{printable(text)}</p>}
          </div>
          {label === "checks" && (
            <button class="button small" onClick={() => review.act("checks")}>
              Show the output
            </button>
          )}
          {label === "critique" && Boolean(review.state.thread.critique?.proposed) && (
            <button class="button small" onClick={() => review.act("next_note")}>
              Go to the next
            </button>
          )}
          {hasMorePaths && (
            <button class="button small" onClick={() => review.act("notices")}>
              Name them all
            </button>
          )}
        </div>
      ))}
    </>
  );
}
