/** How the height is shared between the list, the preview and the warnings. */
import type { InboxState } from "./state.ts";

/** The preview needs room for its title and for enough lines to make out a dialog. */
const MIN_PREVIEW_ROWS = 6;
const MIN_LIST_ROWS = 4;
const MAX_WARNINGS = 2;

/** A server that is not running is no fault: many people use no tmux. */
export function warningsOf({ servers = [], problems }: InboxState): string[] {
  const all = [
    ...new Set([...servers.flatMap(({ running, warnings }) => (running ? warnings : [])), ...problems]),
  ];
  const left = all.length - MAX_WARNINGS;
  return left > 1
    ? [...all.slice(0, MAX_WARNINGS), `${left} more: see cueloop panes and cueloop config.`]
    : all;
}

/** `first` is the index of the top row of the list. `reserved` rows are kept free at the foot. */
export function layout({ size, shown, cursor, previewing }: InboxState, reserved = 0) {
  const room = Math.max(1, size.rows - 2 - reserved);
  const splits =
    previewing && shown.length > 0 && room >= Math.min(shown.length, MIN_LIST_ROWS) + MIN_PREVIEW_ROWS;
  const most = Math.min(Math.max(MIN_LIST_ROWS, room >> 1), room - MIN_PREVIEW_ROWS);
  const listRows = splits ? Math.min(shown.length, most) : room;
  const first = Math.max(0, Math.min(cursor - (listRows >> 1), shown.length - listRows));
  return { first, listRows, previewRows: room - listRows };
}
