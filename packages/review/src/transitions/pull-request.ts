/** Turns a verdict into a review of a pull request, and records that the review has been posted. */
import { type Annotation, CueloopError, type PullRequestReview } from "@cueloop/schema";
import { PASSED_ON_KIND } from "@cueloop/schema/internal";
import { authorName, type Comment, formatLocation, groupComments, isOpen } from "../thread/comments.ts";
import { holdsLine, passages } from "../anchors/content.ts";
import type { Texts } from "../thread/context.ts";
import { describeRejections } from "../feedback/feedback-edits.ts";
import { FULL_QUOTE, quoteLines } from "../feedback/feedback-parts.ts";
import {
  currentMessage,
  currentRevision,
  messagesOfRound,
  shownCommit,
  type StoredMessage,
  type ThreadRecord,
} from "../thread/record.ts";
import {
  editedLines,
  fenced,
  linesAroundSpan,
  suggestionIn,
  withQuoteReplaced,
  withSuggestion,
} from "../anchors/suggestion.ts";
import { unsentIds } from "../feedback/unsent.ts";
import { readVersion, type Version } from "../anchors/version.ts";

function verdictOf(record: ThreadRecord): StoredMessage {
  const message = currentMessage(record);
  if (message) return message;
  throw new CueloopError("invalid_state", "This review has no verdict to post.", {
    hint: `Review it first: cueloop ${record.id}`,
  });
}

/** Returns the open comments, without those that came from GitHub or were posted with an earlier verdict. */
function unposted(record: ThreadRecord): Comment[] {
  const { id } = verdictOf(record);
  const earlier = record.posts?.filter(({ messageId, url }) => messageId !== id && url !== undefined) ?? [];
  const posted = new Set(earlier.flatMap(({ annotationIds }) => annotationIds));
  // A comment that was written after the verdict is posted with the follow-up.
  const unsent = new Set(unsentIds(record));
  return groupComments(record.annotations.filter((each) => !unsent.has(each.id)))
    .filter((comment) => isOpen(comment) && comment.root.kind !== PASSED_ON_KIND)
    .flatMap(({ root, replies }) => {
      const [first, ...rest] = [root, ...replies].filter((each) => !posted.has(each.id));
      return first
        ? { root: { ...root, id: first.id, author: first.author, body: first.body }, replies: rest }
        : [];
    });
}

/** A comment that GitHub could not put on a line goes into the review's own text, so none is lost. */
export function toPullRequestReview(record: ThreadRecord, texts: Texts): PullRequestReview {
  const { id: messageId, outcome } = verdictOf(record);
  const round = messagesOfRound(record);
  const isPosted = ({ id }: StoredMessage) =>
    id !== messageId && record.posts?.some((post) => post.messageId === id && post.url !== undefined);
  const unpostedMessages = round.slice(round.findLastIndex(isPosted) + 1);
  const version = readVersion(record, currentRevision(record), texts);
  const said = ({ author, body }: Annotation) =>
    author === undefined ? body : `**${authorName(author, record.participants)}:**\n${body}`;
  const parts = unpostedMessages.map(({ summary }) => summary.trim());
  const comments: PullRequestReview["comments"] = [];
  for (const { root, replies } of unposted(record)) {
    const { location, anchor, orphan } = root;
    const words = (first: Annotation) => [first, ...replies].map(said).join("\n\n");
    // On GitHub, one click would apply an outdated suggestion to text that it was not written for.
    const isStale = suggestionIn(root.body) !== undefined && editedLines(root, version) !== undefined;
    if (location?.line !== undefined && !isStale && isInOneHunk(root, version)) {
      comments.push({
        ...location,
        line: location.line,
        body: words(forWholeLines(root, version)),
        quote: anchor.quote,
      });
    } else {
      const place = location && `**${formatLocation(location)}**${orphan || isStale ? " (outdated)" : ""}`;
      parts.push(
        [place, anchor.quote && quoteLines(anchor.quote, FULL_QUOTE), words(root)]
          .filter(Boolean)
          .join("\n\n"),
      );
    }
  }
  const rejected = round.some(isPosted) ? [] : describeRejections(record, texts);
  if (rejected.length > 0) parts.push(`Please leave these changes out:\n\n${rejected.join("\n")}`);
  return {
    messageId,
    outcome,
    body: parts.filter(Boolean).join("\n\n"),
    headCommit: shownCommit(record),
    comments,
  };
}

function isInOneHunk({ location, orphan }: Annotation, { content }: Version): boolean {
  if (orphan || location?.line === undefined || content.kind !== "diff") return false;
  const { line, endLine = line } = location;
  return passages(content, location).some(
    (passage) => holdsLine(passage, line) && holdsLine(passage, endLine),
  );
}

/** Widens a comment on a few words to their whole lines, because GitHub's comments and suggestions cover whole lines. */
function forWholeLines(root: Annotation, version: Version): Annotation {
  const around = linesAroundSpan(root, version);
  if (around === undefined) return root;
  const { quote } = root.anchor;
  const suggestion = suggestionIn(root.body);
  if (suggestion === undefined) return { ...root, body: `${fenced("", `${quote}\n`)}\n\n${root.body}` };
  return { ...root, body: withSuggestion(root.body, withQuoteReplaced(around, root.anchor, suggestion)) };
}

/**
 * Records a post. It is called without `url` before posting, so that after a crash cueloop knows to look for the
 * review.
 */
export function notePost(
  record: ThreadRecord,
  { messageId, url }: { messageId: string; url?: string },
): ThreadRecord {
  const posts = record.posts ?? [];
  const known = posts.find((post) => post.messageId === messageId);
  if (known && (url === undefined || known.url !== undefined)) return record;
  if (!known && verdictOf(record).id !== messageId) {
    throw new CueloopError("not_found", `Message ${messageId} is not the verdict of review ${record.id}.`, {
      hint: "Use the messageId that session.startPost gave.",
    });
  }
  const annotationIds =
    known?.annotationIds ??
    unposted(record).flatMap(({ root, replies }) => [root, ...replies].map(({ id }) => id));
  return { ...record, posts: [...posts.filter((post) => post !== known), { messageId, annotationIds, url }] };
}
