/** The part of GitHub's GraphQL API that gh and cueloop use. A query is checked against a schema, as it is there. */
import { buildSchema, graphql } from "graphql";
import type { Answer, GitHubState, ReviewThread } from "./state.ts";

const SCHEMA = buildSchema(`
  enum DiffSide { LEFT RIGHT }
  enum PullRequestState { OPEN CLOSED MERGED }
  enum PullRequestReviewCommentState { PENDING SUBMITTED }
  interface Node { id: ID! }
  type Query { repository(owner: String!, name: String!): Repository  node(id: ID!): Node }
  type Repository { pullRequest(number: Int!): PullRequest }
  type PageInfo { hasNextPage: Boolean!  endCursor: String }
  type Actor { login: String! }
  type PullRequest implements Node {
    id: ID!  number: Int!  title: String!  url: String!  state: PullRequestState!  headRefOid: String!
    reviewThreads(first: Int, after: String): PullRequestReviewThreadConnection!
  }
  type PullRequestReviewThreadConnection { nodes: [PullRequestReviewThread]  pageInfo: PageInfo! }
  type PullRequestReviewThread implements Node {
    id: ID!  path: String!  isResolved: Boolean!  isOutdated: Boolean!  diffSide: DiffSide!  startDiffSide: DiffSide
    line: Int  startLine: Int  originalLine: Int  originalStartLine: Int  subjectType: String!
    comments(first: Int, after: String): PullRequestReviewCommentConnection!
  }
  type PullRequestReviewCommentConnection { nodes: [PullRequestReviewComment]  pageInfo: PageInfo! }
  type PullRequestReviewComment {
    author: Actor  body: String!  url: String!  createdAt: String!  diffHunk: String!
    state: PullRequestReviewCommentState!  pullRequestReview: PullRequestReview
  }
  type PullRequestReview { url: String! }
`);

function connection(items: unknown[]) {
  return ({ first, after }: { first?: number; after?: string }) => {
    if (first === undefined || first < 1 || first > 100)
      throw new Error("A connection needs a `first` of 1 to 100.");
    const start = after ? Number(atob(after)) : 0;
    const end = Math.min(start + first, items.length);
    const endCursor = end > start ? btoa(String(end)) : null;
    return { nodes: items.slice(start, end), pageInfo: { hasNextPage: end < items.length, endCursor } };
  };
}

function threadNode(thread: ReviewThread, url: string) {
  const { id, path, line, startLine, side = "RIGHT", isResolved = false, isOutdated = false } = thread;
  const comments = thread.comments.map(({ author, body, isPending }, at) => ({
    author: author === null ? null : { login: author },
    body,
    url: `${url}#discussion_${id}_${at}`,
    createdAt: new Date(Date.UTC(2026, 0, 1, 0, at)).toISOString(),
    pullRequestReview: { url: `${url}#pullrequestreview-${thread.review ?? 0}` },
    diffHunk: thread.diffHunk ?? "",
    state: isPending ? "PENDING" : "SUBMITTED",
  }));
  return {
    __typename: "PullRequestReviewThread",
    id,
    path,
    isResolved,
    isOutdated,
    diffSide: side,
    startDiffSide: startLine && side,
    // GitHub gives line 1 for a thread on a whole file.
    ...(!isOutdated && { line: line ?? 1, startLine }),
    originalLine: line ?? 1,
    originalStartLine: startLine,
    subjectType: line === undefined ? "FILE" : "LINE",
    comments: connection(comments),
  };
}

export async function answerGraphql(github: GitHubState, input: string): Promise<Answer> {
  const { url, state, commits, faults } = github;
  const { query, variables } = JSON.parse(input) as { query: string; variables?: Record<string, unknown> };
  const threads = github.threads.map((thread) => threadNode(thread, url));
  const pullRequest = ({ number }: { number: number }) => {
    if (number !== 7) throw new Error(`Could not resolve to a PullRequest with the number of ${number}.`);
    const reviewThreads = faults.noThreads
      ? new Error("Resource not accessible by integration")
      : connection(threads);
    return {
      id: "PR_7",
      number,
      title: "Cache the prices",
      url,
      state,
      headRefOid: commits.at(-1)?.id,
      reviewThreads,
    };
  };
  const rootValue = {
    repository({ owner, name }: Record<string, string>) {
      if (`${owner}/${name}` === "acme/shop") return { pullRequest };
      throw new Error(`Could not resolve to a Repository with the name '${owner}/${name}'.`);
    },
    node: ({ id }: { id: string }) => threads.find((thread) => thread.id === id),
  };
  return {
    status: 200,
    body: await graphql({ schema: SCHEMA, source: query, variableValues: variables, rootValue }),
  };
}
