/** The text box for a comment, an edit or a reply, with its buttons. */
import { suggestionIn } from "@cueloop/review";
import { printableLine } from "@cueloop/schema";
import {
  commentTargetHere,
  openDraft,
  startSuggestion,
  textBoxHeading,
} from "@cueloop/view-model/internal/screen";
import { Diff } from "lucide-preact";
import { type Action, keepDraft, useReview } from "../review.ts";
import { TextBox } from "./text-box.tsx";

const MAX_QUOTED_CHARS = 40;

export const quoted = (words: string): string =>
  `“${words.length > MAX_QUOTED_CHARS ? `${words.slice(0, MAX_QUOTED_CHARS)}…` : words}”`;

const save: Action = (state) => {
  const { mode } = state;
  const draft = openDraft(state);
  if (mode.type !== "writing" || !draft?.body) return keepDraft(state);
  return {
    state,
    effect: { type: "save-comment", target: mode.target, body: draft.body, draftKey: draft.key },
  };
};

export function Composer() {
  const review = useReview();
  const { state } = review;
  const { mode } = state;
  if (mode.type !== "writing") return null;
  const { target, editor } = mode;
  const heading = printableLine(textBoxHeading(target, state, (words) => quoted(words.replace(/\s+/g, " "))));
  const hasText = Boolean(openDraft(state)?.body);
  const isSuggestion = suggestionIn(editor.text) !== undefined;
  const isOnSelection =
    target.type === "comment" &&
    target.location?.side === "new" &&
    target.location.line !== undefined &&
    JSON.stringify(commentTargetHere(state).target) === JSON.stringify(target);
  return (
    <div
      class={isSuggestion ? "card-part composer has-code" : "card-part composer"}
      data-wanted=""
      onKeyDown={({ key, isComposing }) => key === "Escape" && !isComposing && review.closeTextBox()}
    >
      <p class="truncate">{heading}</p>
      <TextBox
        label={heading}
        placeholder={target.type === "reply" ? "Write a reply" : "What should change, or what is unclear?"}
        autoFocus
        onEnter={() => review.run(save)}
      />
      <footer>
        {isOnSelection && !isSuggestion && (
          <button class="button quiet" onClick={() => review.run(startSuggestion)}>
            <Diff />
            Suggest
          </button>
        )}
        <span class="key-hints">Enter saves · Shift+Enter adds a line</span>
        <button class="button" onClick={() => review.closeTextBox()}>
          {hasText ? "Keep as draft" : "Cancel"}
        </button>
        <button
          class="button primary"
          disabled={!hasText || state.connection === "deleted"}
          onClick={() => review.run(save)}
        >
          {target.type === "edit" ? "Save" : target.type === "reply" ? "Add reply" : "Add comment"}
        </button>
      </footer>
    </div>
  );
}
