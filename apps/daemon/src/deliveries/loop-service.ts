/**
 * Closes the loop for Threads that are bound to an agent: delivers each verdict, and opens the next round.
 * Every step follows from the stored Thread and the agent's present state, so a restart loses nothing.
 */
import * as review from "@cueloop/review/internal";
import { type BoundAgent, errorMessage, type ThreadSummary } from "@cueloop/schema";
import type { Log } from "../log.ts";
import type { PaneChange } from "../panes/pane-service.ts";
import { isInLoop } from "../threads/storage/catalog-row.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import { Courier } from "./courier.ts";
import type { Standing } from "./presence.ts";
import { openNextRound } from "./rounds.ts";
import type { Reach } from "./routes/route.ts";

/** A client that was waiting when the last daemon died reconnects within this, and is the better route. */
const RESUME_AFTER_MS = 1500;
/** For what no event announces, such as the end of copy mode. */
const RETRY_MS = 3000;
/** Nothing announces what an agent with no Pane does. A look at it reads a small file or two. */
const POLL_MS = 1000;
/** An agent takes a prompt a moment before it shows that it is at work. A turn not seen by now was too short to see. */
const TURN_STARTS_WITHIN_MS = 4000;
/** One that shows no sign of life for this long no longer keeps the daemon up. The next daemon looks again. */
const PATIENCE_MS = 3_600_000;

interface Tracked {
  agent: BoundAgent;
  /** It was opened under this daemon, so no client of the last one can be waiting for it. */
  isNew: boolean;
  /** The agent's last turn has been looked at for a revision. */
  captured: boolean;
  /** When it was handed a Message whose turn has not been seen yet. */
  handedAt?: number;
  working: boolean;
  /** Something happened while it was being worked on. */
  again: boolean;
  retry?: NodeJS.Timeout;
  /** The last look at an agent with no Pane, and when that last differed. */
  seen?: Standing & { at: number };
}

export class LoopService {
  readonly #threads: ThreadService;
  readonly #reach: Reach;
  readonly #log: Log;
  readonly #courier: Courier;
  readonly #tracked = new Map<string, Tracked>();
  readonly #resumeTimer = setTimeout(() => this.#resume(), RESUME_AFTER_MS).unref();
  readonly #startedAt = new Date().toISOString();
  #resumed = false;
  #closed = false;

  constructor(threads: ThreadService, reach: Reach, log: Log) {
    this.#threads = threads;
    this.#reach = reach;
    this.#log = log;
    this.#courier = new Courier(threads, reach.home, async () =>
      (await import("./routes/index.ts")).routes(reach),
    );
    threads.onChange((id, record) => this.#track(id, record && review.toSummary(record)));
    threads.waiters.onHandOverEnd((id) => this.#wake(id));
    reach.panes.subscribe((change) => this.#onPanes(change));
  }

  /** An agent that no Pane stands for is yet to get a Message, or to finish with one. */
  get hasWork(): boolean {
    const isAwaited = ({ seen }: Tracked) =>
      seen !== undefined && seen.presence !== "gone" && Date.now() - seen.at < PATIENCE_MS;
    return [...this.#tracked.values()].some(isAwaited);
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#resumeTimer);
    for (const { retry } of this.#tracked.values()) clearTimeout(retry);
  }

  #resume(): void {
    this.#resumed = true;
    try {
      const rows = this.#threads.store.catalog.rows("in the loop");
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
    const isNew = summary.createdAt > this.#startedAt;
    const tracked = known ?? { agent: summary.agent, isNew, captured: false, working: false, again: false };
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
    if (!tracked || !(this.#resumed || tracked.isNew)) return;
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
    const polls = tracked.handedAt !== undefined || (tracked.seen && tracked.seen.presence !== "gone");
    if (this.#closed || (!retry && !polls)) return;
    tracked.retry = setTimeout(() => this.#wake(id), retry ? RETRY_MS : POLL_MS).unref();
  }

  /** Returns whether to come back though nothing is announced. */
  async #step(id: string, tracked: Tracked): Promise<boolean> {
    const record = this.#threads.store.get(id);
    if (!record) return false;
    const [delivery] = review.pendingDeliveries(record);
    const hold = delivery && (await this.#courier.carry(record, tracked.agent));
    this.#threads.setHold(id, hold);
    if (delivery && !hold) Object.assign(tracked, { captured: false, handedAt: performance.now() });
    // What is unconfirmed may have been acted on. What is held has not, and what has just arrived comes round again.
    if (!delivery || hold?.reason === "unconfirmed") await this.#afterTurn(record, tracked);
    else await this.#look(tracked);
    return hold !== undefined && hold.reason !== "gone" && (hold.reason !== "unconfirmed" || !!tracked.seen);
  }

  async #look(tracked: Tracked): Promise<Standing["presence"]> {
    const { agent, seen } = tracked;
    const now = await (await import("./presence.ts")).standingOf(agent, this.#reach);
    if (agent.pane) tracked.seen = undefined;
    else if (now.presence !== seen?.presence || now.stamp !== seen.stamp) {
      tracked.seen = { ...now, at: Date.now() };
      tracked.captured = false;
    }
    return now.presence;
  }

  async #afterTurn(record: review.ThreadRecord, tracked: Tracked): Promise<void> {
    const message = review.currentMessage(record);
    if (tracked.captured && tracked.agent.pane && tracked.handedAt === undefined) return;
    const presence = await this.#look(tracked);
    // What the agent changed before it had the Message is no answer to it.
    const isStarting = performance.now() - (tracked.handedAt ?? -Infinity) < TURN_STARTS_WITHIN_MS;
    if (!isStarting || presence === "busy" || presence === "dialog") tracked.handedAt = undefined;
    if (tracked.captured || tracked.handedAt !== undefined || message?.outcome === "approved") return;
    if (presence === "busy") this.#threads.amend(record.id, (now) => review.noteAftermath(now, undefined));
    // Once an agent has gone and its work has been looked at, later edits are someone else's.
    const hasLeftWork = presence === "gone" && message !== undefined && message.aftermath === undefined;
    if (presence !== "resting" && presence !== "draft" && !hasLeftWork) return;
    tracked.captured = true;
    const { readClosingMessage } = await import("./closing-message.ts");
    // The round opens without a closing message that cannot be read, as that of an agent whose tmux has ended.
    const closing = await readClosingMessage(record, tracked.agent, this.#reach).catch(() => undefined);
    await openNextRound(this.#threads, record, closing, this.#log);
  }
}
