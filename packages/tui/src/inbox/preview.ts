/** The lower half of the inbox: a look at the item under the cursor. */
import type { WatchedPane } from "@cueloop/protocol";
import { printableLine } from "@cueloop/schema";
import {
  type InboxEntry,
  isOnlyFrame,
  narrowScreen,
  threadFacts,
  whereAgentRuns,
} from "@cueloop/view-model/internal";
import { cells } from "../text/cells.ts";
import { border, boxed } from "../text/frame.ts";
import { type Row, span, wrapText } from "../text/row.ts";
import type { InboxState } from "./state.ts";

interface Preview {
  title: Row;
  aside: string;
  body: Row[];
}

export function previewRows(state: InboxState, line: InboxEntry, rows: number): Row[] {
  const { cols } = state.size;
  const { title, aside, body } = previewOf(state, line, rows - 1);
  const fits = aside.length < cols >> 1;
  return [
    border("├┤", title, fits ? [span(aside, "faint")] : [], cols),
    ...Array.from({ length: rows - 1 }, (_, index) => boxed([span(" "), ...(body[index] ?? [])], cols)),
  ];
}

function previewOf(state: InboxState, { item, key }: InboxEntry, rows: number): Preview {
  const width = state.size.cols - 4;
  const screen = state.preview?.key === key ? state.preview.screen : "";
  const endOf = (shown: string) =>
    screenLines(shown, width)
      .slice(-rows)
      .map((text) => [span(text, isOnlyFrame(text) && "frame")]);
  switch (item.type) {
    case "pane": {
      const body = endOf(screen || (item.pane.state === "gone" ? "Its pane has closed." : ""));
      return { title: paneTitle(item.pane, state, item.machine), aside: item.pane.agent.detail ?? "", body };
    }
    case "conversation": {
      const { cwd, id, question = "" } = item.conversation;
      const body = screenLines(question, width).map((text) => [span(text)]);
      return { title: [span("cueloop run", "strong"), span(` in ${cwd}`)], aside: id, body };
    }
    case "agent": {
      const { name, cwd, id, limits } = item.agent;
      const body = [[span(whereAgentRuns(item.agent))]];
      if (limits)
        body.push([], ...wrapText(printableLine(limits.hint), width).map((text) => [span(text, "warning")]));
      return {
        title: [span(name, "strong"), span(` in ${cwd}`)],
        aside: id,
        body: screen ? endOf(screen) : body,
      };
    }
    case "thread":
      return {
        title: [span(item.thread.title, "strong")],
        aside: item.thread.id,
        body: threadFacts(item.thread, state.nowMs).map(([name, fact]) => [
          span(name.padEnd(10), "faint"),
          span(fact),
        ]),
      };
  }
}

function paneTitle(
  { id, sessionName, windowName, tmuxSocket }: WatchedPane,
  { servers }: InboxState,
  machine: string | undefined,
): Row {
  const elsewhere =
    tmuxSocket === servers?.[0]?.tmuxSocket ? "" : ` on ${machine ?? tmuxSocket.replace(/^.*\//s, "")}`;
  return [span(id, "strong"), span(` in ${sessionName}:${windowName}${elsewhere}`)];
}

/** Fits an agent's screen into another width. Padding and rules are shortened before any line is wrapped. */
export function screenLines(screen: string, width: number): string[] {
  return narrowScreen(screen, width, cells).flatMap(({ text }) => wrapText(text, width));
}
