/** The screen that says where a Thread's feedback goes, and offers the ways to get it there. */
import type { WatchedPane } from "@cueloop/protocol";
import type { ThreadDiscussion } from "@cueloop/schema";
import { describePaneState } from "@cueloop/schema/internal";
import { agentName, deliveryStatus, OUTCOME_WORDS } from "@cueloop/view-model/internal";
import type { Editor } from "@cueloop/view-model/internal/screen";
import type { ScreenState } from "../screen.ts";
import { editorRows } from "../text/editor.ts";
import { border, boxed, footer, noticeRows, overlay } from "../text/frame.ts";
import { type Row, span, type Style, wrapText } from "../text/row.ts";
import type { DeliveryEffect } from "./update.ts";

export interface DeliveryState extends ScreenState {
  thread: ThreadDiscussion;
  panes: WatchedPane[];
  /** The instance of the Pane under the cursor. It is unset until the person moves, so a stray Enter sends nothing. */
  chosen?: string;
  /** The filter is open from `/` until Esc, and takes the letters that are typed meanwhile. */
  filter?: Editor;
  /** What Tab would confirm. */
  confirming?: DeliveryEffect;
}

const paneName = (pane: WatchedPane) => `${agentName({ ...pane.agent, pane })}  ${pane.workspaceLabel}`;

export function shownPanes({ panes, filter }: DeliveryState): WatchedPane[] {
  const words = (filter?.text ?? "").toLowerCase().split(/\s+/);
  return panes.filter((pane) => words.every((word) => paneName(pane).toLowerCase().includes(word)));
}

export function view(state: DeliveryState): Row[] {
  const { thread, size, filter } = state;
  const panes = shownPanes(state);
  const text = (words: string, style?: Style) =>
    wrapText(words, size.cols - 4).map((line) => [span(line, style)]);
  const delivery = thread.message && deliveryStatus(thread);
  const head = [
    ...text(
      thread.agent ? `Feedback goes to ${agentName(thread.agent)}.` : "Feedback goes to no agent.",
      "strong",
    ),
    ...(delivery ? text(delivery.sentence, delivery.tone) : []),
    [],
    ...text(state.panes.length > 0 ? "Point this review at:" : "No agent is running in tmux.", "faint"),
    ...(filter ? [[span("Filter: ", "accent"), ...(editorRows(filter, size.cols - 12, 1)[0] ?? [])]] : []),
  ];
  const room = Math.max(1, size.rows - 2 - head.length);
  const first = Math.max(0, panes.findIndex(({ instance }) => instance === state.chosen) - room + 1);
  const body = [...head, ...panes.slice(first, first + room).map((pane) => paneRow(pane, state))];
  const status =
    thread.message && delivery ? [span(`${OUTCOME_WORDS[thread.message.outcome]} · ${delivery.brief}`)] : [];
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
    span(` ${paneName(pane)}`, here && "strong"),
    span(`  ${describePaneState(pane)}`, "faint"),
    span(pane.instance === thread.agent?.pane?.instance ? "  (now)" : "", "accent"),
  ];
}

function hints({ thread: { message, agent, delivered }, chosen, panes, filter }: DeliveryState): string[] {
  if (filter) return ["Esc clears", chosen ? "Enter points" : "↓ ↑ choose"];
  return [
    chosen ? "Enter points" : panes.length > 0 && "j k choose",
    message && agent && "r resend",
    message && "y copy",
    message && !delivered && "m it arrived",
    panes.length > 1 && "/ filter",
    "q back",
  ].filter((hint) => typeof hint === "string");
}
