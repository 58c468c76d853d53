/** Reads a pull request and posts a review on it, through `gh`. */
import { CueloopError, printableLine, type PullRequestReview, type Side } from "@cueloop/schema";
import { decodeBytes } from "@cueloop/schema/internal";
import * as v from "valibot";
import { gh, type GhOptions } from "./run-gh.ts";

const ADDRESS = /^https?:\/\/([^/]+)\/([\w.-]+\/[\w.-]+)\/pull\/(\d+)$/;
const PullRequestSchema = v.object({
  number: v.number(),
  title: v.string(),
  url: v.pipe(v.string(), v.regex(ADDRESS)),
  headRefOid: v.string(),
});

export interface PullRequest {
  number: number;
  title: string;
  url: string;
  headCommit: string;
}

/** The patch is fetched again when a push arrives during the fetch, up to this many times. */
const MAX_FETCHES = 3;

function parse<T>(schema: v.GenericSchema<unknown, T>, answer: string): T {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), answer);
  if (parsed.success) return parsed.output;
  throw new CueloopError(
    "gh_failed",
    `gh gave an answer that makes no sense: ${printableLine(answer.slice(0, 200))}`,
    {
      hint: "Check that gh is GitHub's own, and up to date: gh --version",
    },
  );
}

/** `name` is a number, an address or a branch. */
export async function readPullRequest(name: string, options: GhOptions): Promise<PullRequest> {
  if (name === "" || name.startsWith("-")) {
    throw new CueloopError("invalid_params", `“${printableLine(name)}” cannot name a pull request.`, {
      hint: "Give its number, its address or its branch.",
    });
  }
  const answer = await gh(options, [
    "pr",
    "view",
    name,
    "--json",
    Object.keys(PullRequestSchema.entries).join(","),
  ]);
  const { headRefOid, ...fields } = parse(PullRequestSchema, answer.toString());
  return { ...fields, headCommit: headRefOid };
}

/** Returns the pull request together with the patch of its `headCommit`. */
export async function fetchPullRequest(
  name: string,
  options: GhOptions,
): Promise<PullRequest & { patch: string }> {
  let before = await readPullRequest(name, options);
  for (let fetches = 0; fetches < MAX_FETCHES; fetches++) {
    const patch = decodeBytes(await gh(options, ["pr", "diff", name, "--color", "never"]));
    const after = await readPullRequest(name, options);
    if (after.headCommit === before.headCommit) return { ...after, patch };
    before = after;
  }
  throw new CueloopError("gh_failed", `${before.url} keeps changing.`, {
    hint: "Try again once the pushes have stopped.",
  });
}

/** Reads a file as it is at `headCommit` or, for the old side, where that commit left the base branch. */
export async function readPullRequestFile(
  { url, headCommit }: Pick<PullRequest, "url" | "headCommit">,
  { path, side }: { path: string; side: Side },
  options: GhOptions,
): Promise<Buffer | undefined> {
  const [, host = "", repository, number] = ADDRESS.exec(url) ?? [];
  const steps = path.split("/");
  if (repository === undefined || steps.includes("..")) return undefined;
  const get = (route: string, ...flags: string[]) =>
    gh(options, ["api", `repos/${repository}/${route}`, "--hostname", host, ...flags]);
  const commitAt = async (route: string, field: string) =>
    encodeURIComponent((await get(route, "--jq", field)).toString().trim());
  let commit = encodeURIComponent(headCommit);
  if (side === "old") {
    const base = await commitAt(`pulls/${number}`, ".base.sha");
    commit = await commitAt(`compare/${base}...${commit}?per_page=1`, ".merge_base_commit.sha");
  }
  // Some versions of gh alter the bytes of a reply that is not JSON, so the blob is fetched as base64.
  const id = await commitAt(`contents/${steps.map(encodeURIComponent).join("/")}?ref=${commit}`, ".sha");
  return Buffer.from((await get(`git/blobs/${id}`, "--jq", ".content")).toString(), "base64");
}

function reviewsOf(url: string): string[] {
  const [, host = "", repository, number] = ADDRESS.exec(url) ?? [];
  return ["api", `repos/${repository}/pulls/${number}/reviews`, "--hostname", host];
}

/** GitHub hides this comment. It lets cueloop find a review again when the reply to the post was lost. */
const markOf = (messageId: string) => `<!-- cueloop ${messageId} -->`;

const EVENTS = { approved: "APPROVE", changes_requested: "REQUEST_CHANGES" };
const SIDES = { old: "LEFT", new: "RIGHT" };
const ReviewSchema = v.object({ html_url: v.string(), body: v.nullish(v.string()) });

/** Posts in one request, so the verdict and its comments arrive together or not at all. Returns the review's URL. */
export async function postReview(
  { url }: PullRequest,
  { messageId, outcome, body, headCommit, comments }: PullRequestReview,
  { asComment, ...options }: GhOptions & { asComment?: boolean },
): Promise<string> {
  const request = {
    event: asComment ? "COMMENT" : EVENTS[outcome],
    commit_id: headCommit,
    body: `${body || (outcome === "approved" ? "Approved." : "Changes requested.")}\n\n${markOf(messageId)}`,
    comments: comments.map(({ path, side, line, endLine = line, body: words }) => ({
      path,
      body: words,
      line: endLine,
      side: SIDES[side],
      ...(endLine > line && { start_line: line, start_side: SIDES[side] }),
    })),
  };
  const answer = await gh(
    options,
    [...reviewsOf(url), "--method", "POST", "--input", "-"],
    JSON.stringify(request),
  );
  return parse(ReviewSchema, answer.toString()).html_url;
}

const REVIEWS_PER_PAGE = 100;

/** Returns the URL of the review that carries this Message, or undefined when it was not posted. */
export async function findReview(
  { url }: PullRequest,
  messageId: string,
  options: GhOptions,
): Promise<string | undefined> {
  for (let page = 1; ; page++) {
    const query = ["-f", `per_page=${REVIEWS_PER_PAGE}`, "-f", `page=${page}`];
    const answer = await gh(options, [...reviewsOf(url), "--method", "GET", ...query]);
    const reviews = parse(v.array(ReviewSchema), answer.toString());
    const found = reviews.find(({ body }) => body?.includes(markOf(messageId)));
    if (found || reviews.length < REVIEWS_PER_PAGE) return found?.html_url;
  }
}
