import { type Keymap, rebind } from "../screen/keymap.ts";

const KEYS = {
  down: { keys: ["j", "down"], help: "next" },
  up: { keys: ["k", "up"], help: "previous" },
  page_down: { keys: ["pageDown", "ctrl+d"], help: "a page down" },
  page_up: { keys: ["pageUp", "ctrl+u"], help: "a page up" },
  top: { keys: ["g", "home"], help: "first" },
  bottom: { keys: ["G", "end"], help: "last" },
  open: { keys: ["enter"], help: "jump to it, or open it" },
  answer: { keys: ["A"], help: "answer the agent's dialog" },
  reply: { keys: ["r"], help: "reply to the agent" },
  review: { keys: ["d"], help: "review the agent's changes" },
  undo_turn: { keys: ["U"], help: "undo its last turn" },
  redo_turn: { keys: ["ctrl+r"], help: "redo that turn" },
  agent: { keys: ["a"], help: "where the feedback goes" },
  checks: { keys: ["K"], help: "a review's checks" },
  seen: { keys: ["m"], help: "mark as seen" },
  rename: { keys: ["R"], help: "name the agent" },
  dismiss: { keys: ["x"], help: "dismiss it, or bring it back" },
  filter: { keys: ["/"], help: "filter" },
  preview: { keys: ["p"], help: "show or hide the preview" },
  help: { keys: ["?"], help: "these keys" },
  quit: { keys: ["q", "escape"], help: "leave" },
} satisfies Keymap<string>;

export type InboxKeys = Keymap<keyof typeof KEYS>;

export const inboxKeys = (chosen: Record<string, string[]>) => rebind(KEYS, chosen, "keys.inbox");
