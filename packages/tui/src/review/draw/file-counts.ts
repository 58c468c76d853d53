/** How much of a file has changed, and whether it was added, deleted or moved. */
import { changedLineCounts, type ReviewFile, type Scope } from "@cueloop/view-model/internal";
import { type Row, span } from "../../text/row.ts";

const STATUS_MARKS = {
  added: [span(" A", "added")],
  deleted: [span(" D", "removed")],
  renamed: [span(" R", "warning")],
  copied: [span(" C", "warning")],
  modified: [],
};

export const lineCounts = (added: number, removed: number): Row => [
  span(added > 0 ? ` +${added}` : "", "added"),
  span(removed > 0 ? ` −${removed}` : "", "removed"),
];

export const sharedMark = (isShared: boolean): Row => (isShared ? [span(" shared", "warning")] : []);

export function fileCounts(file: ReviewFile, scope: Scope): Row {
  const { added, removed } = changedLineCounts(file, scope);
  return [...STATUS_MARKS[file.patch?.().status ?? "modified"], ...lineCounts(added, removed)];
}
