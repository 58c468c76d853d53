/** What a verdict starts as, what to warn of before it is sent, and the request that sends it. */
import type { Outcome, ThreadDiscussion } from "@cueloop/schema";
import { describeChecks } from "../checks/words.ts";
import { cannedBodies, type CannedComment } from "../comments/canned.ts";
import { isSideScope, type Scope } from "../content/content.ts";
import { plural } from "../text/words.ts";

/** Returns "changes_requested" when there is feedback to send, and undefined otherwise. Approval is never a default. */
export function defaultOutcome(thread: ThreadDiscussion): "changes_requested" | undefined {
  const { message, unsentComments, openComments, workingCopyId } = thread;
  const hasFeedback = message
    ? unsentComments !== undefined
    : openComments > 0 || workingCopyId !== undefined;
  return hasFeedback ? "changes_requested" : undefined;
}

export function verdictWarnings(
  { stale, message, checks, critique }: ThreadDiscussion,
  outcome: Outcome | undefined,
  scope?: Scope,
): string[] {
  const beside =
    scope && isSideScope(scope) ? ["The verdict is on the agent's changes, not on this view"] : [];
  const checked = outcome === "approved" ? describeChecks(checks) : undefined;
  if (checked && checked.tone !== "added") beside.push(`Not every check has passed: ${checked.words}`);
  if (critique?.state === "running") beside.push("A critic is still reading this round");
  if (critique?.proposed)
    beside.push(`${plural(critique.proposed, "finding")} that you have not accepted will not be sent`);
  if (stale) return ["The diff is out of date, so it cannot be approved yet", ...beside];
  if (!message || !outcome || outcome === message.outcome) return beside;
  return [
    outcome === "approved" ? "This takes back your request for changes" : "This takes back your approval",
    ...beside,
  ];
}

/** Returns the parameters of `session.sendMessage` for a verdict on `thread`, which is the Thread as it was shown. */
export function verdictParams(
  thread: ThreadDiscussion,
  { outcome, summary, canned }: { outcome: Outcome; summary: string; canned: CannedComment[] },
) {
  return {
    id: thread.id,
    outcome,
    summary,
    actionBodies: cannedBodies(canned),
    // With these two, the daemon refuses the verdict if the text has changed or someone else has given one meanwhile.
    contentId: thread.contentId,
    followUp: thread.message !== null,
  };
}
