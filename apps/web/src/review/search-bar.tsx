/** Searches every line of the review, including those of files that are folded or not drawn. */
import { ACTIONS, editorWith, READING } from "@cueloop/view-model/internal/screen";
import { ChevronDown, ChevronUp, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Action, useReview } from "./review.ts";

const close: Action = (state) => ({
  ...state,
  mode: state.mode.type === "searching" ? READING : state.mode,
  query: undefined,
});

export function SearchBar() {
  const review = useReview();
  const { mode, query = "" } = review.state;
  const field = useRef<HTMLInputElement>(null);
  const isTyping = mode.type === "searching";
  useLayoutEffect(() => (isTyping ? field.current?.focus() : field.current?.blur()), [isTyping]);

  const text = isTyping ? mode.editor.text : query;
  const find = (action: "next_match" | "prev_match") =>
    review.act((state) => ACTIONS[action]({ ...state, mode: READING, query: text || state.query }));
  return (
    <form
      class="search-bar"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        find("next_match");
      }}
    >
      <input
        ref={field}
        class="field"
        aria-label="Search the review"
        placeholder="Search the review"
        enterkeyhint="search"
        autocapitalize="off"
        value={text}
        onFocus={() =>
          isTyping ||
          review.act((state) => ({ ...state, mode: { type: "searching", editor: editorWith(query) } }))
        }
        onInput={(event) => review.type(event.currentTarget.value)}
        onKeyDown={({ key }) => key === "Escape" && review.run(close)}
      />
      <button
        type="button"
        class="button quiet icon"
        aria-label="Previous match"
        onClick={() => find("prev_match")}
      >
        <ChevronUp />
      </button>
      <button class="button quiet icon" aria-label="Next match">
        <ChevronDown />
      </button>
      <button
        type="button"
        class="button quiet icon"
        aria-label="Close the search"
        onClick={() => review.run(close)}
      >
        <X />
      </button>
    </form>
  );
}
