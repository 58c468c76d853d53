/** Keeps a pull request's review threads beside its Thread. One reaches the agent only when the person passes it on. */
import { printableLine } from "@cueloop/schema";
import {
  type FetchedThread,
  FetchedThreadSchema,
  PASSED_ON_KIND,
  type ReviewThread,
  type ReviewThreads,
} from "@cueloop/schema/internal";
import * as v from "valibot";
import { readContent } from "../anchors/content.ts";
import { placeFinding } from "../critique/places.ts";
import { clipLines, FULL_QUOTE } from "../feedback/feedback-parts.ts";
import { unsentIds } from "../feedback/unsent.ts";
import { formatLocation } from "../thread/comments.ts";
import type { Context, Texts } from "../thread/context.ts";
import { currentRevision, shownCommit, type ThreadRecord } from "../thread/record.ts";
import { annotate, removeAnnotation } from "./annotate.ts";

const OWNER = { role: "owner" } as const;
const StoredSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ format: v.literal(1), threads: v.array(FetchedThreadSchema) }),
);

type Reading = { threads: FetchedThread[]; headCommit: string } | { failure: string };

/** Stores what was read from GitHub. A failure keeps the threads that were read before. */
export function noteReviewThreads(record: ThreadRecord, reading: Reading, { texts }: Context): ThreadRecord {
  const before = record.reviewThreads;
  if ("failure" in reading)
    return before?.failure === reading.failure
      ? record
      : { ...record, reviewThreads: { ...before, ...reading } };
  const { threads, headCommit } = reading;
  const bodyId = texts.put(JSON.stringify({ format: 1, threads }));
  const isSame = before?.bodyId === bodyId && before.headCommit === headCommit && !before.failure;
  return isSame ? record : { ...record, reviewThreads: { bodyId, headCommit } };
}

/** Returns undefined until they have been asked for. Lines that were counted in another commit count as outdated. */
export function reviewThreadsOf(record: ThreadRecord, texts: Texts): ReviewThreads | undefined {
  if (!record.reviewThreads) return undefined;
  const { bodyId, headCommit, failure } = record.reviewThreads;
  const fetched = bodyId === undefined ? [] : readStored(bodyId, texts);
  if (!fetched) return { threads: [], failure: "cueloop's copy of them is damaged." };

  const isOtherCommit = headCommit !== shownCommit(record);
  const ownReviews = new Set(record.posts?.flatMap(({ url }) => url ?? []));
  const annotationIds = new Set(record.annotations.map(({ id }) => id));
  const decisions = new Map(record.threadDecisions?.map((decision) => [decision.threadId, decision]));
  const threads = fetched
    // A comment that was posted from here is already in the Thread, so it shows only once somebody has answered it.
    .filter(({ reviewUrl = "", comments }) => comments.length > 1 || !ownReviews.has(reviewUrl))
    .map((thread): ReviewThread => {
      const decision = decisions.get(thread.id);
      const annotationId = annotationIds.has(decision?.annotationId ?? "")
        ? decision?.annotationId
        : undefined;
      const holds =
        decision !== undefined &&
        decision.lastUrl === lastUrlOf(thread) &&
        decision.annotationId === annotationId;
      const status = !holds ? "proposed" : annotationId ? "accepted" : "dismissed";
      const isOutdated = thread.isOutdated || (isOtherCommit && thread.line !== null);
      return { ...thread, isOutdated, status, annotationId };
    });
  return { threads, failure };
}

function readStored(bodyId: string, texts: Texts): FetchedThread[] | undefined {
  try {
    return v.parse(StoredSchema, texts.get(bodyId)).threads;
  } catch {
    // The blob is lost or damaged. That must not hide the review, and the next poll stores it again.
    return undefined;
  }
}

const lastUrlOf = ({ comments }: FetchedThread) => comments.at(-1)?.url;

