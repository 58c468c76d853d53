/** Describes each kind of inbox item in the same terms: how urgent it is, and the words that a list shows for it. */
import type { WatchedPane } from "@cueloop/protocol";
import type { InboxItem } from "@cueloop/protocol/internal";
import type { Agent, AgentReason, AgentState, Conversation, ThreadSummary } from "@cueloop/schema";
import { type AgentWork, chosenWindowName, describePaneState, PANE_MARKS } from "@cueloop/schema/internal";
import { describeChecks } from "../checks/words.ts";
import { critiqueStatus } from "../critique/words.ts";
import type { Tone } from "../text/marks.ts";
import { branchName, OUTCOME_WORDS } from "../text/words.ts";
import { deliveryStatus } from "../verdict/delivery-status.ts";

/**
 * `awaited` is a Thread whose agent waits for the verdict, and `just-done` is a Pane that finished unseen.
 * `done-with-changes` is an agent outside tmux that has finished, with changes that nobody has approved.
 */
export type Urgency =
  | "blocked"
  | "awaited"
  | "just-done"
  | "to-review"
  | "done-with-changes"
  | "running"
  | "unknown"
  | "done"
  | "gone"
  | "resolved";

export interface InboxEntry {
  item: InboxItem;
  /** The key stays the same for as long as the item exists. */
  key: string;
  urgency: Urgency;
  mark: string;
  state: string;
  /** The state in one word, for a narrow list. It is absent where `state` is short already. */
  shortState?: string;
  tone: Tone;
  unseen: boolean;
  /** The name that the person gave the agent or its window. Without one, and for a Thread, it is the kind. */
  name: string;
  /** Follows the name where another agent would look the same. `withDistinctNames` sets it. */
  tag?: string;
  /** The kind of agent, or of artifact. */
  kind: string;
  work?: AgentWork;
  isDismissed: boolean;
  /** The entry is a review that follows its agent. `arrangeInbox` sets it. */
  isUnderAgent?: boolean;
  /** A Thread's title. It tells apart the reviews of one workspace, so it is shown at any width. */
  title?: string;
  /** On another machine, it starts with that machine's name and a colon. */
  workspace: string;
  branch: string;
  /** The agent's last words, which are shown where there is room. */
  note: string;
  /** The id of the item's tmux pane, or an empty string. */
  id: string;
  /** When the item came into its present state. */
  since: string;
}

const PANE_URGENCY_AND_TONE: Record<AgentState, [Urgency, Tone]> = {
  "needs-input": ["blocked", "error"],
  done: ["done", "added"],
  unknown: ["unknown", "warning"],
  running: ["running", "accent"],
  gone: ["gone", "faint"],
};

const SHORT_PANE_STATES: Partial<Record<AgentState | AgentReason, string>> = {
  "needs-input": "input",
  other: "input",
  permission: "permission",
  question: "question",
  plan: "plan",
  trust: "trust",
  login: "login",
};

/** How a round, or its agent, is shown while its checks keep it from the person. */
const WITH_CHECKS = { urgency: "running", mark: "◇", shortState: "checks", tone: "accent" } as const;
const WITH_AGENT_WORDS = { checking: "checks running", returned: "check went back" };

const lastName = (folder: string) => folder.replace(/^.*\/(?=.)/s, "");

export const paneKey = ({ tmuxSocket, instance }: WatchedPane): string => `${tmuxSocket} ${instance}`;

/** Returns what names an item's agent in an `agent.*` method. A Thread is no agent. */
export function agentAddress(item: InboxItem): { agent: string; tmuxSocket?: string } | undefined {
  if (item.type !== "thread" && item.machine !== undefined) return { agent: item.agentId ?? "" };
  switch (item.type) {
    case "pane":
      return { agent: item.pane.id, tmuxSocket: item.pane.tmuxSocket };
    case "conversation":
      return { agent: item.conversation.id };
    case "agent":
      return { agent: item.agent.id };
    case "thread":
      return undefined;
  }
}

type Description = Omit<InboxEntry, "item" | "isDismissed">;

export function inboxEntry(item: InboxItem): InboxEntry {
  const entry = describeItem(item);
  if (item.machine === undefined) return entry;
  const placed = { ...entry, workspace: `${item.machine}:${entry.workspace}` };
  if (!item.isStale) return placed;
  // The row keeps its urgency, so that a short break of the link does not shuffle the list.
  return { ...placed, mark: "?", state: `stale: ${entry.state}`, shortState: "stale", tone: "faint" };
}

function describeItem(item: InboxItem): InboxEntry {
  if (item.type === "thread") {
    const own = describeThread(item.thread);
    return { item, ...own, isDismissed: item.dismissed === true && own.urgency !== "awaited" };
  }
  const { givenName, work, dismissed = false } = item;
  const own =
    item.type === "pane"
      ? describePane(item.pane)
      : item.type === "agent"
        ? describeAgent(item.agent, item.since, item.binding?.label)
        : describeConversation(item.conversation, item.agentId);
  // Outside tmux nothing says whether the person has looked, so changes that nobody has approved stand for that.
  const hasUnseenWork = item.type !== "pane" && typeof work?.changes === "object" && work.changes.files > 0;
  const awaitsChecks = item.awaitsChecks && (own.urgency === "done" || own.urgency === "just-done");
  return {
    item,
    ...own,
    urgency: own.urgency === "done" && hasUnseenWork ? "done-with-changes" : own.urgency,
    ...(awaitsChecks && { ...WITH_CHECKS, state: "being checked", unseen: false }),
    name: givenName ?? own.name,
    // Early in a turn, the agent's last output is the prompt, which the row already has as its task.
    note: own.urgency === "running" && work?.task && own.note.includes(work.task) ? "" : own.note,
    work: work ? { ...work, task: work.task ?? own.work?.task } : own.work,
    isDismissed: dismissed && own.urgency !== "blocked",
  };
}

