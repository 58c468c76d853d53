/** The words that describe a comment: who wrote it, where it is, and what has become of it. */
import { type Comment, groupComments, isAddressed, isOpen, suggestionIn } from "@cueloop/review";
import { authorName, formatLocation } from "@cueloop/review/internal";
import type { Annotation, ThreadDiscussion } from "@cueloop/schema";
import type { ReviewContent } from "../content/content.ts";

const SUGGESTION_BLOCK = /^(`{3,})suggestion\b[^]*?^\1`*[ \t]*$\n?/m;

const FENCE = /^\s*(?:`{3,}|~{3,})[^`]*$/;

/** Shortens a comment to one line, for a list. A suggestion is shown as its replacement text, without the fence. */
export function commentPreview(body: string): string {
  const first = (text: string) =>
    text
      // A line such as "mona wrote:" says nothing without the quote that follows it.
      .replace(/:\n> /, ": ")
      .split("\n")
      .find((line) => line.trim() !== "" && !FENCE.test(line))
      ?.trim() ?? "";
  const suggestion = suggestionIn(body);
  if (suggestion === undefined) return first(body);
  const words = first(withoutSuggestion(body));
  const [line] = suggestion.trim().split("\n", 1);
  const replacement = line ? `suggests: ${line}` : "suggests removing it";
  return words ? `${words} · ${replacement}` : replacement;
}

export function authorLabel({ author, kind }: Annotation, { participants }: ThreadDiscussion): string {
  if (author !== undefined) return authorName(author, participants);
  return kind === "note" ? "agent" : "you";
}

/** Says what has become of a comment, and keeps what the agent claims apart from the changes that cueloop saw. */
export function commentStatus(comment: Comment, { rounds }: ThreadDiscussion): string | undefined {
  const { root } = comment;
  const changed = root.location?.line === undefined ? "file changed" : "line changed";
  if (isAddressed(root)) {
    if (isOpen(comment)) return "open again";
    if (root.resolution?.checkPassed) return "✓ the check has passed";
    return root.lineChanged || root.orphan ? `✓ ${changed}, agent says addressed` : "agent says addressed";
  }
  if (root.orphan) return "outdated";
  const isEarlier = rounds.slice(0, -1).some(({ verdict }) => verdict && root.createdAt <= verdict.sentAt);
  if (!isEarlier || !isOpen(comment)) return undefined;
  return root.lineChanged ? changed : "still open";
}

/** Returns undefined for a comment on the whole review, or on the whole of a document. */
export function commentLocation({ location }: Annotation, { isDiff }: ReviewContent): string | undefined {
  if (isDiff) return location && formatLocation(location);
  return location?.line ? `line ${location.line}` : undefined;
}

/** Returns a comment's words without its `suggestion` block. */
export const withoutSuggestion = (body: string) => body.replace(SUGGESTION_BLOCK, "");

/** Says whether the agent has been sent this comment. Until the next round, such a comment cannot be changed. */
export const isSent = ({ message, unsentIds }: ThreadDiscussion, { id }: Annotation) =>
  message !== null && unsentIds?.includes(id) === false;

/** Returns a Thread's comments by file and then by line, with those on the whole review first. */
export function commentsInOrder({ annotations }: ThreadDiscussion, { files }: ReviewContent): Comment[] {
  const order = new Map(files.map(({ path }, index) => [path as string | undefined, index]));
  const rank = ({ path }: { path?: string } = {}) => order.get(path) ?? -1;
  return groupComments(annotations).sort(
    ({ root: { location: a } }, { root: { location: b } }) =>
      rank(a) - rank(b) || (a?.line ?? 0) - (b?.line ?? 0),
  );
}
