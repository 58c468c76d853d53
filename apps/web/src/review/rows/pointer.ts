/**
 * What a mouse or a finger does on a line. A mouse comments by a click or a drag on the line numbers. A finger taps
 * one line to select it, and another to extend the selection.
 */
import type { Side } from "@cueloop/schema";
import {
  lineAt,
  type ReviewState,
  sectionIndex,
  unselected,
  withCursor,
} from "@cueloop/view-model/internal/screen";
import type { Action, Review } from "../review.ts";

interface Hit {
  position: number;
  side: Side;
}

/** Puts the cursor on an item, and ends any selection. */
export const at =
  (position: number, side: Side = "new") =>
  (state: ReviewState) =>
    withCursor({ ...unselected(state), side }, position);

const extendTo =
  ({ position, side }: Hit): Action =>
  (state) =>
    sectionIndex(position) === sectionIndex(state.cursor)
      ? withCursor({ ...state, selectedFrom: state.selectedFrom ?? state.cursor }, position)
      : at(position, side)(state);

function lineUnder(node: EventTarget | Node | null): Hit | undefined {
  const element = node instanceof Element ? node : node instanceof Node ? node.parentElement : null;
  const line = element?.closest<HTMLElement>(".line:not(.empty)");
  const position = line?.closest<HTMLElement>("[data-position]")?.dataset.position;
  return position === undefined
    ? undefined
    : { position: Number(position), side: line?.dataset.side === "old" ? "old" : "new" };
}

const isIn = ({ target }: Event, selector: string) =>
  target instanceof Element && target.closest(selector) !== null;

/** Whether the last press was a mouse's. Not every browser says so in the click that follows it. */
let isMouse = true;

export function pointerHandlers(review: Review) {
  function onPointerDown(event: PointerEvent) {
    isMouse = event.pointerType === "mouse";
    const hit = lineUnder(event.target);
    if (!hit || !isMouse || event.button !== 0 || !isIn(event, ".gutter")) return;
    review.isPointing.value = false;
    review.act(event.shiftKey ? extendTo(hit) : at(hit.position, hit.side));
    const dragging = new AbortController();
    const onMove = ({ target }: PointerEvent) => {
      const over = lineUnder(target);
      const { cursor } = review.state;
      if (over && over.position !== cursor && sectionIndex(over.position) === sectionIndex(hit.position))
        review.run(extendTo(over));
    };
    const onUp = () => {
      dragging.abort();
      review.act("comment");
    };
    addEventListener("pointermove", onMove, dragging);
    addEventListener("pointerup", onUp, dragging);
  }

  function onClick(event: MouseEvent) {
    // Reading or copying code while writing about it must not close the text box.
    if (review.state.mode.type === "writing" || isIn(event, ".line-pages, .line-actions, .discussion"))
      return;
    const hit = lineUnder(event.target);
    if (!isMouse) return hit && onTap(hit);
    if (isIn(event, "button")) return;
    if (event.shiftKey) getSelection()?.removeAllRanges();
    const action = selectedText() ?? (hit && (event.shiftKey ? extendTo(hit) : at(hit.position, hit.side)));
    review.isPointing.value = action !== undefined;
    review.act(action ?? unselected);
  }

  function onTap(hit: Hit) {
    const { cursor, selectedFrom } = review.state;
    const wasPointing = review.isPointing.value;
    review.isPointing.value = !wasPointing || hit.position !== cursor || selectedFrom !== undefined;
    if (review.isPointing.value) review.act(wasPointing ? extendTo(hit) : at(hit.position, hit.side));
  }

  return { onPointerDown, onClick };
}

/** Makes the text that the mouse has selected the review's selection: its lines, or its words if it is within one line. */
function selectedText(): Action | undefined {
  const selection = getSelection();
  const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
  const from = range && lineUnder(range.startContainer);
  if (!range || !from) return undefined;
  const to = lineUnder(range.endContainer) ?? from;
  const before = range.cloneRange();
  before.collapse(true);
  before.setStart(range.startContainer.parentElement?.closest(".code") ?? range.startContainer, 0);
  const text = range.toString();
  const words: [number, number] = [before.toString().length, before.toString().length + text.length];
  return (state) => {
    const moved = at(from.position, from.side)(state);
    // A control code is drawn as other characters, so the offsets count only if they give the same text.
    if (lineAt(moved, from.position)?.text.slice(...words) === text) return { ...moved, words };
    return to.position === from.position ? moved : extendTo(to)(moved);
  };
}
