/** Decides what rejecting does at a place in a diff: it rejects a hunk or a change, or takes that back. */
import { isRejected, type PatchFile, rejectionAt, toggleRejection } from "@cueloop/review";
import type { Rejection } from "@cueloop/schema";
import type { Line } from "../content/content.ts";

export interface RejectionChange {
  /** The whole new list, for `session.curate`. */
  rejections: Rejection[];
  extent: "hunk" | "change";
  restores: boolean;
}

/** `lines` are the selected lines of `patch`. Returns undefined when none of them is in a hunk, or in a change. */
export function rejectAt(
  patch: PatchFile,
  curation: Rejection[],
  lines: Line[],
  wanted: "hunk" | "change",
): RejectionChange | undefined {
  // A file with no hunks, such as a binary, is rejected whole.
  const byChange = patch.hunks.length > 0 && wanted === "change";
  const targets = (patch.hunks.length === 0 ? [undefined] : lines)
    .filter((line) => !byChange || line?.kind !== "context")
    .flatMap((line) => rejectionAt(patch, line) ?? []);
  const [first] = targets;
  if (!first) return undefined;

  const restores = isRejected(curation, first);
  // A change that was rejected by itself is taken back by itself, whichever extent was asked for.
  const isSingleChange =
    byChange || (restores && !isRejected(curation, { ...first, changeIndex: undefined }));
  let rejections = curation;
  for (const { path, hunkIndex, changeIndex } of targets) {
    const target = isSingleChange ? { path, hunkIndex, changeIndex } : { path, hunkIndex };
    if (isRejected(rejections, target) === restores) rejections = toggleRejection(rejections, patch, target);
  }
  return { rejections, extent: isSingleChange ? "change" : "hunk", restores };
}
