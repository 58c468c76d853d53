/**
 * Posts a verdict on a pull request, once. When GitHub refuses its form, the next form that says the same is tried.
 * A form that would drop the verdict is used only when the caller asks for it.
 */
import { CueloopError, type PullRequestReview } from "@cueloop/schema";
import * as v from "valibot";
import { callApi, readList, restPath } from "./api.ts";
import type { PullRequest } from "./pull-request.ts";
import { asParts, type Layout, layOut, markOf, type Part, readMarks } from "./review-text.ts";
import { type GhError, type GhOptions, ghSaid, parseAnswer, RATE_LIMITED } from "./run-gh.ts";

interface PostOptions extends GhOptions {
  /** Leaves the verdict out, so that the review neither approves nor blocks. */
  asComment?: boolean;
  /** Puts the line comments into the review's text. */
  inText?: boolean;
  /** An earlier attempt may have arrived, so it is looked for first. */
  mayBePosted?: boolean;
}

interface Posted {
  url: string;
  /** False when an earlier attempt had posted all of it. */
  isNew: boolean;
  /** Sentences that say how the post differs from what was asked for. */
  notices: string[];
}

const EVENTS = { approved: "APPROVE", changes_requested: "REQUEST_CHANGES" };
const SIDES = { old: "LEFT", new: "RIGHT" };
const PostSchema = v.object({
  html_url: v.string(),
  body: v.nullish(v.string(), ""),
  state: v.optional(v.string()),
});
type Post = v.InferOutput<typeof PostSchema>;

const REFUSED = /HTTP 422/;
const FORBIDDEN = /HTTP 40[34]/;
const AS_COMMENT = "post it with no verdict: add --as-comment.";
const PRINT_HINT = "To get the review as text that you can paste, add --print.";
/** These refusals are of the review itself, so moving its line comments does not help. */
const REFUSALS = [
  { pattern: /your own pull request/i, hint: `It is your own pull request, so ${AS_COMMENT}` },
  {
    pattern: /pending review/i,
    hint: `You have begun a review on GitHub. Submit or discard it there and run this again, or ${AS_COMMENT}`,
  },
  {
    pattern: /commit\w* is not part of the pull request|commitOID|no commit found/i,
    hint: `The commit that you read has been replaced. Read the new one with cueloop review, or ${AS_COMMENT}`,
  },
];

const reviewsPath = (url: string) => `${restPath(url, "pulls")}/reviews`;
const commentsPath = (url: string) => `${restPath(url, "issues")}/comments`;

/** Returns the review's URL. It does not look for an earlier post of the same verdict, which `findReview` does. */
export async function postReview(
  pullRequest: PullRequest,
  review: PullRequestReview,
  options: GhOptions & { asComment?: boolean },
): Promise<string> {
  return (await postVerdict(pullRequest.url, review, options)).url;
}

/** Returns the URL of the review that carries this Message, or undefined unless all of it was posted. */
export async function findReview(
  { url }: PullRequest,
  messageId: string,
  options: GhOptions,
): Promise<string | undefined> {
  const found = await findPost(url, messageId, options);
  if (!found) return undefined;
  const later = readMarks(messageId, found.body).laterMarks.map((mark) => ({ mark }));
  return (await unposted(url, later, options)).length === 0 ? found.html_url : undefined;
}

export async function postVerdict(
  url: string,
  review: PullRequestReview,
  options: PostOptions,
): Promise<Posted> {
  const { messageId } = review;
  const found = options.mayBePosted ? await findPost(url, messageId, options) : undefined;
  const {
    post,
    notices,
    dropped = [],
  } = found ? { post: found, notices: [] } : await postFirst(url, review, options);
  const { layout, laterMarks } = readMarks(messageId, post.body);
  const later = [...(laterMarks.length > 0 ? layOut(review, layout).later : []), ...dropped];
  const missing = found ? await unposted(url, later, options) : later;
  for (const { body } of missing) await send(url, commentsPath(url), { body }, options);
  if (laterMarks.length > 0) notices.push("The review is too long for GitHub, so it continues in comments.");
  return { url: post.html_url, isNew: !found || missing.length > 0, notices };
}