function describeConversation(conversation: Conversation, agentId: string | undefined): Description {
  const { id, agent, cwd, title, state, updatedAt } = conversation;
  const status =
    state === "waiting"
      ? { ...agentStatus({ state: "needs-input", unseen: false }), state: "run waits", shortState: undefined }
      : agentStatus({ state: state === "active" ? "running" : "done", unseen: false });
  return {
    // A conversation's own id changes once its agent has named it.
    key: agentId ?? id,
    ...status,
    name: agent,
    kind: agent,
    work: title ? { task: title } : undefined,
    workspace: lastName(cwd),
    branch: "",
    note: "",
    id: "",
    since: updatedAt,
  };
}

function describeAgent(
  { id, name, kind, cwd, state, reason, limits }: Agent,
  since: string,
  label = kind,
): Description {
  const status = agentStatus({ state, reason: reason ?? undefined, unseen: false });
  return {
    key: id,
    ...status,
    name,
    kind: label,
    workspace: lastName(cwd),
    branch: "",
    note: limits?.brief ?? "",
    id: "",
    since,
  };
}

function agentStatus({ state, reason, unseen }: Pick<WatchedPane, "state" | "reason" | "unseen">) {
  const [urgency, tone] = PANE_URGENCY_AND_TONE[state];
  const dormant = reason === "no-turn-yet" || reason === "exited";
  return {
    urgency: state === "done" && unseen ? "just-done" : urgency,
    mark: reason === "error" ? "✗" : dormant ? "·" : PANE_MARKS[state],
    state: describePaneState({ state, reason }),
    shortState: SHORT_PANE_STATES[reason ?? state],
    tone: reason === "error" ? "removed" : dormant ? "faint" : tone,
    unseen,
  } satisfies Partial<InboxEntry>;
}

function describePane(pane: WatchedPane): Description {
  return {
    key: paneKey(pane),
    ...agentStatus(pane),
    name: chosenWindowName(pane) ?? pane.agent.label,
    kind: pane.agent.label,
    workspace: pane.workspaceLabel,
    branch: pane.branch ?? "",
    // Before its first turn, all that an agent has printed is its banner.
    note: pane.reason === "no-turn-yet" ? "" : (pane.excerpt?.replace(/\s+/g, " ") ?? ""),
    id: pane.id,
    since: pane.stateChangedAt,
  };
}

function describeThread(thread: ThreadSummary): Description {
  const { workspace } = thread;
  return {
    key: thread.id,
    ...withCritique(threadStatus(thread), thread),
    unseen: false,
    name: thread.artifact.type,
    kind: thread.artifact.type,
    title: thread.title,
    workspace: lastName(workspace.repoRoot),
    branch: branchName(workspace),
    note: "",
    id: thread.agent?.pane?.id ?? "",
    since: thread.updatedAt,
  };
}

/** A round that waits for the person also says what has become of its critique. */
function withCritique(status: ReturnType<typeof threadStatus>, thread: ThreadSummary): typeof status {
  const critique = status.urgency === "running" || thread.message ? undefined : critiqueStatus(thread);
  if (!critique) return status;
  const { state, shortState = state, tone } = status;
  return {
    ...status,
    state: `${state}, ${critique.brief}`,
    shortState,
    tone: critique.tone === "error" ? "error" : tone,
  };
}

/** A settled Thread needs nothing of the person or of its agent. That follows from its stored fields alone. */
export const isSettled = (thread: ThreadSummary): boolean => threadStatus(thread).urgency === "resolved";

function threadStatus(
  thread: ThreadSummary,
): Pick<InboxEntry, "urgency" | "mark" | "state" | "shortState" | "tone"> {
  const { message, awaited, revision, hold, aftermath, stale, unsentComments, agentReplied, checks } = thread;
  if (!message) {
    const urgency = awaited ? "awaited" : "to-review";
    if (stale) return { urgency, mark: "◆", state: "out of date", tone: "error" };
    if (checks?.withAgent) return { ...WITH_CHECKS, state: WITH_AGENT_WORDS[checks.withAgent] };
    const state = awaited ? "agent waiting" : revision > 1 ? `round ${revision} to review` : "to review";
    const checked = describeChecks(checks);
    if (!checked) return { urgency, mark: "◆", state, tone: "warning" };
    const tone = checked.tone === "error" ? "error" : "warning";
    const shortState = `${checked.mark} ${awaited ? "waiting" : "to review"}`;
    return {
      urgency,
      mark: "◆",
      state: `${awaited ? "waiting" : "review"} ${checked.mark} ${checked.words}`,
      shortState,
      tone,
    };
  }
  if (unsentComments && !hold)
    return { urgency: "to-review", mark: "◆", state: `${unsentComments} not sent`, tone: "warning" };
  const isAnswered = agentReplied && message.outcome !== "approved";
  if (!hold && !aftermath && !isAnswered) {
    const state = agentReplied ? "approved, replied" : OUTCOME_WORDS[message.outcome];
    const shortState = message.outcome === "changes_requested" ? "changes" : undefined;
    return { urgency: "resolved", mark: "◇", state, shortState, tone: "faint" };
  }
  const { brief: state, tone, stuck } = deliveryStatus(thread);
  return stuck
    ? { urgency: "to-review", mark: "◆", state, tone }
    : { urgency: "running", mark: "◇", state, tone };
}
