/** The inbox as a value, and how what the daemon says changes it. */
import type { ServerPanes, WatchedPane } from "@cueloop/protocol";
import type { Conversation, ThreadSummary } from "@cueloop/schema";
import { byUrgency, filterEntries, type InboxEntry, inboxEntry } from "@cueloop/view-model/internal";
import type { ScreenState } from "../screen.ts";
import type { Editor } from "../text/editor.ts";
import type { InboxKeys } from "./keys.ts";

export type Mode =
  | { type: "list" }
  | { type: "help" }
  | { type: "filter" }
  /** It holds its Pane, so the text goes there however the list moves meanwhile. */
  | { type: "reply"; pane: WatchedPane; editor: Editor };

export interface InboxState extends ScreenState {
  keys: InboxKeys;
  /** The caller's tmux server first. Absent until the daemon has looked. */
  servers?: ServerPanes[];
  threads: ThreadSummary[];
  /** Those of `cueloop run`. Only one that waits on a dialog is listed. */
  conversations?: Conversation[];
  /** Every item in order, and those that the filter lets through. */
  entries: InboxEntry[];
  shown: InboxEntry[];
  cursor: number;
  filter: Editor;
  mode: Mode;
  /** Replies that were not sent, by the key of their Pane. */
  drafts: Record<string, string>;
  previewing: boolean;
  preview?: { key: string; screen: string };
  /** What is wrong with the settings. */
  problems: string[];
  nowMs: number;
  connected: boolean;
}

export const current = (state: InboxState): InboxEntry | undefined => state.shown[state.cursor];

export function moveTo(state: InboxState, cursor: number): InboxState {
  return { ...state, cursor: Math.max(0, Math.min(cursor, state.shown.length - 1)) };
}

export function withItems(
  state: InboxState,
  news: Partial<Pick<InboxState, "servers" | "threads" | "conversations">>,
): InboxState {
  const { servers = [], threads, conversations = [] } = { ...state, ...news };
  const entries = [
    ...servers.flatMap(({ panes }) => panes.map((pane) => inboxEntry({ type: "pane", pane }))),
    ...threads.map((thread) => inboxEntry({ type: "thread", thread })),
    ...conversations
      .filter((conversation) => conversation.state === "waiting")
      .map((conversation) => inboxEntry({ type: "conversation", conversation })),
  ].sort(byUrgency);
  const next = withFilter({ ...state, ...news, entries }, state.filter);
  // Panes that arrive late belong under a cursor that has not moved yet.
  return news.servers && !state.servers && state.cursor === 0 ? moveTo(next, 0) : next;
}

/** The cursor stays on its item, so a key never lands on a row that slid under it. */
export function withFilter(state: InboxState, filter: Editor): InboxState {
  const shown = filterEntries(state.entries, filter.text);
  const key = current(state)?.key;
  const kept = shown.findIndex((entry) => entry.key === key);
  return moveTo({ ...state, filter, shown }, kept < 0 ? state.cursor : kept);
}
