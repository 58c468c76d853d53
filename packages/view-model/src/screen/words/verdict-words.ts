/** What a verdict will carry, in words for its card. */
import { commentsToSend } from "@cueloop/review/internal";
import type { Outcome, ThreadDiscussion } from "@cueloop/schema";
import { commentLocation, commentPreview } from "../../comments/describe.ts";
import { plural } from "../../text/words.ts";
import type { VerdictMode } from "../input/verdict-card.ts";
import type { ReviewState } from "../state.ts";

export function verdictContents(
  { thread, content }: ReviewState,
  { draftKey }: VerdictMode,
  outcome: Outcome | undefined,
) {
  const open = commentsToSend(thread, thread.message ? "follow-up" : (outcome ?? "changes_requested"));
  const comments = open.map(({ root, replies }) => {
    const newest =
      replies.findLast(({ id, author }) => author === undefined && thread.unsentIds?.includes(id)) ?? root;
    return { place: commentLocation(root, content), preview: commentPreview(newest.body) };
  });
  const edits =
    thread.curation.length > 0
      ? plural(thread.curation.length, "rejection")
      : thread.workingCopyId && "your edits";
  const carried = [open.length > 0 && plural(open.length, "comment"), !thread.message && edits]
    .filter(Boolean)
    .join(" and ");
  const drafts = thread.drafts.filter(({ key }) => key !== draftKey).length;
  return {
    comments,
    hasNotes: carried !== "",
    sentence: carried ? `With ${carried}` : thread.message ? "No new comments" : "No comments",
    draftsLeft: drafts > 0 ? `${plural(drafts, "draft")} will not be sent` : undefined,
  };
}

export function staleWarning({ stale }: ThreadDiscussion): string | undefined {
  if (!stale) return undefined;
  const words = ["Out of date.", stale.detail, stale.hint, "cueloop keeps trying, and holds approval back."];
  return words.filter(Boolean).join(" ").replace(/\s+/g, " ");
}
