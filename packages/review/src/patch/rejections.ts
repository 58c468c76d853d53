/** The changes in a hunk, and the Rejections that name them. */
import type { Rejection } from "@cueloop/schema";
import type { Hunk, PatchFile } from "./patch.ts";

/** A run of added and removed lines. `start` and `end` are offsets into its hunk's `lines`. */
export interface HunkChange {
  start: number;
  end: number;
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
}

export function changesOf(hunk: Hunk): HunkChange[] {
  const changes: HunkChange[] = [];
  let { oldStart, newStart } = hunk;
  let open: HunkChange | undefined;
  for (const [index, [sign]] of hunk.lines.entries()) {
    if (sign === "+" || sign === "-") {
      if (!open)
        changes.push((open = { start: index, end: 0, oldStart, oldLines: 0, newStart, newLines: 0 }));
      open[sign === "+" ? "newLines" : "oldLines"]++;
    } else if (sign !== "\\") open = undefined;
    if (open) open.end = index + 1;
    if (sign !== "+" && sign !== "\\") oldStart++;
    if (sign !== "-" && sign !== "\\") newStart++;
  }
  return changes;
}

/**
 * Returns the Rejection, on the `patch` basis, for the change that holds a line. Give `oldLine` for a removed line and
 * `newLine` for an added one. A line of context has both, and names its whole hunk. A file with no hunks, such as a
 * binary, counts as hunk 0. Remove `changeIndex` from the result to reject the whole hunk.
 */
export function rejectionAt(
  { path, hunks }: PatchFile,
  { oldLine, newLine }: { oldLine?: number; newLine?: number } = {},
): Rejection | undefined {
  if (hunks.length === 0) return { path, hunkIndex: 0 };
  const holds = (span: Hunk | HunkChange) =>
    newLine === undefined
      ? oldLine !== undefined && span.oldStart <= oldLine && oldLine < span.oldStart + span.oldLines
      : span.newStart <= newLine && newLine < span.newStart + span.newLines;
  const hunkIndex = hunks.findIndex(holds);
  const hunk = hunks[hunkIndex];
  if (!hunk) return undefined;
  const changeIndex = changesOf(hunk).findIndex(holds);
  return changeIndex < 0 ? { path, hunkIndex } : { path, hunkIndex, changeIndex };
}

const inSameHunk = (a: Rejection, b: Rejection) => a.path === b.path && a.hunkIndex === b.hunkIndex;

/** A rejected hunk covers its changes. */
export function isRejected(rejections: readonly Rejection[], wanted: Rejection): boolean {
  return rejections.some(
    (each) => inSameHunk(each, wanted) && (each.changeIndex ?? wanted.changeIndex) === wanted.changeIndex,
  );
}

/**
 * Adds the Rejection, or removes it if it is there. Restoring one change of a rejected hunk leaves the others rejected.
 */
export function toggleRejection(
  rejections: readonly Rejection[],
  file: PatchFile,
  target: Rejection,
): Rejection[] {
  const { path, hunkIndex, changeIndex } = target;
  const others = rejections.filter((each) => !inSameHunk(each, target));
  const hunk = file.hunks[hunkIndex];
  if (!hunk || changeIndex === undefined)
    return isRejected(rejections, target) ? others : [...others, target];
  const changes = changesOf(hunk).map((_, index) => ({ path, hunkIndex, changeIndex: index }));
  const rejected = changes.filter(
    (each) => isRejected(rejections, each) !== (each.changeIndex === changeIndex),
  );
  return [...others, ...(rejected.length === changes.length ? [{ path, hunkIndex }] : rejected)];
}
