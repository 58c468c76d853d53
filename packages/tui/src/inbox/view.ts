/** The inbox as rows. */
import { agentCounts, agentTitle, type InboxKeys, whyNoReply } from "@cueloop/view-model/internal";
import { helpRows } from "../keymap.ts";
import { editorRows } from "../text/editor.ts";
import { border, boxed, card, footer, noticeRows, overlay } from "../text/frame.ts";
import { type Row, span, wrapText } from "../text/row.ts";
import { layout, warningsOf } from "./layout.ts";
import { listRows } from "./list-rows.ts";
import { previewRows } from "./preview.ts";
import { current, currentAgent, type InboxState } from "./state.ts";

const EMPTY = [
  "Nothing to review, and no agents running.",
  "Start an agent in any terminal and it appears here.",
  "To review your own changes, leave and run cueloop diff in a repository.",
  "To let agents ask for reviews, run cueloop setup once.",
].join("\n\n");
const MAX_REPLY_ROWS = 5;
const MAX_ROWS_PER_WARNING = 2;

export const layoutOf = (state: InboxState) => layout(state, footRows(state).length);

export function view(state: InboxState): Row[] {
  const { size, mode, shown } = state;
  const foot = footRows(state);
  const { lines, scrolls, listRows: height, previewRows: previewHeight } = layout(state, foot.length);
  const rows = shown.length > 0 ? listRows(state, lines) : emptyRows(state);
  const entry = current(state);
  const position = scrolls ? [span(` ${state.cursor + 1}/${shown.length}`, "faint")] : [];
  const screen = [
    border("┌┐", [span("Inbox", "strong"), ...position], countsRow(state), size.cols),
    ...Array.from({ length: height }, (_, index) => boxed(rows[index] ?? [], size.cols)),
    ...(entry && previewHeight > 0 ? previewRows(state, entry, previewHeight) : []),
    ...foot.slice(0, Math.max(0, size.rows - 2 - height - previewHeight)),
    footer(hints(state), status(state), size.cols),
  ];
  const cover = [
    ...(mode.type === "help" ? card("Keys", helpRows(state.keys, size.cols - 3), size.cols) : []),
    ...(mode.type === "reply" || mode.type === "rename" ? [] : noticeRows(state.notice, size.cols)),
  ];
  return cover.length > 0 ? overlay(screen, cover, size) : screen;
}

function emptyRows({ servers, filter, size, entries }: InboxState): Row[] {
  const text = filter.text
    ? "Nothing matches. Esc clears the filter."
    : entries.length > 0
      ? 'Every row is dismissed. To see them, filter by "dismissed".'
      : servers
        ? EMPTY
        : "Looking for agents…";
  return wrapText(text, size.cols - 4).map((part) => [span(` ${part}`, "faint")]);
}

/** Returns the box for a reply or a name, or the warnings and the filter. They stand between the preview and the last line. */
function footRows(state: InboxState): Row[] {
  const {
    mode,
    filter,
    size: { cols },
  } = state;
  if (mode.type === "reply") {
    const obstacle = state.notice
      ? undefined
      : whyNoReply(state.entries.find(({ key }) => key === mode.to.key));
    return [
      ...card(`Reply to ${agentTitle(mode.to)}`, editorRows(mode.editor, cols - 4, MAX_REPLY_ROWS), cols),
      ...noticeRows(obstacle ? { text: obstacle, style: "warning" } : state.notice, cols),
    ];
  }
  if (mode.type === "rename")
    return [
      ...card(`A name for ${mode.subject}`, editorRows(mode.editor, cols - 4, 1), cols),
      ...noticeRows(state.notice, cols),
    ];
  const warnings = warningsOf(state).flatMap((text) =>
    noticeRows({ text, style: "warning" }, cols).slice(0, MAX_ROWS_PER_WARNING),
  );
  const typed = mode.type === "filter" ? (editorRows(filter, cols - 6, 1)[0] ?? []) : [span(filter.text)];
  const filtering = mode.type === "filter" || filter.text !== "";
  return [...warnings, ...(filtering ? [boxed([span(" / ", "accent"), ...typed], cols)] : [])];
}

function countsRow({ entries }: InboxState): Row {
  return agentCounts(entries).flatMap(({ text, tone }, index) => [
    ...(index > 0 ? [span(" · ", "faint")] : []),
    span(text, tone),
  ]);
}

function status({ connected, servers = [], entries }: InboxState): Row {
  if (!connected) return [span("daemon lost, reconnecting", "error")];
  if (servers.some(({ stale }) => stale)) return [span("stale", "error")];
  const hasThreads = entries.some(({ item }) => item.type === "thread");
  const pending = entries.filter(
    ({ item, isDismissed }) => item.type === "thread" && item.thread.status === "pending" && !isDismissed,
  ).length;
  const dismissed = entries.filter(({ isDismissed }) => isDismissed).length;
  const counts = [dismissed > 0 && `${dismissed} dismissed`, hasThreads && `${pending} to review`].filter(
    Boolean,
  );
  return counts.length > 0 ? [span(counts.join(" · "))] : [];
}

function hints(state: InboxState): string[] {
  if (state.mode.type === "reply") return ["Enter send", "Ctrl-J new line", "Esc keep draft"];
  if (state.mode.type === "rename") return ["Enter name it", "Esc cancel"];
  if (state.mode.type === "filter") return ["Enter keep", "Esc clear"];
  const hint = (action: keyof InboxKeys, words: string) =>
    state.keys[action].keys.slice(0, 1).map((key) => `${key === "enter" ? "Enter" : key} ${words}`);
  const entry = current(state);
  const hasChecks = entry?.item.type === "thread" && entry.item.thread.checks !== undefined;
  const own = {
    pane: [hint("open", "jump"), hint("reply", "reply"), hint("review", "diff"), hint("undo_turn", "undo")],
    thread: [hint("open", "open"), hasChecks ? hint("checks", "checks") : [], hint("agent", "agent")],
    conversation: [hint("open", "attach (Ctrl-] returns)"), hint("reply", "reply"), hint("review", "diff")],
    agent: [hint("review", "diff"), hint("undo_turn", "undo")],
  };
  const isAgent = entry !== undefined && entry.item.type !== "thread";
  const isBlocked = entry?.urgency === "blocked";
  // The last hints before the help are the first to go when the screen is narrow.
  return [
    currentAgent(state)?.urgency === "blocked" ? hint("answer", "answer") : [],
    ...(entry ? own[entry.item.type] : []),
    hint("filter", "filter"),
    hint("quit", "quit"),
    isAgent ? hint("rename", "name") : [],
    entry && !isBlocked ? hint("dismiss", entry.isDismissed ? "bring back" : "dismiss") : [],
    hint("help", "help"),
  ].flat();
}
