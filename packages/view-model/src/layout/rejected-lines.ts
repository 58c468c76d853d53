/** Finds the lines that the reviewer has rejected or cut. */
import { isRejected, rejectionAt } from "@cueloop/review";
import type { Rejection } from "@cueloop/schema";
import type { Line, ReviewFile } from "../content/content.ts";
import type { LineRange } from "./items.ts";

/** Returns the line ranges of the hunks in which the reviewer has rejected something. */
export function rejectedRanges(file: ReviewFile, curation: readonly Rejection[]): LineRange[] {
  return curation.flatMap((rejection): LineRange[] => {
    const hunk = rejection.path === file.path ? file.patch?.().hunks[rejection.hunkIndex] : undefined;
    return hunk ? [[hunk.newStart, hunk.newStart + hunk.newLines - 1]] : [];
  });
}

/** Whether the reviewer has cut this line, or rejected the change that it is part of. */
export function isStruckOut(
  file: ReviewFile | undefined,
  line: Line | undefined,
  curation: readonly Rejection[],
): boolean {
  if (line?.edit) return line.edit === "cut";
  // Between rounds, a rejected line that is still there is a context line.
  if (!file?.patch || !curation.some(({ path }) => path === file.path)) return false;
  const numbers = line?.kind === "removed" ? { oldLine: line.baseLine } : { newLine: line?.newLine };
  const change = rejectionAt(file.patch(), numbers);
  return change !== undefined && (!line || change.changeIndex !== undefined) && isRejected(curation, change);
}
