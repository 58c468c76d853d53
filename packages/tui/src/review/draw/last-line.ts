/** Draws the last line, which has hints for the present mode and the status of the feedback. */
import {
  agentName,
  agentSourceOf,
  deliveryStatus,
  describeChecks,
  isCheckFailure,
  OUTCOME_WORDS,
  plural,
  waitingThreads,
} from "@cueloop/view-model/internal";
import {
  keyFor,
  noteHere,
  type ReviewAction,
  type ReviewState,
  shownOutcome,
} from "@cueloop/view-model/internal/screen";
import { clip } from "../../text/cells.ts";
import { footer } from "../../text/frame.ts";
import { type Row, span } from "../../text/row.ts";

/** Two corners, and a space at each end of the status. */
const BORDER_CELLS = 4;
const MIN_COLS_FOR_AGENT = 80;
const MIN_COLS_FOR_CHECKS = 100;
const MAX_CHECK_CELLS = 24;

export const lastLine = (state: ReviewState): Row => footer(hints(state), status(state), state.size.cols);

function hints(state: ReviewState): string[] {
  const { mode, selectedFrom, words, thread, content } = state;
  const keys = (...actions: ReviewAction[]) => actions.map((action) => keyFor(state, action)).join(" ");
  if (mode.type === "writing")
    return ["Ctrl-J new line", "Esc keeps the draft", "Ctrl-G editor", "Enter saves"];
  if (mode.type === "verdict")
    return shownOutcome(state, mode)
      ? ["Tab switches", "Esc goes back", "Enter sends"]
      : ["Esc goes back", "Tab chooses"];
  if (mode.type === "searching") return ["Esc goes back", "Enter finds"];
  if (mode.type === "filtering") return ["!word leaves out", "Esc clears", "Enter keeps"];
  if (mode.type === "picking") return ["type to filter", "↓ ↑ move", "Esc goes back", "Enter picks"];
  if (mode.type === "help") return [`${keys("down", "up")} scroll`, "any other key closes"];

  const comment = `${keys("comment")} comment`;
  const suggest = `${keys("suggest")} suggest`;
  const search = `${keys("search")} search`;
  const help = `${keys("help")} help`;
  if (words)
    return [`${keys("next_word", "prev_word")} word`, `${keys("right", "left")} extend`, suggest, comment];
  if (selectedFrom !== undefined)
    return [`${keys("down", "up")} extend`, `${keys("cancel")} clears`, suggest, comment];
  const rounds =
    thread.rounds.length > 1
      ? [`${keys("rounds")} ${content.scope.type === "since" ? "whole change" : "rounds"}`]
      : [];
  const quit = `${keys("quit")} quit`;
  const agent = thread.delivered || !thread.message ? [] : [`${keys("agent")} agent`];
  const waiting = thread.critique?.proposed ? "finding" : waitingThreads(thread).length > 0 && "thread";
  const nextFinding = waiting ? [`${keys("next_note")} next ${waiting}`] : [];
  const note = waiting && noteHere(state, "finding");
  if (note) {
    const [accept, edit] = note.isQuote ? ["pass on", "add words"] : ["accept", "edit"];
    const decisions = [`${keys("edit_finding")} ${edit}`, `${keys("dismiss_finding")} dismiss`];
    return [`${keys("accept_finding")} ${accept}`, ...decisions, ...nextFinding, comment, help];
  }
  if (content.scope.type === "round") return [...agent, quit, ...rounds, search, help];
  const turns = `${keys("prev_turn", "next_turn")} turns`;
  const back = `${keys("cancel")} back`;
  if (content.scope.type === "turn")
    return [back, turns, `${keys("undo_turn")} undo it`, comment, search, help];
  if (content.scope.type === "tree") return [back, comment, turns, search, help];
  if (agentSourceOf(thread)) rounds.push(turns, `${keys("whole_tree")} whole tree`);
  if (thread.unsentComments) return [`${keys("submit")} send`, comment, ...agent, quit, ...rounds, help];
  if (thread.message)
    return [...agent, quit, comment, `${keys("submit")} follow up`, ...rounds, search, help];
  const own = content.isDiff
    ? [`${keys("expand")} context`, `${keys("viewed")} viewed`]
    : [`${keys("cut")} cut`, `${keys("edit")} edit`];
  const results = thread.checks?.results ?? [];
  const checks = [
    ...(results.length > 0 ? [`${keys("checks")} checks`] : []),
    ...(results.some(isCheckFailure) ? [`${keys("add_failures")} add failure`] : []),
  ];
  return [
    comment,
    `${keys("submit")} send`,
    ...nextFinding,
    ...checks,
    ...rounds,
    `${keys("span")} select`,
    search,
    ...own,
    help,
  ];
}

/** The status says only what the daemon has confirmed. */
function status({ thread, connection, size }: ReviewState): Row {
  if (connection === "deleted") return [span("this review was deleted", "error")];
  if (connection === "lost") return [span("daemon lost, reconnecting", "error")];
  if (thread.unsentComments)
    return [span(`${plural(thread.unsentComments, "comment")} stored · not sent`, "warning")];
  if (thread.message) {
    const { line, tone } = deliveryStatus(thread);
    const outcome = `${OUTCOME_WORDS[thread.message.outcome]} · `;
    return [
      span(outcome.length + line.length + BORDER_CELLS <= size.cols ? outcome : "", "strong"),
      span(line, tone),
    ];
  }
  const kept = [
    thread.workingCopyId && "edits",
    thread.openComments > 0 && plural(thread.openComments, "comment"),
  ].filter(Boolean);
  const stored = kept.length > 0 ? `${kept.join(" and ")} stored · ` : "";
  const to = thread.agent && size.cols >= MIN_COLS_FOR_AGENT ? ` · to ${agentName(thread.agent)}` : "";
  // The checks are also named above the diff, but that scrolls out of sight.
  const checked = size.cols >= MIN_COLS_FOR_CHECKS ? describeChecks(thread.checks) : undefined;
  const checks = checked
    ? [span(`${checked.mark} ${clip(checked.words, MAX_CHECK_CELLS)}`, checked.tone), span(" · ", "faint")]
    : [];
  return [
    ...checks,
    span(stored),
    thread.awaited ? span("agent waiting", "accent") : span(`not sent${to}`, "faint"),
  ];
}
