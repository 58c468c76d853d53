import type { ThreadDiscussion } from "@cueloop/schema";
import { boxed } from "../../text/frame.ts";
import { type Row, type Size, span, wrapText } from "../../text/row.ts";

/** Draws the warning that a diff cannot be brought up to date. It takes at most a quarter of the screen. */
export function staleRows({ stale }: ThreadDiscussion, { cols, rows }: Size): Row[] {
  if (!stale) return [];
  const words = ["Out of date.", stale.detail, stale.hint, "cueloop keeps trying, and holds approval back."];
  return wrapText(words.filter(Boolean).join(" ").replace(/\s+/g, " "), cols - 4)
    .slice(0, Math.ceil(rows / 4))
    .map((line) => boxed([span(` ${line}`, "error")], cols));
}
