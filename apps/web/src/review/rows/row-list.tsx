/** The review as one long list, of which only the rows near the screen are drawn. */
import { linesOf } from "@cueloop/view-model/internal";
import { colourFrom, type ReviewState } from "@cueloop/view-model/internal/screen";
import { useEffect, useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { type Review, useReview } from "../review.ts";
import { highlightInWorker } from "../syntax/highlighter.ts";
import { FileHeading } from "./file-heading.tsx";
import { CHARACTER_PX } from "./heights.ts";
import { pointerHandlers } from "./pointer.ts";
import { Row } from "./row.tsx";
import type { DrawnSection } from "./scroller.ts";

export function RowList() {
  const review = useReview();
  const { state, scroller } = review;
  const content = useRef<HTMLDivElement>(null);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const { sections, abovePx, belowPx } = scroller.plan(state);
  useSyntaxColour(review, sections, redraw);

  useLayoutEffect(() => {
    // A new list starts at its top, so it is scrolled to where the last one was.
    scroller.setTop({ ...scroller.readTop() });
    const element = (scroller.element = content.current?.parentElement ?? null);
    scroller.redraw = redraw;
    element?.focus({ preventScroll: true });
    const observer = new ResizeObserver((entries) => {
      // A phone's keyboard takes room away, and the line that is being commented on must stay in sight.
      const { mode } = review.state;
      if (mode.type === "writing" && entries.some(({ target }) => target === element))
        scroller.wanted = { position: mode.position };
      requestAnimationFrame(() => scroller.settle());
    });
    for (const each of [element, content.current]) if (each) observer.observe(each);
    return () => {
      observer.disconnect();
      scroller.element = null;
    };
  }, []);
  useLayoutEffect(() => scroller.settle());
  useEffect(() => review.fetchCommentedLines(sections.map(({ section }) => section)));

  function onWheel({ deltaX, deltaY }: WheelEvent) {
    if (state.display.wrap || Math.abs(deltaX) <= Math.abs(deltaY)) return;
    review.set((now) => ({ ...now, scrolled: Math.max(0, now.scrolled + deltaX / CHARACTER_PX) }));
  }

  return (
    <div
      class="review-body row-list"
      role="region"
      aria-label={state.content.isDiff ? "Changes" : "Source"}
      tabIndex={0}
      onScroll={() => scroller.onScroll()}
      onWheel={onWheel}
      {...pointerHandlers(review)}
    >
      <div
        ref={content}
        class={state.display.wrap ? "rows" : "rows unwrapped"}
        style={{ "--scrolled": `${-state.scrolled}ch` }}
      >
        <div style={{ height: `${abovePx}px` }} />
        {sections.map((drawn) => (
          <FileRows key={drawn.section.start} drawn={drawn} state={state} />
        ))}
        <div style={{ height: `${belowPx}px` }} />
      </div>
    </div>
  );
}

function FileRows({ drawn, state }: { drawn: DrawnSection; state: ReviewState }) {
  const { section, first, last, abovePx, belowPx } = drawn;
  const { items, digits } = section.layout();
  const rows = items
    .slice(first, last + 1)
    .map((item, index) => (
      <Row
        key={first + index}
        state={state}
        section={section}
        position={section.start + first + index}
        item={item}
        colours={linesOf(item).reduce((count, line) => count + (state.colours.get(line)?.length ?? 0), 0)}
      />
    ));
  if (!section.file) return <section class="review-top">{rows}</section>;
  return (
    <section class="file" style={{ "--digits": digits }}>
      <FileHeading state={state} section={section} file={section.file} />
      <div
        class="file-rows"
        style={{
          paddingTop: first > 0 ? `calc(${abovePx}px - var(--heading) - var(--file-gap))` : 0,
          paddingBottom: `${belowPx}px`,
        }}
      >
        {rows}
      </div>
    </section>
  );
}

/** Colours the drawn lines a stretch at a time, after they have been painted plain. */
function useSyntaxColour(review: Review, sections: DrawnSection[], redraw: () => void): void {
  const isWorking = useRef(false);
  useEffect(() => {
    const { state } = review;
    for (const { section, first, last } of isWorking.current ? [] : sections) {
      const lines = section
        .layout()
        .items.slice(first, last + 1)
        .flatMap(linesOf);
      const plain = lines.filter((line) => !state.colours.has(line));
      if (plain.length === 0) continue;
      isWorking.current = true;
      void (async () => {
        for (const line of plain)
          if (!state.colours.has(line)) await colourFrom(state, section, line, highlightInWorker);
        isWorking.current = false;
        redraw();
      })();
      return;
    }
  });
}
