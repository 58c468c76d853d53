/**
 * Takes each verdict to the agent that its Thread is bound to, and opens the next round when that agent is done:
 *
 * 1. The verdict is stored with a pending Delivery, and that change of the Thread wakes this service.
 * 2. The Courier sends it by the first route that reaches the agent, or says what it is waiting for (`holds.ts`).
 * 3. Each event of the agent wakes this service again. Once the agent is done (`next-round.ts`), its work is captured.
 *
 * A failed check that goes back to the agent takes the same way, when no Delivery is pending.
 *
 * Every step follows from the stored Thread and the agent's present state, so a restart loses nothing.
 */
import * as review from "@cueloop/review/internal";
import { type BoundAgent, errorMessage, type ThreadSummary } from "@cueloop/schema";
import { type ClosingMessage, hasLeft } from "@cueloop/schema/internal";
import type { AgentRegistry, BoundAgentHandle } from "../agents/registry.ts";
import type { CheckReports } from "../checks/check-reports.ts";
import type { Clock } from "../clock.ts";
import type { Log } from "../log.ts";
import { isInLoop } from "../threads/storage/catalog-row.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { AgentNotes } from "../undo/notes.ts";
import { readClosingMessage } from "./closing-message.ts";
import { Courier } from "./courier.ts";
import { needsRetryTimer } from "./holds.ts";
import { afterAgentEvent, decideRound, type RoundProgress, TURN_STARTS_WITHIN_MS } from "./next-round.ts";
import type { Route } from "./routes/route.ts";

/** After a restart, older Threads wait this long, so that a `cueloop wait` can reconnect and take its Message first. */
const RESUME_AFTER_MS = 1500;
const RETRY_MS = 3000;

interface LoopOptions {
  threads: ThreadService;
  agents: AgentRegistry;
  /** An agent gets the first of these that reaches it. */
  routes: Route[];
  notes: Pick<AgentNotes, "carriedBy">;
  checkReports?: Pick<CheckReports, "deliver" | "onDue">;
  /** Captures what the agent has left as the next revision. `closing` is what the agent said last. */
  openNextRound(record: review.ThreadRecord, closing: Omit<ClosingMessage, "at"> | undefined): Promise<void>;
  home: string;
  clock: Clock;
  log: Log;
}

interface BoundThread {
  agent: BoundAgent;
  handle: BoundAgentHandle;
  unfollow(): void;
  round: RoundProgress;
  /** The Thread was opened after this daemon started, so it need not wait for `RESUME_AFTER_MS`. */
  isNew: boolean;
  /** `rerun` means that something happened during the step that is running, so another step follows it. */
  worker: "idle" | "running" | "rerun";
  cancelTimer?(): void;
}

export class LoopService {
  readonly #options: LoopOptions;
  readonly #courier: Courier;
  readonly #bound = new Map<string, BoundThread>();
  readonly #cancelResume: () => void;
  readonly #startedAt = new Date().toISOString();
  #phase: "starting" | "running" | "closed" = "starting";
  #hasReadStore = false;

