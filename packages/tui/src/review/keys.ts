import type { Keymap } from "../keymap.ts";

export const reviewKeys = {
  down: { keys: ["j", "down"], help: "next line" },
  up: { keys: ["k", "up"], help: "previous line" },
  pageDown: { keys: ["ctrl+d", "pageDown", "ctrl+f"], help: "page down" },
  pageUp: { keys: ["ctrl+u", "pageUp", "ctrl+b"], help: "page up" },
  top: { keys: ["g", "home"], help: "start" },
  bottom: { keys: ["G", "end"], help: "end" },
  nextHunk: { keys: ["]"], help: "next hunk or heading" },
  previousHunk: { keys: ["["], help: "previous hunk or heading" },
  nextFile: { keys: ["."], help: "next file" },
  previousFile: { keys: [","], help: "previous file" },
  nextComment: { keys: ["}"], help: "next comment" },
  previousComment: { keys: ["{"], help: "previous comment" },
  search: { keys: ["/"], help: "search" },
  nextMatch: { keys: ["n"], help: "next match" },
  previousMatch: { keys: ["N"], help: "previous match" },
  select: { keys: ["v"], help: "select lines" },
  cancel: { keys: ["escape"], help: "clear selection, search" },
  comment: { keys: ["c"], help: "comment" },
  commentOnFile: { keys: ["C"], help: "comment on the file" },
  edit: { keys: ["e"], help: "edit the comment" },
  reply: { keys: ["r"], help: "reply to the comment" },
  remove: { keys: ["d"], help: "delete the comment" },
  undo: { keys: ["u"], help: "undo the delete" },
  send: { keys: ["s"], help: "send a verdict" },
  help: { keys: ["?"], help: "these keys" },
  quit: { keys: ["q"], help: "leave; nothing is lost" },
} satisfies Keymap<string>;

export type ReviewAction = keyof typeof reviewKeys;
