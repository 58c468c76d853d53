/** The words for a critique and its findings, and the order in which findings are listed. */
import { formatLocation } from "@cueloop/review/internal";
import type { ThreadSummary } from "@cueloop/schema";
import { type Finding, SEVERITIES, type Severity } from "@cueloop/schema/internal";
import type { Tone } from "../text/marks.ts";
import { plural } from "../text/words.ts";

export const SEVERITY_TONES: Record<Severity, Tone> = { high: "error", medium: "warning", low: "faint" };

export interface CritiqueStatus {
  /** A few words, for a row of the inbox. */
  brief: string;
  tone: Tone;
  /** One sentence that names the critic. */
  text: string;
  /** Further sentences: why it failed and what to do, what the critic was not shown, and what was held back. */
  details: string[];
}

/** Only a critique that has read all of the current text, and found nothing, says "no findings". */
export function critiqueStatus({
  critique,
  revision,
}: Pick<ThreadSummary, "critique" | "revision">): CritiqueStatus | undefined {
  if (!critique) return undefined;
  const { state, critic = "The critic", failure, leftOut = [], repeated, proposed, total } = critique;
  const details = [
    failure?.message,
    failure?.hint,
    leftOut.length > 0 && `It was not shown: ${leftOut.join(", ")}.`,
    repeated && `It repeated ${plural(repeated, "finding")} that you had dismissed.`,
  ].filter((line) => typeof line === "string");
  const waiting = plural(proposed, "finding");
  if (state === "running")
    return { brief: "critique running", tone: "accent", text: `${critic} is reading this round.`, details };
  if (state === "failed") {
    const text = `The critique failed${proposed > 0 ? `. There ${proposed > 1 ? "are" : "is"} ${waiting} from before` : ""}.`;
    return { brief: "critique failed", tone: "error", text, details };
  }
  const earlier = critique.revision < revision ? `round ${critique.revision}` : "an earlier text";
  const read = critique.isOutdated ? earlier : leftOut.length > 0 ? "part of this round" : "this round";
  const left = proposed > 0 ? `${waiting} to decide` : total > 0 ? "no findings left" : "no findings";
  const text = `${critic} read ${read}: ${left}.`;
  if (proposed > 0) return { brief: waiting, tone: "warning", text, details };
  if (critique.isOutdated) return { brief: "critique out of date", tone: "faint", text, details };
  if (leftOut.length > 0) return { brief: "critique partial", tone: "warning", text, details };
  return { brief: left, tone: total > 0 ? "faint" : "added", text, details };
}

/** Returns the place that the critic named, as in `src/a.ts:3`. */
export const findingPlace = ({ path, side, line, endLine }: Finding): string =>
  formatLocation({ path, side, line: line ?? undefined, endLine });

/** Returns a finding's heading, as in `high · Codex · line changed`. It names a place that the finding is not shown at. */
export function findingLabel(finding: Finding): string {
  const { severity, critic, location, line, orphan, lineChanged } = finding;
  const isAway = !location || (location.line === undefined && line !== null);
  const changed = location?.line === undefined ? "file changed" : "line changed";
  const state = orphan ? "outdated" : lineChanged && changed;
  const place = isAway && `${findingPlace(finding)} is outside this review`;
  return [severity, critic, place, state].filter(Boolean).join(" · ");
}

/** Returns the findings with the gravest first, and otherwise by file and line. */
export function findingsInOrder(findings: readonly Finding[]): Finding[] {
  const rank = ({ severity }: Finding) => SEVERITIES.indexOf(severity);
  return findings.toSorted(
    (a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path) || (a.line ?? 0) - (b.line ?? 0),
  );
}
