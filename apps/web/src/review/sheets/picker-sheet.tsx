/** A list to pick from by typing: comments, files, headings or canned comments. */
import { printableLine } from "@cueloop/schema";
import { commentPreview } from "@cueloop/view-model/internal";
import {
  editorWith,
  isNumbered,
  LIST_TITLES,
  type ListEntry,
  matchingEntries,
  type PickingMode,
  READING,
} from "@cueloop/view-model/internal/screen";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Sheet } from "../../ui/sheet.tsx";
import { hasKeyboard } from "../comments/text-box.tsx";
import { useReview } from "../review.ts";

/** A longer list is slow to draw, and nobody reads it through. */
const MAX_ENTRIES = 200;

export function PickerSheet({ mode }: { mode: PickingMode }) {
  const review = useReview();
  const all = matchingEntries(review.state, mode);
  const from = Math.max(0, mode.index + 1 - MAX_ENTRIES);
  const entries = all.slice(from, from + MAX_ENTRIES);
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(
    () => list.current?.children[mode.index - from]?.scrollIntoView({ block: "nearest" }),
    [mode.index],
  );

  const update = (changes: Partial<PickingMode>) =>
    review.set((state) => ({ ...state, mode: { ...mode, ...changes } }));
  const choose = (entry: ListEntry) => review.run((state) => entry.choose({ ...state, mode: READING }));
  function onKeyDown(event: KeyboardEvent) {
    const { key } = event;
    const moved = key === "ArrowDown" ? 1 : key === "ArrowUp" ? -1 : 0;
    const chosen =
      key === "Enter"
        ? all[mode.index]
        : isNumbered(mode) && /^[1-9]$/.test(key)
          ? all[Number(key) - 1]
          : undefined;
    if (event.isComposing || (!moved && !chosen)) return;
    event.preventDefault();
    if (chosen) choose(chosen);
    else update({ index: Math.max(0, Math.min(mode.index + moved, all.length - 1)) });
  }

  return (
    <Sheet
      title={LIST_TITLES[mode.list]}
      class="picker-sheet"
      onClose={() => review.set((state) => ({ ...state, mode: READING }))}
    >
      <input
        class="field"
        aria-label="Filter"
        placeholder="Filter"
        autofocus={hasKeyboard()}
        value={mode.filter.text}
        onInput={(event) => update({ filter: editorWith(event.currentTarget.value), index: 0 })}
        onKeyDown={onKeyDown}
      />
      <ul ref={list}>
        {entries.map((entry, index) => {
          const [main, detail] = wordsOf(entry);
          return (
            <li key={index}>
              <button aria-current={from + index === mode.index} onClick={() => choose(entry)}>
                <span class="truncate">{printableLine(main)}</span>
                {detail && <small class="truncate">{printableLine(detail)}</small>}
              </button>
            </li>
          );
        })}
      </ul>
      {all.length === 0 && <p class="tone-faint">Nothing matches.</p>}
      {all.length > entries.length && (
        <p class="tone-faint">Type to find the other {all.length - entries.length}.</p>
      )}
    </Sheet>
  );
}

function wordsOf({ subject, text }: ListEntry): [main: string, detail?: string] {
  if (subject.type === "canned") return [commentPreview(subject.canned.body), `/${subject.canned.name}`];
  if (subject.type !== "comment") return [text];
  const { comment, place, label } = subject;
  const replies = comment.replies.length > 0 && `${comment.replies.length} in reply`;
  return [
    commentPreview(comment.root.body),
    [place, label.replace(/: $/, ""), replies].filter(Boolean).join(" · "),
  ];
}
