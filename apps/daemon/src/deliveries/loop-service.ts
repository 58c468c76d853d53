/**
 * Closes the loop for Threads that are bound to an agent: delivers each verdict, and opens the next round.
 * Every step follows from the stored Thread and the agent's present state, so a restart loses nothing.
 */
import * as review from "@cueloop/review";
import { type BoundAgent, errorMessage, type ThreadSummary } from "@cueloop/schema";
import type { Log } from "../log.ts";
import type { PaneChange, PaneService } from "../panes/pane-service.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import { Courier } from "./courier.ts";
import { presenceOf } from "./presence.ts";
import { openNextRound } from "./rounds.ts";
import { typingRoute } from "./typing-route.ts";

/** A client that was waiting when the last daemon died reconnects within this, and is the better route. */
const RESUME_AFTER_MS = 1500;
/** For what no event announces, such as the end of copy mode. */
const RETRY_MS = 3000;

interface Tracked {
  agent: BoundAgent;
  /** The agent's last turn has been looked at for a revision. */
  captured: boolean;
  working: boolean;
  /** Something happened while it was being worked on. */
  again: boolean;
  retry?: NodeJS.Timeout;
}

export class LoopService {
  readonly #threads: ThreadService;
  readonly #panes: PaneService;
  readonly #log: Log;
  readonly #courier: Courier;
  readonly #tracked = new Map<string, Tracked>();
  readonly #resumeTimer = setTimeout(() => this.#resume(), RESUME_AFTER_MS).unref();
  #resumed = false;
  #closed = false;

  constructor(threads: ThreadService, panes: PaneService, log: Log) {
    this.#threads = threads;
    this.#panes = panes;
    this.#log = log;
    this.#courier = new Courier(threads, [typingRoute(panes)]);
    threads.onChange((id, record) => this.#track(id, record && review.toSummary(record)));
    threads.waiters.onHandOverEnd((id) => this.#wake(id));
    panes.subscribe((change) => this.#onPanes(change));
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#resumeTimer);
    for (const { retry } of this.#tracked.values()) clearTimeout(retry);
  }

  #resume(): void {
    this.#resumed = true;
    try {
      const rows = this.#threads.store.catalog.rows(({ summary }) => isInLoop(summary));
      for (const { summary } of rows) this.#track(summary.id, summary);
    } catch (error) {
      this.#log(`cannot resume Deliveries: ${errorMessage(error)}`);
    }
  }

  #track(id: string, summary: ThreadSummary | undefined): void {
    if (!summary?.hold) this.#threads.setHold(id, undefined);
    const known = this.#tracked.get(id);
    if (!summary?.agent || !isInLoop(summary)) {
      clearTimeout(known?.retry);
      return void this.#tracked.delete(id);
    }
    const tracked = known ?? { agent: summary.agent, captured: false, working: false, again: false };
    this.#tracked.set(id, Object.assign(tracked, { agent: summary.agent }));
    this.#wake(id);
  }

  #onPanes({ tmuxSocket, changedIds }: PaneChange): void {
    for (const [id, tracked] of this.#tracked) {
      const { pane } = tracked.agent;
      if (pane?.tmuxSocket !== tmuxSocket || !changedIds.includes(pane.id)) continue;
      // Any change counts, since a short turn can fall between two looks.
      tracked.captured = false;
      this.#wake(id);
    }
  }

  #wake(id: string): void {
    const tracked = this.#tracked.get(id);
    if (!tracked || !this.#resumed) return;
    tracked.again = true;
    if (!tracked.working) void this.#work(id, tracked);
  }

  async #work(id: string, tracked: Tracked): Promise<void> {
    tracked.working = true;
    clearTimeout(tracked.retry);
    let retry = false;
    // The change that woke this finishes first.
    await Promise.resolve();
    while (tracked.again && !this.#closed && this.#tracked.get(id) === tracked) {
      tracked.again = false;
      try {
        retry = await this.#step(id, tracked);
      } catch (error) {
        if (this.#closed) return;
        retry = true;
        if (this.#threads.setHold(id, { reason: "unreachable", detail: errorMessage(error) })) {
          this.#log(`cannot go on with ${id}: ${errorMessage(error)}`);
        }
      }
    }
    tracked.working = false;
    if (retry && !this.#closed) tracked.retry = setTimeout(() => this.#wake(id), RETRY_MS).unref();
  }

  /** Returns whether to come back though nothing is announced. */
  async #step(id: string, tracked: Tracked): Promise<boolean> {
    const record = this.#threads.store.get(id);
    if (!record) return false;
    const [delivery] = review.pendingDeliveries(record);
    const hold = delivery && (await this.#courier.carry(record, delivery, tracked.agent));
    this.#threads.setHold(id, hold);
    if (delivery && !hold) tracked.captured = false;
    // What is unconfirmed may have been acted on. What is held has not, and what has just arrived comes round again.
    if (!delivery || hold?.reason === "unconfirmed") await this.#afterTurn(record, tracked);
    return hold !== undefined && hold.reason !== "gone" && hold.reason !== "unconfirmed";
  }

  async #afterTurn(record: review.ThreadRecord, tracked: Tracked): Promise<void> {
    const message = review.currentMessage(record);
    if (tracked.captured || message?.outcome === "approved") return;
    const presence = await presenceOf(tracked.agent, this.#panes);
    if (presence === "busy") this.#threads.amend(record.id, (now) => review.noteAftermath(now, undefined));
    // Once an agent has gone and its work has been looked at, later edits are someone else's.
    const hasLeftWork = presence === "gone" && message !== undefined && message.aftermath === undefined;
    if (presence !== "resting" && presence !== "draft" && !hasLeftWork) return;
    tracked.captured = true;
    await openNextRound(this.#threads, record, this.#log);
  }
}

/** An approved Thread leaves the loop once its agent knows. */
function isInLoop({ agent, hold, message }: ThreadSummary): boolean {
  return agent !== undefined && (hold !== undefined || message?.outcome !== "approved");
}
