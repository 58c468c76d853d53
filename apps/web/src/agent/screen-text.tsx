import { isOnlyFrame, narrowScreen } from "@cueloop/view-model/internal";
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A line that wraps goes on under its own text, past any bullet. */
const indentOf = (line: string) => /^ *(?:[^\p{L}\p{N}\s]\s+)?/u.exec(line)?.[0].length ?? 0;

/** An agent's screen, fitted to the width at hand. It starts scrolled to its end, and stays there as it changes. */
export function ScreenText({ text, label }: { text: string; label: string }) {
  const lines = useRef<HTMLPreElement>(null);
  const cell = useRef<HTMLSpanElement>(null);
  const columns = useSignal(80);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([size]) => {
      const cellWidth = cell.current?.getBoundingClientRect().width;
      if (size && cellWidth) columns.value = Math.floor(size.contentRect.width / cellWidth) - 1;
    });
    if (lines.current) observer.observe(lines.current);
    return () => observer.disconnect();
  }, []);

  return (
    <div class="screen-text" role="region" aria-label={label} tabIndex={0}>
      <pre ref={lines}>
        <span ref={cell} class="cell" />
        {narrowScreen(text, columns.value, (line) => line.length).map((line, index) => (
          <span
            key={index}
            class={isOnlyFrame(line) ? "line rule" : "line"}
            style={{ "--indent": `${Math.min(indentOf(line), columns.value >> 1)}ch` }}
          >
            {`${line}\n`}
          </span>
        ))}
      </pre>
    </div>
  );
}
