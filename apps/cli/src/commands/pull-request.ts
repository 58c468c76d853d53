import { reviewAsMarkdown } from "@cueloop/git/internal";
import { printable } from "@cueloop/schema";
import { PASSED_ON_KIND } from "@cueloop/schema/internal";
import { command, usageError } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { OPENER_FLAGS, openThread } from "../review/opener.ts";
import { print, printJson, say } from "../io/output.ts";
import { withProgress } from "../io/progress.ts";
import { postThread } from "../review/post.ts";
import { asksToReopen, reopenThread } from "../review/reopen.ts";
import { pullRequestReviewOf, unhashed } from "../review/pull-request-review.ts";

export const review = command({
  summary: "Review a pull request",
  args: ["[PR]"],
  details:
    "PR is a number, an address or a branch, as gh takes it. With none, it opens the latest that has no verdict.\n" +
    "Nothing is sent to GitHub until you run cueloop review-post.",
  flags: OPENER_FLAGS,
  examples: ["cueloop review 42", "cueloop review https://github.com/OWNER/REPO/pull/42 --no-tui"],
  run({ flags, args: [name] }) {
    if (name === undefined || asksToReopen(flags, name)) {
      return reopenThread(flags, name, {
        what: "pull request",
        opener: "cueloop review PR",
        among: { pullRequest: true },
      });
    }
    return openThread(flags, "Fetching the pull request", () => ({ kind: "pr", name: unhashed(name) }));
  },
});

export const reviewPost = command({
  summary: "Post a verdict and its line comments on the pull request, once",
  args: ["REVIEW", "[PR]"],
  details:
    "Prints its address on GitHub. REVIEW may be the number of a pull request that you reviewed in this repository.\n" +
    "PR is needed only if the review was not opened with cueloop review.",
  flags: {
    "as-comment": { help: "post it without approving or blocking, as on your own pull request" },
    "in-text": { help: "put the line comments into the review's text" },
    print: { help: "post nothing, and print the review as Markdown" },
    json: { help: "print id, url, and posted, which is false if it was there already" },
  },
  examples: ["cueloop review-post 42", "cueloop review-post $id"],
  run: ({ flags, args: [thread = "", given] }) =>
    withDaemon(async (client) => {
      const id = await pullRequestReviewOf(client, thread);
      if (flags.print) {
        const started = await client.call("session.startPost", { id });
        const text = reviewAsMarkdown(started.review);
        return flags.json ? printJson({ id, text, posted: false }) : print(printable(text));
      }
      const { source, artifact, workspace, annotations } = await client.call("session.get", {
        id,
        view: "discussion",
      });
      const ownUrl = source?.kind === "pr" ? source.url : undefined;
      const own = ownUrl ?? artifact.meta.pr;
      const name = given === undefined ? own : unhashed(given);
      if (name === undefined) {
        throw usageError(`Review ${id} is not of a pull request.`, `Name one: cueloop review-post ${id} PR`);
      }
      if (ownUrl !== undefined && name !== ownUrl && name !== artifact.meta.pr) {
        throw usageError(`That review is of ${own}, not of ${name}.`, "Leave PR out.");
      }
      const request = {
        id,
        name: ownUrl ?? name,
        cwd: workspace.repoRoot,
        asComment: flags["as-comment"],
        inText: flags["in-text"],
      };
      const { url, isNew, notices } = await withProgress("Posting the review", () =>
        postThread(client, request),
      );
      for (const notice of notices) say(notice);
      if (isNew && annotations.some(({ kind }) => kind === PASSED_ON_KIND))
        say(
          "The threads that you passed on, and your replies to them, are for the agent and were not posted.",
        );
      if (flags.json) return printJson({ id, url, posted: isNew });
      if (!isNew) say("This verdict has been posted already.");
      print(url);
    }),
});
