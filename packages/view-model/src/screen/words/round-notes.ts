/**
 * What stands above a round's text: the verdict that led to it, the agent's closing message, open rejections, the
 * notices about an agent's changes, the checks, the critique and the threads on GitHub. A turn has its prompt there.
 */
import { describeOwnPrompt } from "../../changes/own-prompts.ts";
import { aboutShown, describeNotice, hasUnnamedPaths } from "../../changes/words.ts";
import { describeChecks, describeEachCheck, describeReturns } from "../../checks/words.ts";
import { waitingThreads } from "../../comments/review-thread-words.ts";
import { earlierRoundOf, isSideScope } from "../../content/content.ts";
import { critiqueStatus } from "../../critique/words.ts";
import type { Tone } from "../../text/marks.ts";
import { OUTCOME_WORDS, plural } from "../../text/words.ts";
import type { ReviewState } from "../state.ts";

export interface RoundNote {
  /** A notice has no label. */
  label?: string;
  text: string;
  tone: Tone;
  isPrompt?: boolean;
  /** True when a person or an agent wrote the text, which a browser then renders. */
  isMarkdown?: boolean;
  /** True when the note names only the first few of its files. */
  hasMorePaths?: boolean;
}

export function roundNotes(state: ReviewState): RoundNote[] {
  const parts = isSideScope(state.content.scope)
    ? [prompt, notices]
    : [verdict, closingMessage, rejections, notices, checks, critique, reviewThreads];
  return parts.flatMap((notesOf) => notesOf(state));
}

function prompt({ content: { scope } }: ReviewState): RoundNote[] {
  if (scope.type !== "turn") return [];
  const typed = scope.turn.prompt.trim().replace(/\n\s*\n/g, "\n");
  return [
    {
      label: "prompt",
      tone: "accent",
      text: describeOwnPrompt(typed) ?? (typed || "(not recorded)"),
      isPrompt: true,
    },
  ];
}

function checks({ thread: { checks: summary }, content: { scope } }: ReviewState): RoundNote[] {
  const tone = describeChecks(summary)?.tone;
  if (!summary || !tone || scope.type === "round") return [];
  return [
    {
      label: "checks",
      tone,
      text: `${describeEachCheck(summary)}. ${describeReturns(summary) ?? ""}`.trim(),
    },
  ];
}

function critique({ thread, content: { scope } }: ReviewState): RoundNote[] {
  const status = critiqueStatus(thread);
  if (!status || scope.type === "round") return [];
  return [{ label: "critique", tone: status.tone, text: [status.text, ...status.details].join(" ") }];
}

function reviewThreads({ thread, content: { scope } }: ReviewState): RoundNote[] {
  const { threads = [], failure } = thread.reviewThreads ?? {};
  if (scope.type === "round") return [];
  if (failure)
    return [
      {
        label: "GitHub",
        tone: "warning",
        text: `Its threads could not be read, so any here may be out of date. ${failure}`,
      },
    ];
  if (threads.length === 0) return [];
  const text = `${plural(threads.length, "thread")} unresolved, ${waitingThreads(thread).length} to pass on or dismiss.`;
  return [{ label: "GitHub", tone: "faint", text }];
}

function notices({ thread, content, unfoldsNotices: allPaths }: ReviewState): RoundNote[] {
  return (aboutShown(thread, content)?.notices ?? []).map((notice) => ({
    text: describeNotice(notice, { allPaths }),
    tone: notice.type === "brought-in" ? "faint" : "warning",
    hasMorePaths: hasUnnamedPaths(notice) && !allPaths,
  }));
}

/** Gives the summary of the verdict on the round that is shown, or that the text is compared with. */
function verdict({ content: { scope }, thread }: ReviewState): RoundNote[] {
  const round = thread.rounds.find(({ revision }) => revision === earlierRoundOf(scope)?.round);
  if (!round?.verdict?.summary.trim()) return [];
  const label = `round ${round.revision}, ${OUTCOME_WORDS[round.verdict.outcome]}`;
  return [{ label, tone: "faint", text: round.verdict.summary.trim(), isMarkdown: true }];
}

function closingMessage({ content: { scope }, thread }: ReviewState): RoundNote[] {
  const shown = scope.type === "round" ? scope.round : thread.revision;
  const closing = thread.rounds.find(({ revision }) => revision === shown)?.closingMessage;
  if (!closing) return [];
  const name = thread.agent?.label ?? "agent";
  const isScreen = closing.from === "screen";
  return [
    {
      label: isScreen ? `${name}, last lines` : name,
      tone: "accent",
      text: closing.text,
      isMarkdown: !isScreen,
    },
  ];
}

/** Names the rejections that the agent has left alone, which a view of only what changed would not show. */
function rejections({ content: { scope }, thread: { curation } }: ReviewState): RoundNote[] {
  if (scope.type !== "since" || curation.length === 0) return [];
  const paths = [...new Set(curation.map(({ path }) => path))].join(", ");
  return [
    { label: "still open", tone: "warning", text: `${plural(curation.length, "rejection")}, in ${paths}` },
  ];
}
