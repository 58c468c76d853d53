/**
 * Keeps a round from calling for the person while its checks may still send it back to the agent. The end of that
 * agent's turn is not passed on to the Notifier. The person is told once, when the round becomes theirs.
 */
import { currentMessage, toSummary } from "@cueloop/review/internal";
import type { ChecksSummary } from "@cueloop/schema/internal";
import { describeChecks, isCheckUnderWay } from "@cueloop/view-model/internal";
import type { AgentEvent } from "../agents/events.ts";
import type { AgentRegistry } from "../agents/registry.ts";
import type { Clock } from "../clock.ts";
import type { Notifier } from "../notifications/notifier.ts";
import { waitingForVerdict } from "../notifications/waiting-round.ts";
import type { Subscribers } from "../subscribers.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { CheckList } from "./check-list.ts";
import type { CheckRecords } from "./check-records.ts";
import type { CheckReports } from "./check-reports.ts";
import { goesBack } from "./check-service.ts";

/** The work of a turn that has ended is captured within this time, or else no round is coming of it. */
const CAPTURED_WITHIN_MS = 15_000;

interface Hold {
  agentId?: string;
  /** Checks have run during the hold, so its end is news even to a person who saw the turn end. */
  hasRun: boolean;
  cancelTimer?: () => void;
}

interface Parts {
  threads: ThreadService;
  agents: AgentRegistry;
  list: CheckList;
  records: CheckRecords;
  reports: CheckReports;
  notifier: Pick<Notifier, "hear">;
  subscribers: Subscribers;
  clock: Clock;
}

export class AttentionGate {
  readonly #parts: Parts;
  /** The Threads whose agent has ended a turn that is yet to be captured. Each has the function that cancels its timer. */
  readonly #uncaptured = new Map<string, () => void>();
  /** The Threads that are kept from the person. */
  readonly #held = new Map<string, Hold>();
  /** The Threads that became the person's while their agent was at work, and that nobody has told them of. */
  readonly #untold = new Set<string>();
  #onRelease: (id: string) => void = () => {};
  #isClosed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  withAgent(id: string): ChecksSummary["withAgent"] {
    const { threads, records, reports } = this.#parts;
    if (this.#uncaptured.has(id)) return "checking";
    const stored = records.get(id);
    const thread = stored && threads.find(id);
    if (!stored || !thread || currentMessage(thread)) return undefined;
    if (reports.withAgentForMs(thread) > 0) return "returned";
    return stored.mayReturn && stored.results.some(isCheckUnderWay) ? "checking" : undefined;
  }

  /** The listener is called when a round that was kept from the person has become theirs. */
  onRelease(listener: (id: string) => void): void {
    this.#onRelease = listener;
  }

  holdsAgent(id: string): boolean {
    return [...this.#held.values()].some(({ agentId }) => agentId === id);
  }

  /** Takes every event of an agent, in the Notifier's place. */
  hear(event: AgentEvent): void {
    const { type, agent } = event;
    const isDone = type === "turn-ended" && agent.state === "done";
    for (const id of isDone ? this.#checkedThreadsOf(agent.id) : []) {
      this.#uncaptured.get(id)?.();
      this.#uncaptured.set(
        id,
        this.#parts.clock.after(CAPTURED_WITHIN_MS, () => this.onCaptured(id)),
      );
      this.update(id);
    }
    if (!isDone || !this.holdsAgent(agent.id)) this.#parts.notifier.hear(event);
  }

  onCaptured(id: string): void {
    const cancelTimer = this.#uncaptured.get(id);
    if (!cancelTimer) return;
    cancelTimer();
    this.#uncaptured.delete(id);
    this.update(id);
  }

  onAgentWaits(id: string): void {
    const thread = this.#untold.delete(id) && this.#parts.threads.find(id);
    if (thread && !currentMessage(thread)) this.#parts.notifier.hear(waitingForVerdict(toSummary(thread)));
  }

  onThreadChange(id: string): void {
    if (this.#held.has(id)) this.update(id);
  }

  /** Publishes that a Thread's checks have changed, and tells the person if its round has become theirs. */
  update(id: string): void {
    if (this.#isClosed) return;
    const { threads, agents, reports, subscribers, clock } = this.#parts;
    const before = this.#held.get(id);
    before?.cancelTimer?.();
    const thread = threads.find(id);
    if (thread && this.withAgent(id)) {
      const bound = thread.bindings[0]?.agent;
      const leftMs = reports.withAgentForMs(thread);
      const cancelTimer = leftMs > 0 ? clock.after(leftMs, () => this.update(id)) : undefined;
      const hasRun = before?.hasRun === true || !this.#uncaptured.has(id);
      this.#held.set(id, { agentId: bound && agents.bound(bound).id, hasRun, cancelTimer });
      this.#untold.delete(id);
    } else this.#held.delete(id);
    subscribers.publishLive("waiters.changed", id);
    if (this.#held.has(id) === (before !== undefined)) return;
    subscribers.publishLive("rows.changed");
    if (!before) return;
    this.#onRelease(id);
    this.#tell(id, before);
  }

  close(): void {
    this.#isClosed = true;
  }

  /** An agent that is still at work tells the person by ending its turn, or by waiting for the verdict. */
  #tell(id: string, { agentId, hasRun }: Hold): void {
    const { threads, agents, notifier } = this.#parts;
    const thread = threads.find(id);
    if (!thread || (agentId !== undefined && this.holdsAgent(agentId))) return;
    const message = currentMessage(thread);
    // The person has just given this verdict, so they need no call.
    if (message && !message.deliveredAt) return;
    const agent = agents.list().find((each) => each.id === agentId);
    if (agent?.state === "done") {
      const result = describeChecks(threads.live(toSummary(thread)).checks)?.words;
      const news = hasRun && { isSeen: false, excerpt: [result, agent.excerpt].filter(Boolean).join(". ") };
      return notifier.hear({ type: "turn-ended", host: agent.hostName, agent: { ...agent, ...news } });
    }
    this.#untold.add(id);
    if (threads.waiters.has(id) || !agent || agent.state === "gone") this.onAgentWaits(id);
  }

  #checkedThreadsOf(agentId: string): string[] {
    const { threads, agents, records, list } = this.#parts;
    if (records.ids.size === 0) return [];
    return threads.queries
      .withActiveAgent()
      .filter(({ id, message, hold }) => records.ids.has(id) && !hold && message?.outcome !== "approved")
      .filter(({ agent }) => agent && agents.bound(agent).id === agentId)
      .filter(({ workspace }) => list.of(workspace.repoRoot).some(goesBack))
      .map(({ id }) => id);
  }
}
