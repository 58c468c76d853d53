/** What an agent may be allowed to do unasked. Nothing here gives a verdict, types to an agent or names a program. */

/**
 * These are harmless whatever words follow. The commands that open a review end in `--` so that no flag can follow,
 * since `--pane` would send the feedback to another agent. Each verb of `session` is named, since others give a
 * verdict or change the person's comments.
 */
export const COMMAND_PREFIXES = [
  "diff --",
  "plan --",
  "reply --",
  "wait",
  "session reply",
  "session submit-revision",
];

/** These are harmless only with nothing after them. */
export const WHOLE_COMMANDS = ["diff"];

/** Each tool is named, so that a tool of a later release is not allowed unseen. */
export const MCP_TOOLS = [
  "open_review",
  "wait_for_verdict",
  "read_comments",
  "answer_comment",
  "submit_revision",
];

/** Feedback calls cueloop by its name, and the skill may call it by its path. */
export const namesOf = (cueloop: string): string[] => [...new Set(["cueloop", cueloop])];