/** Posts the review itself. `dropped` has the line comments that GitHub left out of it. */
async function postFirst(
  url: string,
  review: PullRequestReview,
  options: PostOptions,
): Promise<{ post: Post; notices: string[]; dropped?: Part[] }> {
  const { asComment, inText } = options;
  const hasLines = layOut(review, "lines").atLines.length > 0;
  const layouts: Layout[] = inText ? ["text"] : hasLines ? ["lines", "text"] : ["lines"];
  let refusal: GhError | undefined;
  for (const layout of layouts) {
    try {
      const post = await send(url, reviewsPath(url), reviewRequest(review, layout, asComment), options);
      const notices = refusal ? ["GitHub refused the line comments, so they are in the review's text."] : [];
      return { post, notices };
    } catch (error) {
      if (!ghSaid(error, REFUSED)) throw withPrintHint(error);
      refusal = error;
    }
    if (knownRefusal(refusal)) break;
    // Users have reported that GitHub can keep a review whose line comments it refuses.
    const kept = await findPost(url, review.messageId, options);
    if (!kept) continue;
    const { atLines } = layOut(review, layout);
    const dropped = atLines.length > 0 ? asParts(review.messageId, atLines) : [];
    return { post: kept, notices: ["GitHub refused the line comments, so they follow the review."], dropped };
  }
  if (!asComment) {
    const hint = knownRefusal(refusal)?.hint ?? `You can ${AS_COMMENT}`;
    throw new CueloopError("gh_failed", `The review was refused. ${refusal?.message}`, {
      hint,
      cause: refusal,
    });
  }
  const request = { body: layOut(review, "text").first };
  const post = await send(url, commentsPath(url), request, options).catch((error: unknown) => {
    throw withPrintHint(error);
  });
  return { post, notices: ["GitHub refused a review, so this is a comment in the conversation."] };
}

function knownRefusal(error: GhError | undefined) {
  return REFUSALS.find(({ pattern }) => ghSaid(error, pattern));
}

/** Nothing can be posted on a locked pull request, or with a token that may only read. */
function withPrintHint(error: unknown): unknown {
  const isFinal = ghSaid(error, FORBIDDEN) || ghSaid(error, REFUSED);
  if (!isFinal || RATE_LIMITED.test(error.output)) return error;
  return new CueloopError("gh_failed", error.message, { hint: `${error.hint} ${PRINT_HINT}`, cause: error });
}

function reviewRequest(review: PullRequestReview, layout: Layout, asComment = false): { body: string } {
  const { first, atLines } = layOut(review, layout);
  const request = {
    event: asComment ? "COMMENT" : EVENTS[review.outcome],
    commit_id: review.headCommit,
    body: first,
    comments: atLines.map(({ path, side, line, endLine = line, body }) => ({
      path,
      body,
      line: endLine,
      side: SIDES[side],
      ...(endLine > line && { start_line: line, start_side: SIDES[side] }),
    })),
  };
  return request;
}

async function send(url: string, path: string, request: { body: string }, options: GhOptions): Promise<Post> {
  return { ...parseAnswer(PostSchema, await callApi(url, [path], options, request)), body: request.body };
}

/** Finds the review, or the comment that was posted in its place. A review that is still a draft has not been posted. */
async function findPost(url: string, messageId: string, options: GhOptions): Promise<Post | undefined> {
  for (const path of [reviewsPath(url), commentsPath(url)]) {
    const posts = await readList(url, path, PostSchema, options);
    const found = posts.find(({ body, state }) => state !== "PENDING" && body.includes(markOf(messageId)));
    if (found) return found;
  }
  return undefined;
}

async function unposted<T extends { mark: string }>(
  url: string,
  parts: T[],
  options: GhOptions,
): Promise<T[]> {
  if (parts.length === 0) return [];
  const comments = await readList(url, commentsPath(url), PostSchema, options);
  return parts.filter(({ mark }) => !comments.some(({ body }) => body.includes(mark)));
}
