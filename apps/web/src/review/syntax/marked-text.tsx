import { printable } from "@cueloop/schema";
import type { MarkedText as Marked } from "@cueloop/view-model/internal";
import "./syntax.css";

/** Draws a text with a class `mark-STYLE` for each mark. Control codes are shown as pictures, as in the terminal. */
export function MarkedText({ text, marks }: Marked<string>) {
  const cuts = [...new Set([0, text.length, ...marks.flatMap(([start, end]) => [start, end])])].sort(
    (a, b) => a - b,
  );
  return (
    <>
      {cuts.slice(1).map((end, index) => {
        const start = cuts[index] ?? 0;
        const classes = marks.flatMap(([from, to, style]) =>
          from <= start && end <= to ? `mark-${style}` : [],
        );
        const part = printable(text.slice(start, end));
        return classes.length > 0 ? <span class={classes.join(" ")}>{part}</span> : part;
      })}
    </>
  );
}
