import { isOnlyFrame, narrowScreen } from "@cueloop/view-model/internal";
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { readColours } from "./screen-colours.ts";

/** A line that wraps goes on under its own text, past any bullet. */
const indentOf = (line: string) => /^ *(?:[^\p{L}\p{N}\s]\s+)?/u.exec(line)?.[0].length ?? 0;

/** Sets each run of characters that have the same classes as one element. */
function styled(line: string, classes: (string | undefined)[]) {
  const starts = classes.flatMap((name, at) => (at === 0 || name !== classes[at - 1] ? at : []));
  return starts.map((start, index) => (
    <span key={start} class={classes[start]}>
      {line.slice(start, starts[index + 1])}
    </span>
  ));
}

/** An agent's screen, fitted to the width at hand. It starts scrolled to its end, and stays there as it changes. */
export function ScreenText({ screen, label }: { screen: string; label: string }) {
  const { text, classes } = useMemo(() => readColours(screen), [screen]);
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
        {narrowScreen(text, columns.value, (line) => line.length).map(({ text: line, offsets }, index) => (
          <span
            key={index}
            class={isOnlyFrame(line) ? "line rule" : "line"}
            style={{ "--indent": `${Math.min(indentOf(line), columns.value >> 1)}ch` }}
          >
            {styled(
              line,
              offsets.map((offset) => classes[offset]),
            )}
            {"\n"}
          </span>
        ))}
      </pre>
    </div>
  );
}
