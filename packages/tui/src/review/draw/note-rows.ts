/** Draws the notes of checks and critics. Their bar is dotted, so that none is taken for a person's comment. */
import { formatLocation } from "@cueloop/review/internal";
import type { MachineNote } from "@cueloop/view-model/internal";
import type { ReviewState } from "@cueloop/view-model/internal/screen";
import { span } from "../../text/row.ts";
import { type DiscussionRow, labelled } from "./comment-rows.ts";

/** A note that is not `onItsLine` names its place. */
export function noteRows(
  { focusedId, mode }: ReviewState,
  notes: MachineNote[],
  { onItsLine, width }: { onItsLine: boolean; width: number },
): DiscussionRow[] {
  return notes.flatMap(({ id, label, tone, body, location }) => {
    const wanted = id === focusedId && mode.type !== "writing";
    const place = location?.line !== undefined && !onItsLine ? ` (${formatLocation(location)})` : "";
    return labelled(`${label}${place}:`, tone, body, width - 2).map((row) => ({
      row: [span(wanted ? "┋ " : "┊ ", tone), ...row],
      wanted,
    }));
  });
}
