/** A Mermaid diagram. It is shown as an image, in which nothing can run or load. */
import { signal, useSignal } from "@preact/signals";
import { Code, Maximize2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Notice } from "../ui/notice.tsx";
import { drawDiagram } from "./draw-diagram.ts";
import type { DiagramResult } from "./mermaid-worker.ts";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(darkScheme.matches);
darkScheme.addEventListener("change", () => (isDark.value = darkScheme.matches));

/** `children` are the diagram's source, as a block of code. */
export function Diagram({ source, children }: { source: string; children: ComponentChildren }) {
  const figure = useRef<HTMLElement>(null);
  const result = useSignal<DiagramResult>();
  const showsSource = useSignal(false);
  const isFullSize = useSignal(false);

  useEffect(() => {
    let isWanted = true;
    const availableWidth = figure.current?.clientWidth || innerWidth;
    void drawDiagram({ source, isDark: isDark.value, availableWidth }).then((drawn) => {
      if (isWanted) result.value = drawn;
    });
    return () => void (isWanted = false);
  }, [source, isDark.value]);

  const drawn = result.value;
  if (drawn && "error" in drawn) {
    return (
      <figure ref={figure}>
        <Notice tone="warning">
          This diagram cannot be drawn.
          <span class="diagram-error">{drawn.error}</span>
        </Notice>
        {children}
      </figure>
    );
  }
  return (
    <figure ref={figure} class="diagram">
      <div
        class={`diagram-picture ${isFullSize.value ? "full-size" : ""}`}
        tabIndex={isFullSize.value ? 0 : undefined}
      >
        {drawn ? (
          <img
            alt="Diagram"
            src={`data:image/svg+xml,${encodeURIComponent(drawn.svg.toWellFormed())}`}
            width={drawn.width}
            height={drawn.height}
            onError={() => (result.value = { error: "The browser cannot show what Mermaid drew." })}
          />
        ) : (
          <span class="tone-faint">Drawing the diagram…</span>
        )}
      </div>
      <figcaption>
        {drawn && drawn.width > (figure.current?.clientWidth ?? 0) && (
          <button
            class="button quiet"
            aria-pressed={isFullSize.value}
            onClick={() => (isFullSize.value = !isFullSize.value)}
          >
            <Maximize2 /> Full size
          </button>
        )}
        <button
          class="button quiet"
          aria-pressed={showsSource.value}
          onClick={() => (showsSource.value = !showsSource.value)}
        >
          <Code /> Its source
        </button>
      </figcaption>
      {showsSource.value && children}
    </figure>
  );
}
