/** The screen that says where a Thread's feedback goes, and offers the ways to get it there. */
import { printableLine, type ThreadDiscussion } from "@cueloop/schema";
import {
  agentName,
  agentTitle,
  deliveryStatus,
  type InboxEntry,
  isBoundAgent,
  OUTCOME_WORDS,
} from "@cueloop/view-model/internal";
import type { Editor } from "@cueloop/view-model/internal/screen";
import type { ScreenState } from "../screen.ts";
import { editorRows } from "../text/editor.ts";
import { border, boxed, footer, noticeRows, overlay } from "../text/frame.ts";
import { type Row, span, type Style, wrapText } from "../text/row.ts";
import type { DeliveryEffect } from "./update.ts";

export interface DeliveryState extends ScreenState {
  thread: ThreadDiscussion;
  agents: InboxEntry[];
  /** The key of the agent under the cursor. It is unset until the person moves, so a stray Enter sends nothing. */
  chosen?: string;
  /** The filter is open from `/` until Esc, and takes the letters that are typed meanwhile. */
  filter?: Editor;
  /** What Tab would confirm. */
  confirming?: DeliveryEffect;
}

export function shownAgents({ agents, filter }: DeliveryState): InboxEntry[] {
  const words = (filter?.text ?? "").toLowerCase().split(/\s+/);
  return agents.filter((agent) => words.every((word) => agentTitle(agent).toLowerCase().includes(word)));
}

export function view(state: DeliveryState): Row[] {
  const { thread, size, filter } = state;
  const agents = shownAgents(state);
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
    ...text(state.agents.length > 0 ? "Point this review at:" : "No agent is running.", "faint"),
    ...(filter ? [[span("Filter: ", "accent"), ...(editorRows(filter, size.cols - 12, 1)[0] ?? [])]] : []),
  ];
  const room = Math.max(1, size.rows - 2 - head.length);
  const first = Math.max(0, agents.findIndex(({ key }) => key === state.chosen) - room + 1);
  const body = [...head, ...agents.slice(first, first + room).map((agent) => agentRow(agent, state))];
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

function agentRow(agent: InboxEntry, { chosen, thread }: DeliveryState): Row {
  const { item, key, state } = agent;
  const here = key === chosen;
  const limits = item.type === "agent" ? item.agent.limits : undefined;
  return [
    span(here ? "›" : " ", here && "cursor"),
    span(` ${printableLine(agentTitle(agent))}`, here && "strong"),
    span(`  ${state}`, "faint"),
    span(thread.agent && isBoundAgent(item, thread.agent) ? "  (now)" : "", "accent"),
    span(limits ? `  ${limits.brief}` : "", "warning"),
  ];
}

function hints({ thread: { message, agent, delivered }, chosen, agents, filter }: DeliveryState): string[] {
  if (filter) return ["Esc clears", chosen ? "Enter points" : "↓ ↑ choose"];
  return [
    chosen ? "Enter points" : agents.length > 0 && "j k choose",
    message && agent && "r resend",
    message && "y copy",
    message && !delivered && "m it arrived",
    agents.length > 1 && "/ filter",
    "q back",
  ].filter((hint) => typeof hint === "string");
}
