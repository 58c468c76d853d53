import { type BaseIssue, getDotPath } from "valibot";

/** A message may quote the value that was refused, which can be of any size. */
const MAX_MESSAGE_CHARS = 200;

/** A validation failure in one line, with the path of the field at fault. */
export function describeIssue(issue: BaseIssue<unknown>): string {
  const path = getDotPath(issue);
  if (path && issue.received === "undefined") return `${path} is missing`;
  const { message } = issue;
  const cause = message.length > MAX_MESSAGE_CHARS ? `${message.slice(0, MAX_MESSAGE_CHARS)}…` : message;
  return path ? `${path}: ${cause}` : cause;
}
