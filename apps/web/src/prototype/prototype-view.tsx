/** A prototype beside its comments. A comment on an element holds a selector, the element's text and its line in the source. */
import type { Comment } from "@cueloop/review";
import { printableLine } from "@cueloop/schema";
import { commentTargetFor, linesOf } from "@cueloop/view-model/internal";
import { ACTIONS, type Section, openTextBox } from "@cueloop/view-model/internal/screen";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { DiscussionView } from "../review/comments/discussion.tsx";
import { useReview } from "../review/review.ts";
import { isPhone } from "../ui/is-phone.ts";
import { useKeys } from "../ui/keys.tsx";
import { showToast } from "../ui/notice.tsx";
import type { PickedElement } from "./messages.ts";
import { Stage } from "./stage.tsx";
import "./prototype.css";

/** These act on the line at the cursor, and no line shows here. */
const LINE_ACTIONS = ["cut", "cut_change", "suggest", "actions", "span", "next_word", "prev_word"] as const;

export function PrototypeView() {
  const section = useReview().state.sections[1];
  return section ? <Prototype section={section} /> : null;
}

function Prototype({ section }: { section: Section }) {
  const review = useReview();
  const { mode, focusedId, keys } = review.state;
  const { lines, items, discussions } = section.layout();
  const list = useRef<HTMLElement>(null);
  // The page runs as it was submitted, so its line numbers are those that comments have.
  const submitted = useMemo(() => lines.filter(({ newLine }) => newLine !== undefined), [lines]);
  const source = useMemo(
    () => submitted.map(({ text }) => text.replaceAll("\r", " ")).join("\n"),
    [submitted],
  );

  const places = [...discussions].sort(([a], [b]) => a - b);
  const onElements = places
    .flatMap(([, { comments }]) => comments.map(({ root }) => root))
    .filter(({ anchor }) => anchor.selector);
  const markers = onElements.map(({ id, anchor }, index) => ({
    id,
    selector: anchor.selector ?? "",
    label: String(index + 1),
  }));
  const newTarget = mode.type === "writing" && mode.target.type === "comment" ? mode.target : undefined;
  const current = newTarget?.anchor?.selector ?? markers.find(({ id }) => id === focusedId)?.selector;

  useKeys("Prototype", [
    {
      keys: LINE_ACTIONS.flatMap((action) => keys[action].keys),
      run: () => showToast("That is done on lines. Choose Source first.", "warning"),
    },
  ]);
  useEffect(() => {
    if (mode.type === "writing" && isPhone.value) return;
    list.current?.querySelector("[data-wanted]")?.scrollIntoView({ block: "nearest" });
  }, [focusedId, mode.type]);

  function commentOn({ selector, text, line: number }: PickedElement): void {
    const line = number === undefined ? undefined : submitted[number - 1];
    const anchor = { quote: printableLine(text), prefix: "", suffix: "", selector: printableLine(selector) };
    const position =
      section.start +
      Math.max(
        0,
        items.findIndex((item) => line && linesOf(item).includes(line)),
      );
    review.act((state) => {
      // The key's own action knows when a review takes no comment, and says why.
      const usual = ACTIONS.comment_file({ ...state, cursor: section.start });
      if ("state" in usual || usual.mode.type !== "writing") return usual;
      const { target } = commentTargetFor(state.content, { section, lines: line ? [line] : [], side: "new" });
      return openTextBox(state, { ...target, anchor }, position);
    });
  }
  const focus = (id: string) => review.act((state) => ({ ...state, focusedId: id }));

  function card(comment: Comment) {
    const { id } = comment.root;
    const label = markers.find((marker) => marker.id === id)?.label;
    return (
      <div key={id} class="prototype-comment">
        {label && (
          <button
            class="marker"
            aria-label={`Show the element of comment ${label}`}
            onClick={() => focus(id)}
          >
            {label}
          </button>
        )}
        <DiscussionView discussion={{ comments: [comment], drafts: [], notes: [] }} />
      </div>
    );
  }

  const count = places.reduce((sum, [, { comments }]) => sum + comments.length, 0);
  return (
    <div class={mode.type === "writing" ? "prototype is-writing" : "prototype"}>
      <Stage source={source} markers={markers} current={current} onPick={commentOn} onMarker={focus} />
      <aside ref={list} class="prototype-comments" aria-label="Comments on the prototype">
        <h2 class={count === 0 ? "desktop-only" : undefined}>Comments</h2>
        <DiscussionView discussion={undefined} isComposing={newTarget?.location !== undefined} />
        {count === 0 && !newTarget && (
          <p class="tone-faint">Choose Point, and then an element, to comment on it.</p>
        )}
        {places.map(([index, discussion]) => (
          <div key={index} data-position={section.start + index}>
            {discussion.comments.map(card)}
            <DiscussionView discussion={{ ...discussion, comments: [] }} />
          </div>
        ))}
      </aside>
    </div>
  );
}
