/** What the mouse, a finger and the keys do in a rendered document. Each ends as a cursor or a selection on source lines. */
import type { Line } from "@cueloop/view-model/internal";
import { lineAt, type ReviewState, unselected, withCursor } from "@cueloop/view-model/internal/screen";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useReview } from "../review/review.ts";
import { useKeys } from "../ui/keys.tsx";
import type { Block, PlanDocument } from "./plan-document.ts";
import { selectedRange } from "./selection.ts";

/** A finger's selection has no event for its end. A tap on an action also ends it, just before that action's click. */
const SELECTION_SETTLES_MS = 250;

interface Parts {
  page: RefObject<HTMLElement | null>;
  plan: PlanDocument;
  positions: Map<Line, number>;
}

/** Returns the handler for a click on the page. */
export function usePlanInput(parts: Parts): (event: MouseEvent) => void {
  const review = useReview();
  const { page, plan, positions } = parts;
  const elementOf = (block: Block | undefined) =>
    block && page.current?.querySelector<HTMLElement>(`[data-block="${plan.blocks.indexOf(block)}"]`);
  const blockAt = (state: ReviewState, position: number) => {
    const line = lineAt(state, position);
    return line && plan.blockOf(line);
  };

  /** The cursor rests on the last line that is the block's own, where a comment on the block hangs. */
  function onBlock(state: ReviewState, block: Block): ReviewState {
    const own = block.node.type === "tableRow" ? block.lines[0] : block.lines.at(-1);
    return withCursor(state, own && positions.get(own));
  }

  useLayoutEffect(() => {
    review.set((now) => ({ ...now, blockLinesOf: (line) => plan.blockOf(line)?.lines ?? [line] }));
    return () => review.set((now) => ({ ...now, blockLinesOf: undefined }));
  }, [plan]);

  // The view model asks for a position to be shown, as it does of the list of source lines.
  useLayoutEffect(() => {
    const { wanted } = review.scroller;
    if (!wanted) return;
    review.scroller.wanted = undefined;
    requestAnimationFrame(() => {
      const block = elementOf(blockAt(review.state, wanted.position));
      block?.scrollIntoView({ block: wanted.nearTop ? "start" : "nearest" });
      page.current?.parentElement?.querySelector("[data-wanted]")?.scrollIntoView({ block: "nearest" });
    });
  });

  // A phone's keyboard takes room away, and the words that are being commented on must stay in sight.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() =>
      page.current?.querySelector(".is-chosen")?.scrollIntoView({ block: "nearest" }),
    );
    if (page.current?.parentElement) observer.observe(page.current.parentElement);
    return () => observer.disconnect();
  }, []);

  function step(direction: 1 | -1): void {
    review.isPointing.value = false;
    review.act((state) => {
      const top = page.current?.parentElement?.getBoundingClientRect() ?? { top: 0, bottom: 0 };
      const isOnScreen = (block: Block | undefined) => {
        const area = elementOf(block)?.getBoundingClientRect();
        return area !== undefined && area.bottom > top.top && area.top < top.bottom;
      };
      const from = blockAt(state, state.cursor);
      // The cursor follows the page when that was scrolled away from it.
      const next =
        from && isOnScreen(from)
          ? plan.blocks[plan.blocks.indexOf(from) + direction]
          : plan.blocks.find(isOnScreen);
      if (next) elementOf(next)?.scrollIntoView({ block: "nearest" });
      else scroll(direction / 4);
      return next ? onBlock(state.words ? unselected(state) : state, next) : state;
    });
  }
  function scroll(pages: number): void {
    const body = page.current?.parentElement;
    body?.scrollBy({ top: pages * body.clientHeight });
  }
  const { keys } = review.state;
  const ownKeys = (names: readonly string[]) => names.filter((key) => key !== "ctrl+f");
  useKeys("Rendered document", [
    { keys: keys.down.keys, help: "next block", run: () => step(1) },
    { keys: keys.up.keys, help: "previous block", run: () => step(-1) },
    { keys: ownKeys(keys.page_down.keys), run: () => scroll(0.8) },
    { keys: ownKeys(keys.page_up.keys), run: () => scroll(-0.8) },
  ]);

  const takeSelection = useTextSelection(parts);
  return ({ target }) => {
    if (!(target instanceof Element) || target.closest("a, button, .discussion, .line-actions")) return;
    // Reading the text while writing about it must not close the text box.
    if (review.state.mode.type === "writing" || takeSelection()) return;
    const block = plan.blocks[Number(target.closest<HTMLElement>("[data-block]")?.dataset.block)];
    const { state } = review;
    const wasChosen =
      review.isPointing.value && (state.words !== undefined || block === blockAt(state, state.cursor));
    review.isPointing.value = block !== undefined && !wasChosen;
    review.act((now) => (block ? onBlock(unselected(now), block) : unselected(now)));
  };
}

/** Makes the browser's selection the review's. Returns a function that does so at once, and says whether there was one. */
function useTextSelection(parts: Parts): () => boolean {
  const review = useReview();
  const latest = useRef(parts);
  latest.current = parts;
  const hadSelection = useRef(false);

  function take(): boolean {
    const { page, plan, positions } = latest.current;
    const range = page.current && selectedRange(page.current);
    if (review.state.mode.type !== "reading") return (hadSelection.current = false);
    if (!range && hadSelection.current && review.state.words) {
      review.isPointing.value = false;
      review.set(unselected);
    }
    hadSelection.current = Boolean(range);
    if (!range) return false;
    const { lines, words } = plan.linesBetween(range.from, range.to);
    const [first, last] = [lines[0], lines.at(-1)].map((line) => line && positions.get(line));
    review.isPointing.value = true;
    review.set((state) => ({ ...withCursor(unselected(state), last), selectedFrom: first, words }));
    return true;
  }

  useEffect(() => {
    const listening = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isDragging = false;
    function takeSoon({ type }: Event): void {
      if (type !== "selectionchange") isDragging = type === "mousedown";
      clearTimeout(timer);
      if (!isDragging) timer = setTimeout(take, SELECTION_SETTLES_MS);
    }
    // A menu that a press opens takes the release, as does a drag of selected text.
    for (const type of ["selectionchange", "mousedown", "mouseup", "contextmenu", "dragend"])
      document.addEventListener(type, takeSoon, listening);
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, []);

  // The review's selection also ends by a key, by its button, and when a comment is begun.
  const { words, mode } = review.state;
  useEffect(() => {
    const { page } = latest.current;
    if ((words && mode.type === "reading") || !page.current || !selectedRange(page.current)) return;
    getSelection()?.removeAllRanges();
  }, [words !== undefined, mode.type]);
  return take;
}
