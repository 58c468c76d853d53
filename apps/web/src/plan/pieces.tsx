import { printable } from "@cueloop/schema";
import { type Mark, markedPieces, type Run } from "./text-runs.ts";

/** Draws text in pieces that each say where they are in the source, which is what `selectedRange` reads. */
export function pieces(runs: readonly Run[], marks: readonly Mark[]) {
  return runs
    .flatMap((run) => markedPieces(run, marks))
    .map(({ text, from, to, className }) => (
      <span class={className || undefined} data-from={from} data-to={to}>
        {printable(text)}
      </span>
    ));
}
