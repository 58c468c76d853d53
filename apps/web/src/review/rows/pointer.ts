/**
 * What a mouse or a finger does on a line. A mouse comments by a click or a drag on the line numbers. A finger taps
 * one line to select it, and another to extend the selection.
 */
import type { Side } from "@cueloop/schema";
import {
  cursorStopNear,
  lineAt,
  type ReviewState,
  sectionIndex,
  unselected,
  withCursor,
} from "@cueloop/view-model/internal/screen";
import { isPhone } from "../../ui/is-phone.ts";
import type { Action, Review } from "../review.ts";

interface Hit {
  position: number;
  side: Side;
}

/** Puts the cursor on an item, and ends any selection. */
export const at =
  (position: number, side: Side = "new"): Action =>
  (state) =>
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

export function pointerHandlers(review: Review) {
  function onPointerDown(event: PointerEvent) {
    const hit = lineUnder(event.target);
    if (!hit || event.pointerType !== "mouse" || event.button !== 0 || !isIn(event, ".gutter")) return;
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

  function onClick(event: PointerEvent | MouseEvent) {
    const hit = lineUnder(event.target);
    const isMouse = "pointerType" in event && event.pointerType === "mouse";
    if (!hit || isIn(event, ".line-pages") || (isMouse && isIn(event, ".gutter"))) return;
    // Reading the code while writing about it must not close the text box.
    if (review.state.mode.type === "writing") return;
    const { cursor, selectedFrom } = review.state;
    const wasPointing = review.isPointing.value;
    const extend = isMouse && !isPhone.value ? event.shiftKey : wasPointing;
    review.isPointing.value = !(
      wasPointing &&
      !isMouse &&
      hit.position === cursor &&
      selectedFrom === undefined
    );
    if (!review.isPointing.value) return;
    review.act(
      extend ? extendTo(hit) : (state) => withSelectedText(state) ?? at(hit.position, hit.side)(state),
    );
  }

  return { onPointerDown, onClick };
}

/** Turns words that were selected with the mouse, within one line, into the review's selection. */
function withSelectedText(state: ReviewState): ReviewState | undefined {
  const selection = getSelection();
  const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
  const from = lineUnder(range?.startContainer ?? null);
  if (!range || !from) return undefined;
  const cursor = cursorStopNear(state.sections, from.position);
  const moved = withCursor({ ...unselected(state), side: from.side }, cursor);
  const before = range.cloneRange();
  before.setEnd(range.startContainer, range.startOffset);
  before.setStart(range.startContainer.parentElement?.closest(".code") ?? range.startContainer, 0);
  const words: [number, number] = [
    before.toString().length,
    before.toString().length + range.toString().length,
  ];
  // A control code is drawn as other characters, so the offsets count only if they give the same text.
  return lineAt(moved, cursor)?.text.slice(...words) === range.toString() ? { ...moved, words } : moved;
}
