/** The names that settings use for the review screen's actions, themes and colours. */

const words = <const T extends readonly string[]>(...list: T) => list;

export const REVIEW_ACTIONS = words(
  ...words("down", "up", "left", "right", "page_down", "page_up", "top", "bottom"),
  ...words("next_hunk", "prev_hunk", "next_file", "prev_file", "next_annotation", "prev_annotation"),
  ...words("search", "next_match", "prev_match", "filter", "outline", "annotations", "rounds"),
  ...words("expand", "whole_file", "fold", "viewed", "split", "whitespace", "wrap", "source", "sidebar"),
  ...words("span", "next_word", "prev_word", "cancel"),
  ...words("comment", "comment_file", "comment_review", "suggest", "actions", "reply", "delete_annotation"),
  ...words("checks", "add_failures", "next_note", "prev_note"),
  ...words("critique", "accept_finding", "edit_finding", "dismiss_finding"),
  ...words("edit", "edit_document", "cut", "cut_change", "undo", "submit", "agent", "help", "quit"),
  ...words(
    "next_turn",
    "prev_turn",
    "whole_tree",
    "notices",
    "undo_turn",
    "redo_turn",
    "apply",
    "undo_apply",
  ),
);
export type ReviewAction = (typeof REVIEW_ACTIONS)[number];

export const THEMES = words(
  ...words("cueloop", "dark", "light", "terminal"),
  ...words("rose-pine-moon", "catppuccin-mocha", "tokyo-night", "gruvbox-dark", "nord"),
);
export type ThemeName = (typeof THEMES)[number];

export const THEME_TOKENS = words(
  ...words("accent", "added", "removed", "comment", "warning", "faint"),
  ...words("keyword", "string", "number", "function", "type"),
  ...words("added_line", "removed_line", "added_word", "removed_word", "selected"),
);
export type ThemeToken = (typeof THEME_TOKENS)[number];