  constructor(options: LoopOptions) {
    const { threads, agents, clock } = options;
    this.#options = options;
    this.#courier = new Courier(options);
    this.#cancelResume = clock.after(RESUME_AFTER_MS, () => this.#resume());
    threads.onChange((id, record) => this.#track(id, record && review.toSummary(record)));
    threads.waiters.onHandOverEnd((id) => this.#wake(id));
    options.checkReports?.onDue((id) => this.#wake(id));
    agents.subscribeToBound((agentId) => this.#onAgentEvent(agentId));
  }

  /** Starts following the agents of the Threads that an earlier daemon stored. Only the first call does anything. */
  followStoredThreads(): void {
    if (this.#hasReadStore) return;
    this.#hasReadStore = true;
    const { threads, log } = this.#options;
    try {
      for (const summary of threads.queries.withActiveAgent()) this.#track(summary.id, summary);
    } catch (error) {
      log(`cannot resume deliveries: ${errorMessage(error)}`);
    }
  }

  close(): void {
    this.#phase = "closed";
    this.#cancelResume();
    for (const thread of this.#bound.values()) thread.cancelTimer?.();
  }

  #resume(): void {
    this.followStoredThreads();
    this.#phase = "running";
    for (const id of this.#bound.keys()) this.#wake(id);
  }

  #track(id: string, summary: ThreadSummary | undefined): void {
    if (!summary?.hold) this.#options.threads.setHold(id, undefined);
    const known = this.#bound.get(id);
    if (!summary?.agent || !isInLoop(summary)) {
      this.#bound.delete(id);
      known?.cancelTimer?.();
      known?.unfollow();
      return;
    }

    const { agent, workspace, createdAt } = summary;
    const handle = this.#options.agents.bound(agent);
    const binding = { agent, handle, unfollow: handle.follow(workspace.repoRoot) };
    if (known) {
      known.unfollow();
      Object.assign(known, binding);
      // After a verdict the agent's work must be captured again, even if a waiter takes the Message and no route runs.
      if (summary.message && !summary.aftermath) known.round = afterAgentEvent(known.round);
    } else {
      const isNew = createdAt > this.#startedAt;
      this.#bound.set(id, { ...binding, round: { type: "capture-due" }, isNew, worker: "idle" });
    }
    this.#wake(id);
  }

  #onAgentEvent(agentId: string): void {
    for (const [id, thread] of this.#bound) {
      if (thread.handle.id !== agentId) continue;
      thread.round = afterAgentEvent(thread.round);
      this.#wake(id);
    }
  }

  #wake(id: string): void {
    const thread = this.#bound.get(id);
    if (!thread || (this.#phase === "starting" && !thread.isNew)) return;
    const wasIdle = thread.worker === "idle";
    thread.worker = "rerun";
    if (wasIdle) void this.#work(id, thread);
  }

  /** Runs one step at a time for a Thread, until nothing has happened during the last one. */
  async #work(id: string, thread: BoundThread): Promise<void> {
    const isCurrent = () => this.#phase !== "closed" && this.#bound.get(id) === thread;
    thread.cancelTimer?.();
    let delayMs: number | undefined;
    // The change that woke this Thread has to finish first.
    await Promise.resolve();
    while (thread.worker === "rerun" && isCurrent()) {
      thread.worker = "running";
      delayMs = await this.#step(id, thread).catch((error: unknown) => this.#onFailure(id, error));
    }
    thread.worker = "idle";
    if (delayMs === undefined || !isCurrent()) return;
    thread.cancelTimer = this.#options.clock.after(delayMs, () => this.#wake(id));
  }

  /** Resolves to the delay before the next step, or to undefined when there is nothing to do until an event comes. */
  async #step(id: string, thread: BoundThread): Promise<number | undefined> {
    const { threads, checkReports, clock } = this.#options;
    const record = threads.find(id);
    if (!record) return undefined;
    const verdict = await this.#courier.deliver(record, thread.agent);
    threads.setHold(id, verdict.type === "held" ? verdict.hold : undefined);
    const wasCaptured = thread.round.type === "captured";
    const report =
      verdict.type === "nothing-pending"
        ? await checkReports?.deliver(id, thread.agent, { courier: this.#courier, wasCaptured })
        : undefined;
    const result = report ?? verdict;

    if (result.type === "delivered") {
      thread.round = { type: "awaiting-turn", deliveredAt: clock.now() };
      return TURN_STARTS_WITHIN_MS;
    }
    // The agent may already have an unconfirmed Delivery, so look for a new revision then too.
    const mayHaveAnswered = verdict.type !== "held" || verdict.hold.reason === "unconfirmed";
    if (mayHaveAnswered) await this.#advanceRound(record, thread);
    // A report waits for that capture, which shows whether it is still about the agent's present work.
    if (report && !wasCaptured && thread.round.type === "captured") return 0;
    if (result.type === "held") {
      const agent = { isPolled: thread.handle.isPolled, hasLeft: hasLeft(await thread.handle.status()) };
      if (needsRetryTimer(result.hold, agent)) return RETRY_MS;
    }
    if (!mayHaveAnswered || thread.round.type !== "awaiting-turn") return undefined;
    return Math.max(0, thread.round.deliveredAt + TURN_STARTS_WITHIN_MS - clock.now());
  }

  async #advanceRound(record: review.ThreadRecord, thread: BoundThread): Promise<void> {
    const { threads, clock, home } = this.#options;
    if (thread.round.type === "captured") return;
    const agent = await thread.handle.status();
    const message = review.currentMessage(record);
    const verdict = message && { outcome: message.outcome, hasResult: message.aftermath !== undefined };
    const { progress, action } = decideRound(thread.round, { agent, verdict, now: clock.now() });
    thread.round = progress;
    if (action === "clear-result") threads.amend(record.id, (now) => review.noteRoundResult(now, undefined));
    if (action !== "capture") return;
    // A transcript that cannot be read must not keep the round from opening.
    const closing = await readClosingMessage(record, thread.agent, agent, home).catch(() => undefined);
    try {
      await this.#options.openNextRound(record, closing);
    } catch (error) {
      // The new round was not stored, for example on a full disk, so the next step has to capture it again.
      thread.round = { type: "capture-due" };
      throw error;
    }
  }

  #onFailure(id: string, error: unknown): number | undefined {
    if (this.#phase === "closed") return undefined;
    const { threads, log } = this.#options;
    const isNewFailure = threads.setHold(id, { reason: "unreachable", detail: errorMessage(error) });
    if (isNewFailure) log(`cannot go on with ${id}: ${errorMessage(error)}`);
    return RETRY_MS;
  }
}
