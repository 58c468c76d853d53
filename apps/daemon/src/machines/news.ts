/** Picks what the person is told of another machine, as the events that this machine's own agents have. It does no I/O. */
import type { Agent, ThreadSummary } from "@cueloop/schema";
import { chosenWindowName } from "@cueloop/schema/internal";
import { type AgentEvent, type AgentHistory, eventsAfterLook } from "../agents/events.ts";
import type { HostedAgent } from "../agents/host.ts";
import { waitingForVerdict } from "../notifications/waiting-round.ts";
import type { AgentItem } from "./mirror.ts";

/** Each notification may start a program here, so a machine cannot cause more than this many in a minute. */
const MAX_NEWS_A_MINUTE = 60;
const MINUTE_MS = 60_000;

export class MachineNews {
  readonly #now: () => number;
  #histories: Map<string, AgentHistory> | undefined;
  /** The rounds that the person has been told of lately, oldest first. */
  #toldRounds: string[] = [];
  #toldAt: number[] = [];

  constructor(now: () => number) {
    this.#now = now;
  }

  /** The first look has no news, because what it finds may be days old. */
  ofAgents(agents: Agent[], items: AgentItem[]): AgentEvent[] {
    const before = this.#histories;
    const after = new Map<string, AgentHistory>();
    const itemsById = new Map(items.map((item) => [item.agentId, item]));
    const all = agents.flatMap((listed) => {
      const agent = toHosted(listed, itemsById.get(listed.id));
      const { history, events } = eventsAfterLook(before?.get(agent.id), agent);
      if (history) after.set(agent.id, history);
      return events.map((type) => ({ type, host: listed.host, agent }));
    });
    this.#histories = after;
    return before ? this.#limited(all.filter(({ type }) => type === "blocked" || type === "turn-ended")) : [];
  }

  /** An agent that waits for a verdict looks busy, and the review that it has opened is on a screen that nobody sees. */
  ofThread(thread: ThreadSummary): AgentEvent[] {
    const { id, revision, awaited, message, checks } = thread;
    const round = `${id} ${revision}`;
    if (!awaited || message || checks?.withAgent || this.#toldRounds.includes(round)) return [];
    this.#toldRounds = [...this.#toldRounds, round].slice(-MAX_NEWS_A_MINUTE);
    return this.#limited([waitingForVerdict(thread)]);
  }

  #limited(events: AgentEvent[]): AgentEvent[] {
    const now = this.#now();
    const recent = this.#toldAt.filter((at) => now - at < MINUTE_MS);
    const allowed = events.slice(0, MAX_NEWS_A_MINUTE - recent.length);
    this.#toldAt = [...recent, ...allowed.map(() => now)];
    return allowed;
  }
}

function toHosted({ id, kind, name, cwd, state, reason }: Agent, item: AgentItem | undefined): HostedAgent {
  // The end of a turn is news only once the checks of its work have let it through.
  if (item?.awaitsChecks && state === "done") return { id, kind, name, cwd, state: "running" };
  if (item?.type !== "pane")
    return { id, kind, name, chosenName: item?.givenName, cwd, state, reason: reason ?? undefined };
  // The state is the Pane's own, so that it is from the same moment as `unseen`.
  const { pane } = item;
  const status = { state: pane.state, reason: pane.reason, excerpt: pane.excerpt, isSeen: !pane.unseen };
  const chosenName = item.givenName ?? chosenWindowName(pane);
  return { id, kind, name, chosenName, cwd, ...status, turnMark: pane.stateChangedAt };
}
