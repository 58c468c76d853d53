/** What the inbox lists. A new kind of item needs a case in `describe`, in `previewOf` and in the effect of opening it. */
import type { WatchedPane } from "@cueloop/protocol";
import type { AgentState, Conversation, ThreadSummary } from "@cueloop/schema";
import { describePaneState, PANE_MARKS } from "@cueloop/schema/internal";
import type { Tone } from "../text/marks.ts";
import { OUTCOME_WORDS } from "../text/words.ts";
import { deliveryStatus } from "../verdict/delivery-status.ts";

export type InboxItem =
  | { type: "pane"; pane: WatchedPane }
  | { type: "thread"; thread: ThreadSummary }
  | { type: "conversation"; conversation: Conversation };

/** From the most urgent to the least. */
const URGENCIES = [
  "blocked",
  "awaited",
  "just-done",
  "to-review",
  "done",
  "unknown",
  "running",
  "gone",
  "resolved",
] as const;
type Urgency = (typeof URGENCIES)[number];

/** An item in the terms that all kinds share. */
export interface InboxEntry {
  item: InboxItem;
  /** The same for as long as the item exists. */
  key: string;
  urgency: Urgency;
  mark: string;
  state: string;
  tone: Tone;
  unseen: boolean;
  /** The agent, or the kind of artifact. */
  kind: string;
  /** What tells it from its neighbours, where its workspace does not. It is shown at any width. */
  title?: string;
  workspace: string;
  branch: string;
  /** Shown where there is room. */
  note: string;
  id: string;
  since: string;
}

const PANE_URGENCY_AND_TONE: Record<AgentState, [Urgency, Tone]> = {
  "needs-input": ["blocked", "error"],
  done: ["done", "added"],
  unknown: ["unknown", "warning"],
  running: ["running", "accent"],
  gone: ["gone", "faint"],
};

export const paneKey = ({ tmuxSocket, instance }: WatchedPane): string => `${tmuxSocket} ${instance}`;

export function inboxEntry(item: InboxItem): InboxEntry {
  switch (item.type) {
    case "pane":
      return { item, ...describePane(item.pane) };
    case "thread":
      return { item, ...describeThread(item.thread) };
    case "conversation":
      return { item, ...describeConversation(item.conversation) };
  }
}

/** One that `cueloop run` left at a dialog. */
function describeConversation({ id, agent, cwd, title, updatedAt }: Conversation): Omit<InboxEntry, "item"> {
  return {
    key: id,
    urgency: "blocked",
    mark: PANE_MARKS["needs-input"],
    state: "run waits",
    tone: "error",
    unseen: false,
    kind: agent,
    title,
    workspace: cwd.replace(/^.*\/(?=.)/s, ""),
    branch: "",
    note: "",
    id: "",
    since: updatedAt,
  };
}

function describePane(pane: WatchedPane): Omit<InboxEntry, "item"> {
  const { state, reason, unseen } = pane;
  const [urgency, tone] = PANE_URGENCY_AND_TONE[state];
  const dormant = reason === "no-turn-yet" || reason === "exited";
  return {
    key: paneKey(pane),
    urgency: state === "done" && unseen ? "just-done" : urgency,
    mark: reason === "error" ? "✗" : dormant ? "·" : PANE_MARKS[state],
    state: describePaneState(pane),
    tone: reason === "error" ? "removed" : dormant ? "faint" : tone,
    unseen,
    kind: pane.agent.label,
    workspace: pane.workspaceLabel,
    branch: pane.branch ?? "",
    note: pane.excerpt?.replace(/\s+/g, " ") ?? "",
    id: pane.id,
    since: pane.stateChangedAt,
  };
}

function describeThread(thread: ThreadSummary): Omit<InboxEntry, "item"> {
  const { workspace } = thread;
  return {
    key: thread.id,
    ...threadStatus(thread),
    unseen: false,
    kind: thread.artifact.type,
    title: thread.title,
    workspace: workspace.repoRoot.replace(/^.*\/(?=.)/s, ""),
    branch: workspace.branch,
    note: "",
    id: thread.agent?.pane?.id ?? "",
    since: thread.updatedAt,
  };
}

function threadStatus(thread: ThreadSummary): Pick<InboxEntry, "urgency" | "mark" | "state" | "tone"> {
  const { message, awaited, revision, hold, aftermath, stale, unsentComments, agentReplied } = thread;
  if (!message) {
    const urgency = awaited ? "awaited" : "to-review";
    if (stale) return { urgency, mark: "◆", state: "out of date", tone: "error" };
    const state = awaited ? "agent waiting" : revision > 1 ? `round ${revision} to review` : "to review";
    return { urgency, mark: "◆", state, tone: "warning" };
  }
  if (unsentComments && !hold)
    return { urgency: "to-review", mark: "◆", state: `${unsentComments} not sent`, tone: "warning" };
  const isAnswered = agentReplied && message.outcome !== "approved";
  if (!hold && !aftermath && !isAnswered) {
    const state = agentReplied ? "approved, replied" : OUTCOME_WORDS[message.outcome];
    return { urgency: "resolved", mark: "◇", state, tone: "faint" };
  }
  const { brief: state, tone, stuck } = deliveryStatus(thread);
  return stuck
    ? { urgency: "to-review", mark: "◆", state, tone }
    : { urgency: "running", mark: "◇", state, tone };
}

/** Of the blocked, the longest wait leads. Of all others, the newest. */
export function byUrgency(a: InboxEntry, b: InboxEntry): number {
  const older = Number(a.since > b.since) - Number(a.since < b.since);
  return (
    URGENCIES.indexOf(a.urgency) - URGENCIES.indexOf(b.urgency) || (a.urgency === "blocked" ? older : -older)
  );
}

/** Every word must occur somewhere. The note is left out, or rows would come and go as agents print. */
export function filterEntries(entries: InboxEntry[], filter: string): InboxEntry[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return entries;
  return entries.filter(({ item, state, urgency, unseen, kind, title, workspace, branch, id, key }) => {
    const more =
      item.type === "pane"
        ? [item.pane.state, item.pane.agent.kind, item.pane.sessionName, item.pane.windowName]
        : [key];
    const text = [
      item.type,
      state,
      urgency,
      unseen ? "unseen" : "",
      kind,
      title,
      workspace,
      branch,
      id,
      ...more,
    ]
      .join(" ")
      .toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
