/** Posts a Thread's verdict on a pull request: once, and on the commit that was read. */
import type { DaemonClient } from "@cueloop/client";
import { fetchPullRequest, findReview, type PullRequest, readPullRequest } from "@cueloop/git";
import { postVerdict } from "@cueloop/git/internal";
import { isSameChange } from "@cueloop/review/internal";
import { CueloopError } from "@cueloop/schema";

interface PostRequest {
  id: string;
  /** The pull request's number, address or branch. */
  name: string;
  cwd: string;
  asComment?: boolean;
  inText?: boolean;
}

export async function postThread(client: DaemonClient, request: PostRequest) {
  const { id, name, cwd, asComment } = request;
  let started = await client.call("session.startPost", { id });
  if (started.url !== undefined) return { url: started.url, isNew: false, notices: [] };
  const { mayBePosted, unconfirmedIds = [] } = started;
  const pullRequest = await readPullRequest(name, { cwd });

  // An earlier verdict that arrived unnoticed already holds some of the comments.
  for (const messageId of unconfirmedIds) {
    const url = await findReview(pullRequest, messageId, { cwd });
    if (url === undefined) continue;
    await client.call("session.finishPost", { id, messageId, url });
    started = await client.call("session.startPost", { id });
  }

  const { messageId, outcome } = started.review;
  const headCommit = started.review.headCommit ?? (await commitOfSameChange(client, request));
  if (headCommit === undefined && outcome === "approved" && !asComment) {
    const isPosted = mayBePosted && (await findReview(pullRequest, messageId, { cwd })) !== undefined;
    if (!isPosted) throw notWhatWasRead(id, pullRequest);
  }
  // The line numbers of another diff could put a comment on the wrong line.
  const inText = request.inText || headCommit === undefined;
  const options = { cwd, asComment, inText, mayBePosted };
  const posted = await postVerdict(pullRequest.url, { ...started.review, headCommit }, options);
  await client.call("session.finishPost", { id, messageId, url: posted.url });
  return {
    ...posted,
    notices: [...posted.notices, ...(posted.isNew ? commitNotices(headCommit, pullRequest) : [])],
  };
}

/** For a diff that did not come from the pull request, returns its head commit if that makes the very same change. */
async function commitOfSameChange(
  client: DaemonClient,
  { id, name, cwd }: PostRequest,
): Promise<string | undefined> {
  const { artifact } = await client.call("session.get", { id, view: "full" });
  if (artifact.type !== "diff") return undefined;
  const { patch, headCommit } = await fetchPullRequest(name, { cwd });
  return isSameChange(artifact.content, patch) ? headCommit : undefined;
}

function commitNotices(read: string | undefined, { headCommit }: PullRequest): string[] {
  if (read === headCommit) return [];
  return read === undefined
    ? ["What you read is not the pull request's diff, so any line comments are in the review's text."]
    : [
        `The review is of commit ${read.slice(0, 7)}. The pull request has since moved to ${headCommit.slice(0, 7)}.`,
      ];
}

function notWhatWasRead(id: string, { url }: PullRequest): CueloopError {
  return new CueloopError(
    "invalid_state",
    `This review does not show the changes of ${url}, so it cannot approve them.`,
    {
      hint: `Read them with cueloop review ${url}, or post this with no verdict: add --as-comment.`,
    },
  );
}
