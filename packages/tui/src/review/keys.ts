import type { ReviewAction } from "@cueloop/config/settings";
import type { Keymap } from "../keymap.ts";

export type { ReviewAction };
export type ReviewKeys = Keymap<ReviewAction>;

/** Hands the open text box to the person's editor. It cannot be rebound. */
export const EDITOR_KEY = "ctrl+g";

/** The help card lists the keys in this order. */
export const reviewKeys: ReviewKeys = {
  down: { keys: ["j", "down"], help: "next line" },
  up: { keys: ["k", "up"], help: "previous line" },
  comment: { keys: ["c"], help: "comment" },
  span: { keys: ["v"], help: "select lines" },
  submit: { keys: ["s"], help: "send a verdict" },
  quit: { keys: ["q"], help: "leave; nothing is lost" },
  page_down: { keys: ["ctrl+d", "pageDown", "ctrl+f"], help: "page down" },
  page_up: { keys: ["ctrl+u", "pageUp", "ctrl+b"], help: "page up" },
  top: { keys: ["g", "home"], help: "start" },
  bottom: { keys: ["G", "end"], help: "end" },
  next_hunk: { keys: ["]"], help: "next hunk or heading" },
  prev_hunk: { keys: ["["], help: "previous hunk or heading" },
  next_file: { keys: ["."], help: "next file" },
  prev_file: { keys: [","], help: "previous file" },
  next_annotation: { keys: ["}"], help: "next comment" },
  prev_annotation: { keys: ["{"], help: "previous comment" },
  search: { keys: ["/"], help: "search" },
  next_match: { keys: ["n"], help: "next match" },
  prev_match: { keys: ["N"], help: "previous match" },
  comment_file: { keys: ["C"], help: "comment on the file" },
  comment_review: { keys: ["R"], help: "comment on the review" },
  suggest: { keys: ["S"], help: "suggest a replacement" },
  actions: { keys: ["m"], help: "make a canned comment" },
  next_word: { keys: ["w"], help: "select the next word" },
  prev_word: { keys: ["b"], help: "select the previous word" },
  edit: { keys: ["e"], help: "edit comment or document" },
  edit_document: { keys: ["E"], help: "edit the document" },
  reply: { keys: ["r"], help: "reply to the comment" },
  delete_annotation: { keys: ["d"], help: "delete the comment" },
  cut: { keys: ["x"], help: "reject hunk, cut block" },
  cut_change: { keys: ["X"], help: "reject one change" },
  undo: { keys: ["u"], help: "undo" },
  annotations: { keys: ["L"], help: "list all comments" },
  agent: { keys: ["a"], help: "where the feedback goes" },
  rounds: { keys: ["t"], help: "whole change, other rounds" },
  viewed: { keys: ["space"], help: "mark the file viewed" },
  expand: { keys: ["enter"], help: "more context, or unfold" },
  whole_file: { keys: ["F"], help: "the whole file" },
  fold: { keys: ["z"], help: "fold the file" },
  filter: { keys: ["f"], help: "filter the files" },
  outline: { keys: ["o"], help: "go to a file or heading" },
  split: { keys: ["|"], help: "side by side, or stacked" },
  left: { keys: ["h", "left"], help: "old side, scroll left" },
  right: { keys: ["l", "right"], help: "new side, scroll right" },
  whitespace: { keys: ["W"], help: "hide whitespace changes" },
  wrap: { keys: ["\\"], help: "wrap long lines" },
  source: { keys: ["M"], help: "Markdown source" },
  sidebar: { keys: ["B"], help: "the list at the side" },
  cancel: { keys: ["escape"], help: "clear selection, search" },
  help: { keys: ["?"], help: "these keys" },
};
