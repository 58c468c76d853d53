/** The screen that says where a Thread's feedback goes, and offers the ways to get it there. */
import type { WatchedPane } from "@cueloop/protocol";
import type { ThreadDiscussion } from "@cueloop/schema";
import { describePaneState } from "@cueloop/schema/internal";
import type { ScreenState } from "../screen.ts";
import { border, boxed, footer, noticeRows, overlay } from "../text/frame.ts";
import { type Row, span, type Style, wrapText } from "../text/row.ts";
import { OUTCOME_WORDS } from "../words.ts";
import { agentName, fateOf } from "./fate.ts";

export interface DeliveryState extends ScreenState {
  thread: ThreadDiscussion;
  panes: WatchedPane[];
  /** The instance of the Pane under the cursor. None until the person moves, so that no stray Enter sends. */
  chosen?: string;
}

export function view(state: DeliveryState): Row[] {
  const { thread, size } = state;
  const text = (words: string, style?: Style) =>
    wrapText(words, size.cols - 4).map((line) => [span(line, style)]);
  const fate = thread.message && fateOf(thread);
  const head = [
    ...text(
      thread.agent ? `Feedback goes to ${agentName(thread.agent)}.` : "Feedback goes to no Pane.",
      "strong",
    ),
    ...(fate ? text(fate.sentence, fate.tone) : []),
    [],
    ...text(state.panes.length > 0 ? "Point this Thread at:" : "No agent is running in tmux.", "faint"),
  ];
  const room = Math.max(1, size.rows - 2 - head.length);
  const first = Math.max(0, state.panes.findIndex(({ instance }) => instance === state.chosen) - room + 1);
  const body = [...head, ...state.panes.slice(first, first + room).map((pane) => paneRow(pane, state))];
  const status =
    thread.message && fate ? [span(`${OUTCOME_WORDS[thread.message.outcome]} · ${fate.brief}`)] : [];
  const screen = [
    border("┌┐", [span(thread.title, "strong")], [], size.cols),
    ...Array.from({ length: size.rows - 2 }, (_, index) =>
      boxed([span(" "), ...(body[index] ?? [])], size.cols),
    ),
    footer(hints(state), size.cols < 100 ? [] : status, size.cols),
  ];
  return state.notice ? overlay(screen, noticeRows(state.notice, size.cols), size) : screen;
}

function paneRow(pane: WatchedPane, { chosen, thread }: DeliveryState): Row {
  const here = pane.instance === chosen;
  return [
    span(here ? "›" : " ", here && "cursor"),
    span(` ${agentName({ ...pane.agent, pane })}  ${pane.workspaceLabel}`, here && "strong"),
    span(`  ${describePaneState(pane)}`, "faint"),
    span(pane.instance === thread.agent?.pane?.instance ? "  (now)" : "", "accent"),
  ];
}

function hints({ thread: { message, agent, delivered }, chosen, panes }: DeliveryState): string[] {
  return [
    chosen ? "Enter points" : panes.length > 0 && "j k choose",
    message && agent && "r resend",
    message && "y copy",
    message && !delivered && "m it arrived",
    "q back",
  ].filter((hint) => typeof hint === "string");
}
