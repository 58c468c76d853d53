/** Decides what cutting does at a place in a document: it cuts a block or some lines, or puts back what was cut. */
import { blockIndexAt } from "@cueloop/review";
import type { Line, ReviewContent } from "../content/content.ts";

export type Cut =
  /** `blockIndex` is for `session.cutBlock`, so a screen cuts exactly what `cueloop session cut` does. */
  | { type: "cut-block"; blockIndex: number }
  /** `text` is the whole new working copy. */
  | { type: "cut-lines" | "restore"; text: string };

const isBlank = (line: Line | undefined) => line?.text.trim() === "";

/**
 * A selection stands for its own lines, and a single line for its block. If the first line is already cut or edited,
 * the submitted text is restored. Returns undefined for lines that only an earlier round has.
 */
export function cutAt(
  { files, blocksOf }: ReviewContent,
  chosen: Line[],
  isSelection: boolean,
): Cut | undefined {
  const lines = files[0]?.body().lines.filter(({ kind }) => kind !== "removed") ?? [];
  const own = chosen.filter(({ kind }) => kind !== "removed");
  const [first] = own;
  if (!first) return undefined;

  if (first.edit) {
    const restored = new Set(isSelection ? own : linesToRestore(lines, first, blocksOf));
    const kept = lines.filter((line) => line.edit !== (restored.has(line) ? "inserted" : "cut"));
    return { type: "restore", text: textOf(kept) };
  }

  const working = lines.filter(({ edit }) => edit !== "cut");
  const blocks = isSelection || isTableRow(first) ? undefined : blocksOf?.(working);
  const blockIndex = blocks && blockIndexAt(blocks, working.indexOf(first) + 1);
  if (blockIndex !== undefined) return { type: "cut-block", blockIndex };
  const cut = new Set(own);
  return { type: "cut-lines", text: textOf(working.filter((line) => !cut.has(line))) };
}

/** A table is one block, which is cut from its header. A row of its body is cut alone. */
const isTableRow = ({ markdown }: Line) => markdown?.form.type === "cells" && (markdown.form.row ?? 0) > 0;

function textOf(lines: Line[]): string {
  return lines
    .map(({ raw = "" }, index) => (raw.endsWith("\n") || index === lines.length - 1 ? raw : `${raw}\n`))
    .join("");
}

/** Returns the whole edit that `line` is part of or, where blocks were only cut, its own block. */
function linesToRestore(lines: Line[], line: Line, blocksOf: ReviewContent["blocksOf"]): Line[] {
  let start = lines.indexOf(line);
  let end = start + 1;
  while (lines[start - 1]?.edit) start--;
  while (lines[end]?.edit) end++;
  const run = lines.slice(start, end);
  if (isBlank(line) || run.some(({ edit }) => edit === "inserted")) return run;

  const submitted = lines.filter(({ edit }) => edit !== "inserted");
  const blocks = (!isTableRow(line) && blocksOf?.(submitted)) || [];
  const block = blocks[blockIndexAt(blocks, line.at) ?? -1];
  // From here on, `start` and `end` are indexes into the submitted lines.
  start = (block?.firstLine ?? line.at) - 1;
  end = block?.lastNestedLine ?? block?.lastLine ?? line.at;
  // The blank lines that were cut with the block come back too, so that it stands apart from its neighbours again.
  const isCutBlank = (index: number) => isBlank(submitted[index]) && submitted[index]?.edit === "cut";
  const hasBlankBelow = isCutBlank(end);
  const above = submitted.slice(0, start).findLast(({ edit }) => edit !== "cut");
  while (isCutBlank(end)) end++;
  if (!hasBlankBelow || (above && !isBlank(above))) while (isCutBlank(start - 1)) start--;
  return submitted.slice(start, end);
}
