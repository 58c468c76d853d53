import type { ThreadDiscussion } from "@cueloop/schema";
import { staleWarning } from "@cueloop/view-model/internal/screen";
import { boxed } from "../../text/frame.ts";
import { type Row, type Size, span, wrapText } from "../../text/row.ts";

/** Draws the warning that a diff cannot be brought up to date. It takes at most a quarter of the screen. */
export function staleRows(thread: ThreadDiscussion, { cols, rows }: Size): Row[] {
  const warning = staleWarning(thread);
  if (!warning) return [];
  return wrapText(warning, cols - 4)
    .slice(0, Math.ceil(rows / 4))
    .map((line) => boxed([span(` ${line}`, "error")], cols));
}
