/** The inbox's state, and the functions that bring the daemon's answers into it. */
import type { InboxItem, ServerStatus } from "@cueloop/protocol/internal";
import {
  arrangeInbox,
  filterEntries,
  inboxEntry,
  type InboxKeys,
  type InboxEntry,
  withDistinctNames,
} from "@cueloop/view-model/internal";
import type { Editor } from "@cueloop/view-model/internal/screen";
import type { ScreenState } from "../screen.ts";

export type Mode =
  | { type: "list" }
  | { type: "help" }
  | { type: "filter" }
  | { type: "rename"; agentId: string; subject: string; editor: Editor }
  /** The reply box remembers its agent, so the text goes there however the list moves meanwhile. */
  | { type: "reply"; to: InboxEntry; editor: Editor };

export interface InboxState extends ScreenState {
  keys: InboxKeys;
  /** The tmux servers, with the caller's first. The list is absent until the daemon has looked at them. */
  servers?: ServerStatus[];
  /** Every item, in no order. */
  entries: InboxEntry[];
  /** The entries that pass the filter, in the order of the list. */
  shown: InboxEntry[];
  cursor: number;
  filter: Editor;
  mode: Mode;
  /** Replies that were not sent, by the key of their agent's entry. */
  drafts: Record<string, string>;
  previewing: boolean;
  preview?: { key: string; screen: string };
  /** What is wrong with the settings. */
  problems: string[];
  /** Why other machines cannot be reached. */
  machineWarnings?: string[];
  nowMs: number;
  connected: boolean;
}

export const current = (state: InboxState): InboxEntry | undefined => state.shown[state.cursor];

/** Returns the agent that a key is for: the one at the cursor, or the one whose review is there. */
export function currentAgent({ shown, cursor }: InboxState): InboxEntry | undefined {
  const entry = shown.slice(0, cursor + 1).findLast(({ isUnderAgent }) => !isUnderAgent);
  return entry?.item.type === "thread" ? undefined : entry;
}

export function moveTo(state: InboxState, cursor: number): InboxState {
  return { ...state, cursor: Math.max(0, Math.min(cursor, state.shown.length - 1)) };
}

/** Replaces the items of one type. Each type is fetched by itself, so that Threads never wait for tmux. */
export function withItems(state: InboxState, type: InboxItem["type"], items: InboxItem[]): InboxState {
  const others = state.entries.filter(({ item }) => item.type !== type);
  return withFilter(
    { ...state, entries: withDistinctNames([...others, ...items.map(inboxEntry)]) },
    state.filter,
  );
}

export function withPanes(
  state: InboxState,
  { items, servers }: { items: InboxItem[]; servers: ServerStatus[] },
): InboxState {
  const next = withItems({ ...state, servers }, "pane", items);
  // When the first Panes arrive late and the person has not moved yet, the cursor goes to the new top row.
  return !state.servers && state.cursor === 0 ? moveTo(next, 0) : next;
}

/** The cursor stays on its item, so a key never lands on a row that slid under it. */
export function withFilter(state: InboxState, filter: Editor): InboxState {
  const shown = arrangeInbox(filterEntries(state.entries, filter.text));
  const key = current(state)?.key;
  const kept = shown.findIndex((entry) => entry.key === key);
  return moveTo({ ...state, filter, shown }, kept < 0 ? state.cursor : kept);
}
