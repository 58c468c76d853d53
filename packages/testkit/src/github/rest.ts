/** The part of GitHub's REST API that cueloop uses. Its refusals are worded as GitHub's users have reported them. */
import type { Answer, GitHubState, PostedReview } from "./state.ts";

const MAX_BODY_CHARS = 65_536;
const TOO_LONG = "Body is too long (maximum is 65536 characters)";

export const failure = (status: number, message: string, errors?: unknown[]): Answer => ({
  status,
  body: { message, errors, status: String(status) },
});
const refusal = (reason: string) => failure(422, "Unprocessable Entity", [reason]);
const isTooLong = (text: string) => Array.from(text).length > MAX_BODY_CHARS;

export function answerRest(
  github: GitHubState,
  route: string,
  query: URLSearchParams,
  input: string,
  accept = "",
): Answer {
  const reviews = () =>
    github.reviews.map(({ body }, at) => ({ body, html_url: `${github.url}#pullrequestreview-${at + 1}` }));
  const comments = () =>
    github.comments.map((body, at) => ({ body, html_url: `${github.url}#issuecomment-${at + 1}` }));
  const stored = (status: number, body: unknown) =>
    github.faults.losesReplyTo === github.reviews.length + github.comments.length
      ? failure(502, "Server Error")
      : { status, body };
  if (route.startsWith("POST") && github.faults.locked)
    return failure(403, "Unable to create comment because issue is locked.");

  switch (route) {
    case "GET /repos/acme/shop/pulls/7":
      return accept.includes("diff")
        ? diffOf(github)
        : { status: 200, body: { base: { sha: github.baseCommit } } };
    case "GET /repos/acme/shop/pulls/7/reviews":
      return pageOf(reviews(), query);
    case "GET /repos/acme/shop/issues/7/comments":
      return pageOf(comments(), query);
    case "POST /repos/acme/shop/pulls/7/reviews":
      return takeReview(github, JSON.parse(input) as PostedReview) ?? stored(200, reviews().at(-1));
    case "POST /repos/acme/shop/issues/7/comments": {
      const { body } = JSON.parse(input) as { body: string };
      if (isTooLong(body) || !body.trim()) return refusal(body.trim() ? TOO_LONG : "Body cannot be blank");
      github.comments.push(body);
      return stored(201, comments().at(-1));
    }
    default: {
      const body =
        github.replies[route.replace("GET /", "") + (query.size > 0 ? `?${query.toString()}` : "")];
      return body ? { status: 200, body } : failure(404, "Not Found");
    }
  }
}

function diffOf({ commits, faults }: GitHubState): Answer {
  const error = { resource: "PullRequest", field: "diff" };
  if (faults.diff === "too-large")
    return failure(406, "Sorry, the diff exceeded the maximum number of files (300).", [
      { ...error, code: "too_large" },
    ]);
  if (faults.diff === "too-slow")
    return failure(422, "Server Error: Sorry, this diff is taking too long to generate.", [
      { ...error, code: "not_available" },
    ]);
  const headers = { "content-type": "application/vnd.github.v3.diff; charset=utf-8" };
  return { status: 200, body: Buffer.from(commits.at(-1)?.patch ?? ""), headers };
}

function pageOf(items: unknown[], query: URLSearchParams): Answer {
  const size = Math.min(Number(query.get("per_page") ?? 30), 100);
  const start = (Number(query.get("page") ?? 1) - 1) * size;
  return { status: 200, body: items.slice(start, start + size) };
}

/** Stores the review, or returns why it is refused. */
function takeReview({ commits, faults, reviews }: GitHubState, review: PostedReview): Answer | undefined {
  const { event, body, commit_id: commitId, comments, ...unknown } = review;
  const commit = commits.findLast(({ id }) => id === (commitId ?? id));
  if (Object.keys(unknown).length > 0) return refusal("The request has an unknown field");
  if (!["APPROVE", "REQUEST_CHANGES", "COMMENT"].includes(event)) return refusal("The event is invalid");
  if (event !== "APPROVE" && !body) return refusal("A body is required");
  if (isTooLong(body)) return refusal(TOO_LONG);
  if (faults.pendingReview) return refusal("User can only have one pending review per pull request");
  if (faults.own && event !== "COMMENT")
    return refusal(`Can not ${event === "APPROVE" ? "approve" : "request changes on"} your own pull request`);
  if (!commit) return refusal("The commitOID is not part of the pull request");

  const reason = comments
    .map((each) => whyRefused(each, String(commit.patch), faults.largePath))
    .find(Boolean);
  if (!reason || faults.keepsRefusedReview) reviews.push(reason ? { ...review, comments: [] } : review);
  return reason ? refusal(reason) : undefined;
}

function whyRefused(
  comment: PostedReview["comments"][number],
  patch: string,
  largePath?: string,
): string | undefined {
  const { path, body, line, side, start_line: start, start_side: startSide, ...unknown } = comment;
  if (!body || Object.keys(unknown).length > 0) return "A comment has no body, or has an unknown field";
  if (isTooLong(body)) return TOO_LONG;
  if (path === largePath) return "Pull request review thread path diff too large";
  if (start !== undefined && (start >= line || startSide !== side))
    return "Pull request review thread start line must precede the end line";
  const section = patch.split(/^diff --git /m).find((each) => each.split("\n")[0]?.endsWith(` b/${path}`));
  if (section === undefined) return "Path could not be resolved";
  const ranges = { LEFT: /^@@ -(\d+)(?:,(\d+))?/gm, RIGHT: /^@@ \S+ \+(\d+)(?:,(\d+))?/gm }[side];
  const holds = ([, first, count = "1"]: string[]) =>
    Number(first) <= (start ?? line) && line < Number(first) + Number(count);
  return ranges && [...section.matchAll(ranges)].some(holds) ? undefined : "Line could not be resolved";
}
