import { CueloopError, printableLine, type ThreadSummary } from "@cueloop/schema";
import type { ReviewThread } from "@cueloop/schema/internal";
import { reviewThreadPlace, reviewThreadText } from "@cueloop/view-model/internal";
import { command } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { print, printJson, say } from "../io/output.ts";
import { withProgress } from "../io/progress.ts";
import { pullRequestReviewOf } from "../review/pull-request-review.ts";

const STATUS_WORDS = { proposed: "", accepted: "passed on", dismissed: "dismissed" };

export const reviewThreads = command({
  summary: "List a pull request's unresolved threads on GitHub, and pass some on to the agent",
  args: ["REVIEW"],
  details:
    "REVIEW must have been opened with cueloop review. In that repository, the pull request's number will do.\n" +
    "A thread that you pass on goes to the agent with your next verdict,\n" +
    "marked as quoted from GitHub. It is never posted back. cueloop session dismiss hides one until it has a new reply.",
  flags: {
    pass: {
      value: "IDS",
      help: "pass these on, with commas between, or all for each that is still undecided",
    },
    json: { help: "print threads, each with id, path, side, line, isOutdated, url, comments and status" },
  },
  examples: ["cueloop review-threads 42", "cueloop review-threads $id --pass all"],
  run: ({ flags: { pass, json }, args: [name = ""] }) =>
    withDaemon(async (client) => {
      const id = await pullRequestReviewOf(client, name);
      const read = await withProgress("Reading the threads", () =>
        client.call("session.reviewThreads", { id }),
      );
      if (read.failure)
        throw new CueloopError("gh_failed", `The threads could not be read from GitHub. ${read.failure}`);
      let { threads } = read;
      if (pass !== undefined) {
        const passed = chosen(threads, pass, id);
        for (const thread of passed)
          await client.call("session.acceptFinding", { id, findingId: thread.id, view: "summary" });
        const discussion = await client.call("session.get", { id, view: "discussion" });
        threads = discussion.reviewThreads?.threads ?? [];
        say(passed.length > 0 ? nextSteps(id, discussion) : "No thread was left to pass on.");
      }
      if (json) return printJson({ threads });
      if (threads.length === 0) return say("The pull request has no unresolved threads.");
      print(threads.map(describe).join("\n\n"));
    }),
});

/** Throws before anything is passed on, if an id is unknown. */
function chosen(threads: ReviewThread[], names: string, id: string): ReviewThread[] {
  if (names === "all") return threads.filter(({ status }) => status === "proposed");
  return names.split(",").map((name) => {
    const found = threads.find((thread) => thread.id === name.trim());
    if (found) return found;
    throw new CueloopError(
      "not_found",
      `The pull request has no unresolved thread "${printableLine(name)}".`,
      {
        hint: `See its threads with: cueloop review-threads ${id}`,
      },
    );
  });
}

function nextSteps(id: string, { agent, awaited }: Omit<ThreadSummary, "view">): string {
  const send = `cueloop session send-message ${id} --outcome changes_requested`;
  const bind = `This review has no agent yet. Choose one with: cueloop session bind-pane ${id} AGENT\n`;
  return `${agent || awaited ? "" : bind}The agent gets them with your next verdict: ${send}`;
}

function describe(thread: ReviewThread): string {
  const { id, side, isOutdated, status } = thread;
  const remarks = [side === "old" && "old side", isOutdated && "outdated", STATUS_WORDS[status]].filter(
    Boolean,
  );
  const heading = [printableLine(id), reviewThreadPlace(thread), remarks.join(", ")].join("  ").trimEnd();
  return `${heading}\n${reviewThreadText(thread).replace(/^/gm, "  ")}`;
}
