/** What stands above a round's text: the verdict that led to it, the agent's closing message, and open rejections. */
import { OUTCOME_WORDS, plural } from "@cueloop/view-model/internal";
import type { Row } from "../../text/row.ts";
import type { ReviewState } from "../state.ts";
import { labelled } from "./comment-rows.ts";

export function roundRows(state: ReviewState, width: number): Row[] {
  return [...verdictRows(state, width), ...closingRows(state, width), ...rejectionRows(state, width)];
}

/** Draws the summary of the verdict on the round that is shown, or that the text is compared with. */
function verdictRows({ content: { scope }, thread }: ReviewState, width: number): Row[] {
  const round =
    scope.type === "whole" ? undefined : thread.rounds.find(({ revision }) => revision === scope.round);
  if (!round?.verdict?.summary.trim()) return [];
  const label = `round ${round.revision}, ${OUTCOME_WORDS[round.verdict.outcome]}:`;
  return labelled(label, "faint", round.verdict.summary.trim(), width);
}

function closingRows({ content: { scope }, thread }: ReviewState, width: number): Row[] {
  const shown = scope.type === "round" ? scope.round : thread.revision;
  const closing = thread.rounds.find(({ revision }) => revision === shown)?.closingMessage;
  if (!closing) return [];
  const name = thread.agent?.label ?? "agent";
  return labelled(
    closing.from === "screen" ? `${name}, last lines:` : `${name}:`,
    "accent",
    closing.text,
    width,
  );
}

/** Names the rejections that the agent has left alone, which a view of only what changed would not show. */
function rejectionRows({ content: { scope }, thread: { curation } }: ReviewState, width: number): Row[] {
  if (scope.type !== "since" || curation.length === 0) return [];
  const paths = [...new Set(curation.map(({ path }) => path))].join(", ");
  return labelled("still open:", "warning", `${plural(curation.length, "rejection")}, in ${paths}`, width);
}
