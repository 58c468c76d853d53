/** A GitHub pull request, read through `gh`. While it is on screen, its head commit is polled, until it is merged or closed. */
import { durationFromEnv } from "@cueloop/config/internal";
import { fetchPullRequest, type PullRequest, readPullRequest } from "@cueloop/git";
import { RateLimits, readPullRequestFile } from "@cueloop/git/internal";
import { currentRevision } from "@cueloop/review/internal";
import { nothingToReview } from "../given-text.ts";
import type { Capture, CaptureContext, SourceKind } from "../source-kind.ts";

const DEFAULT_POLL_MS = 30_000;
/** A patch that an adapter submitted this recently is taken to show the present head. An older one may have missed a push. */
const JUST_SUBMITTED_MS = 5000;

export const rateLimits = new RateLimits();
/** The addresses of the pull requests that were merged or closed when they were last read. */
const finished = new Set<string>();

export const pullRequestSource: SourceKind<"pr"> = {
  async open({ name }, context) {
    const { number, title, url, headCommit, patch } = noteState(await fetchPullRequest(name, context));
    if (patch.trim() === "")
      throw nothingToReview(`${url} changes no file`, "Run this again once something has been pushed to it.");
    const meta = { title: `#${number} ${title}`, pr: String(number), workflow: "review" };
    return { source: { kind: "pr", url }, type: "diff", meta, content: patch, headCommit };
  },

  key: ({ url }) => [url],

  capture,

  async readImage({ url }, wanted, _file, context) {
    const { headCommit } = context.record;
    return headCommit === undefined ? undefined : readPullRequestFile({ url, headCommit }, wanted, context);
  },

  live: {
    watch({ url }, _env, onChange) {
      const timer = setInterval(() => finished.has(url) || onChange("check"), pollMs()).unref();
      return { ready: Promise.resolve(), close: () => clearInterval(timer) };
    },

    async refresh(source, cause, context) {
      if (cause === "request") return capture(source, context);
      const { record, currentContent } = context;
      const { headCommit } = noteState(
        await rateLimits.run(source.url, context, () => readPullRequest(source.url, context)),
      );
      if (headCommit === record.headCommit) return undefined;
      const ageMs = Date.now() - Date.parse(currentRevision(record).submittedAt);
      if (record.headCommit === undefined && ageMs < JUST_SUBMITTED_MS)
        return { content: currentContent(), headCommit };
      return capture(source, context);
    },

    currentForMs: pollMs,
  },
};

async function capture({ url }: { url: string }, context: CaptureContext): Promise<Capture> {
  const { patch, headCommit } = noteState(
    await rateLimits.run(url, context, () => fetchPullRequest(url, context)),
  );
  return { content: patch, headCommit };
}

function noteState<T extends PullRequest>(pullRequest: T): T {
  const { url, state = "open" } = pullRequest;
  if (state === "open") finished.delete(url);
  else finished.add(url);
  return pullRequest;
}

export function pollMs(): number {
  try {
    return durationFromEnv(process.env, "CUELOOP_PR_POLL_MS", DEFAULT_POLL_MS);
  } catch {
    // The value is not a duration, and a timer has no caller to report that to.
    return DEFAULT_POLL_MS;
  }
}
