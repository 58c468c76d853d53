/** Reads a pull request's unresolved review threads. Only GitHub's GraphQL API says which threads are resolved. */
import { CueloopError, printable, printableLine } from "@cueloop/schema";
import type { FetchedThread } from "@cueloop/schema/internal";
import * as v from "valibot";
import { addressOf, callApi, PAGE_SIZE } from "./api.ts";
import { type GhOptions, parseAnswer } from "./run-gh.ts";

const PAGE_INFO = "pageInfo { hasNextPage endCursor }";
const COMMENTS = `${PAGE_INFO} nodes { author { login } body url createdAt state }`;
const THREADS_QUERY = `query($owner: String!, $repository: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repository) { pullRequest(number: $number) {
    headRefOid
    reviewThreads(first: ${PAGE_SIZE}, after: $after) { ${PAGE_INFO} nodes {
      id path isResolved isOutdated subjectType diffSide startDiffSide line startLine originalLine originalStartLine
      opening: comments(first: 1) { nodes { diffHunk pullRequestReview { url } } }
      comments(first: ${PAGE_SIZE}) { ${COMMENTS} }
    } }
  } }
}`;
const REPLIES_QUERY = `query($id: ID!, $after: String) {
  node(id: $id) { ... on PullRequestReviewThread { comments(first: ${PAGE_SIZE}, after: $after) { ${COMMENTS} } } }
}`;

const pageOf = <T>(node: v.GenericSchema<unknown, T>) =>
  v.object({
    pageInfo: v.object({ hasNextPage: v.boolean(), endCursor: v.nullish(v.string()) }),
    nodes: v.array(v.nullable(node)),
  });
const CommentsSchema = pageOf(
  v.object({
    author: v.nullish(v.object({ login: v.string() })),
    body: v.string(),
    url: v.string(),
    createdAt: v.string(),
    state: v.nullish(v.string()),
  }),
);
const LineSchema = v.nullish(v.number());
const ThreadSchema = v.object({
  id: v.string(),
  path: v.string(),
  isResolved: v.boolean(),
  isOutdated: v.boolean(),
  subjectType: v.nullish(v.string()),
  diffSide: v.string(),
  startDiffSide: v.nullish(v.string()),
  line: LineSchema,
  startLine: LineSchema,
  originalLine: LineSchema,
  originalStartLine: LineSchema,
  opening: v.object({
    nodes: v.array(
      v.nullable(
        v.object({ diffHunk: v.string(), pullRequestReview: v.nullish(v.object({ url: v.string() })) }),
      ),
    ),
  }),
  comments: CommentsSchema,
});
type ThreadNode = v.InferOutput<typeof ThreadSchema>;
const ThreadsAnswerSchema = v.object({
  repository: v.object({
    pullRequest: v.object({ headRefOid: v.string(), reviewThreads: pageOf(ThreadSchema) }),
  }),
});
const RepliesAnswerSchema = v.object({ node: v.nullable(v.object({ comments: CommentsSchema })) });

interface ThreadsReading {
  /** The commit that the threads' lines are counted in. */
  headCommit: string;
  threads: FetchedThread[];
  /** How many requests the reading took. */
  requests: number;
}

export async function readReviewThreads(url: string, options: GhOptions): Promise<ThreadsReading> {
  let requests = 0;
  async function ask<T>(query: string, variables: object, data: v.GenericSchema<unknown, T>): Promise<T> {
    requests++;
    return parseAnswer(v.object({ data }), await callApi(url, ["graphql"], options, { query, variables }))
      .data;
  }

  async function allComments({ id, comments: first }: ThreadNode) {
    const nodes = [...first.nodes];
    for (let after = nextCursor(first); after;) {
      const { node } = await ask(REPLIES_QUERY, { id, after }, RepliesAnswerSchema);
      nodes.push(...(node?.comments.nodes ?? []));
      after = node && nextCursor(node.comments);
    }
    return nodes;
  }

  const { owner, repository, number } = addressOf(url);
  const threads: FetchedThread[] = [];
  let headCommit: string | undefined;
  let after: string | null = null;
  do {
    const variables: object = { owner, repository, number: Number(number), after };
    const { headRefOid, reviewThreads } = (await ask(THREADS_QUERY, variables, ThreadsAnswerSchema))
      .repository.pullRequest;
    if ((headCommit ??= headRefOid) !== headRefOid)
      throw new CueloopError("gh_failed", `${url} was pushed to while its threads were read.`, {
        hint: "Try again.",
      });
    for (const node of reviewThreads.nodes) {
      if (node && !node.isResolved) threads.push(...toThread(node, await allComments(node)));
    }
    after = nextCursor(reviewThreads);
  } while (after);
  return { headCommit, threads, requests };
}

function nextCursor({ pageInfo }: Pick<ThreadNode["comments"], "pageInfo">): string | null {
  return pageInfo.hasNextPage ? (pageInfo.endCursor ?? null) : null;
}

/** Returns nothing for a thread that holds only the viewer's own drafts, which nobody else can see yet. */
function toThread(node: ThreadNode, nodes: ThreadNode["comments"]["nodes"]): FetchedThread[] {
  const comments = nodes
    .filter((comment) => comment !== null)
    .filter(({ state }) => state !== "PENDING")
    .map(({ author, body, url, createdAt }) => ({
      // GitHub shows an account that has been deleted under this name.
      author: printableLine(author?.login ?? "ghost"),
      body: printable(body).trim(),
      url: printableLine(url),
      createdAt,
    }));
  const [first] = comments;
  if (!first) return [];

  const { id, path, diffSide, startDiffSide } = node;
  const isOnFile = node.subjectType === "FILE";
  const isOutdated = node.isOutdated || (!isOnFile && !node.line);
  const last = isOnFile ? null : ((isOutdated ? node.originalLine : node.line) ?? null);
  // A range that begins on the other side of the diff is shown at its last line.
  const start =
    (startDiffSide ?? diffSide) === diffSide && (isOutdated ? node.originalStartLine : node.startLine);
  const lines = last !== null && start && start < last ? { line: start, endLine: last } : { line: last };
  const side = diffSide === "LEFT" ? "old" : "new";
  const { diffHunk = "", pullRequestReview } = node.opening.nodes[0] ?? {};
  const quote = last === null ? "" : lastLines(diffHunk, side, last - (lines.line ?? last) + 1);
  return [
    {
      id,
      path,
      side,
      ...lines,
      isOutdated,
      quote,
      url: first.url,
      reviewUrl: pullRequestReview?.url,
      comments,
    },
  ];
}

/** A comment's hunk ends at the last line that the comment is about. */
function lastLines(diffHunk: string, side: "old" | "new", count: number): string {
  const signs = side === "old" ? /^[ -]/ : /^[ +]/;
  const lines = diffHunk.split(/\r?\n/).filter((line) => signs.test(line));
  return printable(
    lines
      .slice(-count)
      .map((line) => line.slice(1))
      .join("\n"),
  );
}
