/** The words, marks and order in which checks are shown. */
import type { CheckResult, ChecksSummary, CheckStatus } from "@cueloop/schema/internal";
import type { Tone } from "../text/marks.ts";

interface StatusWords {
  mark: string;
  words: string;
  tone: Tone;
}

/** Listed from the status that the person should see first to the one that they should see last. */
export const CHECK_STATUSES: Record<CheckStatus, StatusWords> = {
  failed: { mark: "✗", words: "failed", tone: "error" },
  "timed-out": { mark: "✗", words: "timed out", tone: "error" },
  error: { mark: "!", words: "could not run", tone: "error" },
  running: { mark: "…", words: "running", tone: "accent" },
  queued: { mark: "…", words: "queued", tone: "faint" },
  "out-of-date": { mark: "?", words: "out of date", tone: "warning" },
  "not-allowed": { mark: "○", words: "not allowed", tone: "warning" },
  passed: { mark: "✓", words: "passed", tone: "added" },
};
const RANKS = Object.keys(CHECK_STATUSES);

type Named = Pick<CheckResult, "name" | "status">;

export const isCheckFailure = ({ status }: Named): boolean => status === "failed" || status === "timed-out";

export const isCheckUnderWay = ({ status }: Named): boolean => status === "queued" || status === "running";

/** Checks with the same status keep the order of the settings. */
export function checksInOrder<T extends Named>(results: readonly T[]): T[] {
  return results.toSorted((a, b) => RANKS.indexOf(a.status) - RANKS.indexOf(b.status));
}

/** Sums all checks up in a few words, such as `tests failed`. It says `passed` only when every one has. */
export function describeChecks(checks: ChecksSummary | undefined): StatusWords | undefined {
  const results = checks?.results ?? [];
  const [first] = checksInOrder(results);
  if (!first) return undefined;
  const own = CHECK_STATUSES[first.status];
  const alike = results.filter(({ status }) => status === first.status).length;
  const subject = alike === 1 ? first.name : alike === results.length ? "checks" : `${alike} checks`;
  return { ...own, words: `${subject} ${own.words}` };
}

/** Names each check with its status, as in `✗ tests failed · ✓ lint passed`. */
export function describeEachCheck({ results }: ChecksSummary): string {
  return checksInOrder(results)
    .map(({ name, status }) => `${CHECK_STATUSES[status].mark} ${name} ${CHECK_STATUSES[status].words}`)
    .join(" · ");
}

/** Says what has become of a failure that goes back to the agent. */
export function describeReturns({ returns, withAgent }: ChecksSummary): string | undefined {
  if (withAgent === "returned") return "The failure has gone back to the agent.";
  if (returns === 0) return undefined;
  return `A failure has gone back to the agent ${returns === 1 ? "once" : "twice"}.`;
}

/** Gives a check's status with its exit code and time, as in `failed (exit 1, 2.5 s)`. */
export function describeCheck({ status, exitCode, durationMs }: CheckResult): string {
  const facts = [
    exitCode && `exit ${exitCode}`,
    durationMs !== undefined && `${(durationMs / 1000).toFixed(1)} s`,
  ].filter(Boolean);
  return CHECK_STATUSES[status].words + (facts.length > 0 ? ` (${facts.join(", ")})` : "");
}

/** `added` has the names that `session.commentOnChecks` gave. */
export function describeAddedFailures(added: string[]): string {
  if (added.length === 0) return "That failure is in your feedback already.";
  return `Added to your feedback, as a comment on the review: ${added.join(", ")}.`;
}