export function findReviewThread(
  record: ThreadRecord,
  threadId: string,
  texts: Texts,
): ReviewThread | undefined {
  return reviewThreadsOf(record, texts)?.threads.find(({ id }) => id === threadId);
}

/** Adds a comment that quotes the thread, which the next Message carries. The person's `words` become a reply to it. */
export function passOnThread(
  record: ThreadRecord,
  { thread, words }: { thread: ReviewThread; words?: string },
  context: Context,
): ThreadRecord {
  let next = record;
  let id = thread.annotationId;
  if (id === undefined || thread.status !== "accepted") {
    // A quote that has not been sent yet is brought up to date in place.
    id = id !== undefined && isUnsent(record, id) ? id : context.newId("a");
    const annotation = {
      id,
      kind: PASSED_ON_KIND,
      author: "GitHub",
      ...quoteThread(record, thread, context.texts),
    };
    next = withDecision(annotate(record, { annotation, by: OWNER, followUp: true }, context), thread, {
      annotationId: id,
    });
  }
  if (words === undefined) return next;
  const reply = { id: context.newId("a"), kind: "comment", replyTo: id, body: words };
  return annotate(next, { annotation: reply, by: OWNER, followUp: true }, context);
}

/** Hides the thread until it has a new reply, or with `dismissed` false proposes it again. Either takes back its quote. */
export function dismissThread(
  record: ThreadRecord,
  { thread, dismissed }: { thread: ReviewThread; dismissed: boolean },
  context: Context,
): ThreadRecord {
  if (thread.status === (dismissed ? "dismissed" : "proposed")) return record;
  const quoteId = thread.status === "accepted" ? thread.annotationId : undefined;
  const without = record.annotations
    .filter(({ id, replyTo }) => quoteId !== undefined && (id === quoteId || replyTo === quoteId))
    .reduce(
      (next, { id }) => removeAnnotation(next, { annotationId: id, by: OWNER, followUp: true }, context),
      record,
    );
  return withDecision(without, thread, dismissed ? {} : undefined);
}

const isUnsent = (record: ThreadRecord, id: string) => unsentIds(record)?.includes(id) ?? true;

function withDecision(
  record: ThreadRecord,
  thread: ReviewThread,
  decision?: { annotationId?: string },
): ThreadRecord {
  const others = record.threadDecisions?.filter(({ threadId }) => threadId !== thread.id) ?? [];
  const own = decision ? [{ threadId: thread.id, lastUrl: lastUrlOf(thread), ...decision }] : [];
  return { ...record, threadDecisions: [...others, ...own] };
}

/**
 * Every line that somebody else wrote starts with `>`. So none can pose as a heading, an author or the reviewer's own
 * words, and `cueloop apply` finds no suggestion in it.
 */
function quoteThread(record: ThreadRecord, thread: ReviewThread, texts: Texts) {
  const { path, side, line, endLine, isOutdated, quote, comments, url } = thread;
  const content = readContent(record, currentRevision(record).contentId, texts);
  const named = { path, side, endLine, line: isOutdated ? null : line };
  const { location, anchor } = placeFinding(named, content, record.workspace.repoRoot);
  const quoted = (lines: string[]) => lines.map((text) => `> ${text}`.trimEnd()).join("\n");
  const place = printableLine(formatLocation({ path, side, line: line ?? undefined, endLine }));
  const isInPlace = location !== undefined && (line === null || location.line !== undefined);
  const paragraphs = [
    !isInPlace && `It was begun at ${place}${isOutdated ? ", in another commit" : ""}.`,
    !isInPlace && quote && quoted(clipLines(quote.split("\n"), FULL_QUOTE)),
    ...comments.map(
      ({ author, body }, index) =>
        `${author} ${index === 0 ? "wrote" : "replied"}:\n${quoted(body.split(/[\n\u2028\u2029]/))}`,
    ),
    url,
  ];
  return { location, anchor, body: paragraphs.filter(Boolean).join("\n\n") };
}
