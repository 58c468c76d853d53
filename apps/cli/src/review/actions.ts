/** Reads the canned comments from this folder's settings. */
import { loadSettings } from "@cueloop/config/settings";
import { type CannedComment, cannedComments } from "@cueloop/view-model/internal";
import { usageError } from "../command.ts";

export function readActions(): CannedComment[] {
  return cannedComments(loadSettings({ cwd: process.cwd() }).settings.actions);
}

/** Finds a canned comment by its name, its prompt, or its number counted from 1. */
export function findAction(wanted: string): CannedComment {
  const actions = readActions();
  const found =
    actions.find(({ name, body }) => name === wanted.normalize() || body.split("\n\n")[0] === wanted) ??
    actions[Number(wanted) - 1];
  if (found) return found;
  throw usageError(
    `There is no action "${wanted}".`,
    `Use one of: ${actions.map(({ name }) => name).join(", ")}.`,
  );
}
