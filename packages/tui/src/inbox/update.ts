/** What each key does to the inbox. */
import type { WatchedPane } from "@cueloop/protocol";
import type { InboxItem } from "@cueloop/protocol/internal";
import { agentAddress, agentTitle, type InboxEntry } from "@cueloop/view-model/internal";
import { editorWith, type WriteRequest } from "@cueloop/view-model/internal/screen";
import { actionFor } from "../keymap.ts";
import type { Step } from "../screen.ts";
import { type Input, keyOf } from "../terminal/input.ts";
import { edit, editLine } from "../text/editor.ts";
import { inRename, type RowEffect, startRenaming, toggleDismissed } from "./row-keys.ts";
import { current, currentAgent, type InboxState, type Mode, moveTo, withFilter } from "./state.ts";
import { layoutOf } from "./view.ts";

export type InboxEffect =
  | { type: "open"; item: InboxItem }
  | { type: "review"; item: InboxItem }
  | { type: "write"; request: WriteRequest; subject: string }
  | { type: "answer"; item: InboxItem; address: { agent: string; tmuxSocket?: string }; subject: string }
  | { type: "mark-seen"; pane: WatchedPane }
  | { type: "send"; to: InboxEntry; text: string }
  | { type: "show-delivery"; threadId: string }
  | { type: "show-checks"; threadId: string }
  | RowEffect
  | { type: "quit" };

type InboxStep = Step<InboxState, InboxEffect>;

const LIST: Mode = { type: "list" };

export function update(state: InboxState, input: Input): InboxStep {
  switch (state.mode.type) {
    case "help":
      return { state: input.type === "paste" ? state : { ...state, mode: LIST } };
    case "filter":
      return { state: inFilter(state, input) };
    case "reply":
      return inReply(state, state.mode, input);
    case "rename":
      return inRename(state, state.mode, input);
    case "list":
      return inList(state, input);
  }
}

function inFilter(state: InboxState, input: Input): InboxState {
  const key = keyOf(input);
  if (key === "enter") return { ...state, mode: LIST };
  if (key === "escape") return withFilter({ ...state, mode: LIST }, editorWith(""));
  if (key === "down" || key === "up") return moveTo(state, state.cursor + (key === "down" ? 1 : -1));
  const next = withFilter(state, editLine(state.filter, input));
  return next.filter.text === state.filter.text ? next : moveTo(next, 0);
}

function inReply(state: InboxState, mode: Mode & { type: "reply" }, input: Input): InboxStep {
  const { to, editor } = mode;
  const key = keyOf(input);
  if (key !== "enter" && key !== "escape")
    return { state: { ...state, mode: { ...mode, editor: edit(editor, input) } } };
  const kept = { ...state, drafts: { ...state.drafts, [to.key]: editor.text } };
  if (key === "escape" || editor.text.trim() === "") return { state: { ...kept, mode: LIST } };
  return {
    state: { ...kept, notice: { text: "Sending…", style: "faint" } },
    effect: { type: "send", to, text: editor.text },
  };
}

function inList(state: InboxState, input: Input): InboxStep {
  const { lines } = layoutOf(state);
  const page = lines.filter(({ part }) => part === "head").length;
  const item = current(state)?.item;
  const open: InboxStep = { state, effect: item && { type: "open", item } };
  if (input.type === "wheel") return { state: moveTo(state, state.cursor + Math.sign(input.rows)) };
  if (input.type === "click") {
    const index = lines[input.row - 1]?.index;
    if (index === undefined) return { state };
    return index === state.cursor ? open : { state: moveTo(state, index) };
  }
  if (keyOf(input) === "escape" && state.filter.text) return { state: withFilter(state, editorWith("")) };

  const action = actionFor(state.keys, input);
  switch (action) {
    case "down":
    case "up":
      return { state: moveTo(state, state.cursor + (action === "down" ? 1 : -1)) };
    case "page_down":
    case "page_up":
      return { state: moveTo(state, state.cursor + (action === "page_down" ? page : -page)) };
    case "top":
    case "bottom":
      return { state: moveTo(state, action === "top" ? 0 : Infinity) };
    case "open":
      return open;
    case "review":
      if (!item || item.type === "thread") return open;
      return {
        state: { ...state, notice: { text: "Reading the changes…", style: "faint" } },
        effect: { type: "review", item },
      };
    case "answer":
    case "undo_turn":
    case "redo_turn": {
      const entry = currentAgent(state);
      const address = entry && agentAddress(entry.item);
      if (!address) return withWarning(state, "That key is for an agent.");
      const subject = agentTitle(entry);
      if (action === "answer")
        return { state, effect: { type: "answer", item: entry.item, address, subject } };
      const request = { kind: action === "undo_turn" ? "undo" : "redo", ...address } as const;
      return { state, effect: { type: "write", request, subject } };
    }
    case "reply": {
      const to = currentAgent(state);
      if (!to) return withWarning(state, "That key is for an agent.");
      // The box opens whatever the agent's state: otherwise the words typed next would run as keys, and Enter would jump.
      return {
        state: { ...state, mode: { type: "reply", to, editor: editorWith(state.drafts[to.key] ?? "") } },
      };
    }
    case "seen": {
      const agent = currentAgent(state)?.item;
      if (agent?.type !== "pane") return withWarning(state, "That key is for an agent in tmux.");
      return { state, effect: { type: "mark-seen", pane: agent.pane } };
    }
    case "rename":
      return startRenaming(state);
    case "dismiss":
      return toggleDismissed(state);
    case "agent":
    case "checks":
      if (item?.type !== "thread") return withWarning(state, "That key is for a review.");
      return {
        state,
        effect: { type: action === "agent" ? "show-delivery" : "show-checks", threadId: item.thread.id },
      };
    case "filter":
    case "help":
      return { state: { ...state, mode: { type: action } } };
    case "preview":
      return { state: { ...state, previewing: !state.previewing } };
    case "quit":
      return { state, effect: { type: "quit" } };
    case undefined:
      return { state };
  }
}

const withWarning = (state: InboxState, text: string): InboxStep => ({
  state: { ...state, notice: { text, style: "warning" } },
});
