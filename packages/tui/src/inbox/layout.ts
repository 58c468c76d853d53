/** How the height is shared between the list, the preview and the warnings. */
import { describeWork, type InboxEntry, serverWarnings } from "@cueloop/view-model/internal";
import type { InboxState } from "./state.ts";

/** The preview needs room for its title and for enough lines to make out a dialog. */
const MIN_PREVIEW_ROWS = 6;
const MIN_LIST_ROWS = 4;
const MAX_LIST_SHARE = 0.6;
const MAX_WARNINGS = 2;

export function warningsOf({ servers = [], machineWarnings = [], problems }: InboxState): string[] {
  const all = [...new Set([...serverWarnings(servers), ...machineWarnings, ...problems])];
  const left = all.length - MAX_WARNINGS;
  return left > 1
    ? [
        ...all.slice(0, MAX_WARNINGS),
        `${left} more: see cueloop ${machineWarnings.length > 0 ? "machines" : "panes"} and cueloop config.`,
      ]
    : all;
}

/** One row of the list. An agent has a second row for its work, once something is known of that. */
export interface ListLine {
  /** The entry's place in `shown`. */
  index: number;
  entry: InboxEntry;
  part: "head" | "work";
}

function linesOf(shown: InboxEntry[]): ListLine[] {
  const lines: ListLine[] = [];
  shown.forEach((entry, index) => {
    lines.push({ index, entry, part: "head" });
    if (hasWorkRow(entry)) lines.push({ index, entry, part: "work" });
  });
  return lines;
}

function hasWorkRow({ work }: InboxEntry): boolean {
  if (!work) return false;
  const { changes, context } = describeWork(work, "brief");
  return work.task !== undefined || changes.length + context.length > 0;
}

/** `lines` are the rows of the list that are on the screen. `reserved` rows are kept free at the foot. */
export function layout({ size, shown, cursor, previewing }: InboxState, reserved = 0) {
  const all = linesOf(shown);
  const room = Math.max(1, size.rows - 2 - reserved);
  const splits =
    previewing && all.length > 0 && room >= Math.min(all.length, MIN_LIST_ROWS) + MIN_PREVIEW_ROWS;
  const most = Math.min(Math.max(MIN_LIST_ROWS, Math.floor(room * MAX_LIST_SHARE)), room - MIN_PREVIEW_ROWS);
  const listRows = splits ? Math.min(all.length, most) : room;
  const cursorRow = all.findIndex(({ index }) => index === cursor);
  const top = Math.max(0, Math.min(cursorRow - ((listRows - 1) >> 1), all.length - listRows));
  // The list does not begin with the second row of an agent, which would seem to belong to nobody.
  const first = all[top]?.part === "work" ? top + 1 : top;
  return {
    lines: all.slice(first, first + listRows),
    scrolls: all.length > listRows,
    listRows,
    previewRows: room - listRows,
  };
}
