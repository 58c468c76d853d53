/**
 * Queues Turns and carries out what `placement.ts` decides for them. A conversation has one Turn at a time, in the
 * order in which they came.
 */
import { checkConversationChoice, failedTurn, reasonOf } from "@cueloop/driver/internal";
import { CueloopError } from "@cueloop/schema";
import type { Job } from "./job.ts";
import { findRoom, placeTurn } from "./placement.ts";
import { Slot, type SlotOptions } from "./slot.ts";

export type PoolOptions = Omit<SlotOptions, "retry">;

/** How often to look again at a Slot that can change without telling the pool. */
const POLL_MS = 200;

export class Pool {
  readonly #options: SlotOptions;
  #slots: Slot[] = [];
  #queue: Job[] = [];
  readonly #toldToWait = new WeakSet<Job>();
  readonly #retried = new WeakSet<Job>();
  #isScheduled = false;
  #cancelPoll = () => {};

  constructor(options: PoolOptions) {
    const onChange = () => {
      this.#schedule();
      options.onChange();
    };
    this.#options = { ...options, onChange, retry: (job, slot) => this.#retry(job, slot) };
  }

  get slots(): Slot[] {
    this.#slots = this.#slots.filter(({ state }) => state.type !== "closed");
    return this.#slots;
  }

  get hasWork(): boolean {
    return this.slots.length + this.#queue.length > 0;
  }

  /** The Turn is placed only after the caller has been answered, so a request whose answer was lost types nothing. */
  submit(job: Job): void {
    const running = this.slots.flatMap(({ state }) => (state.type === "turn" ? [state.job] : []));
    const pending = [...this.#queue, ...running].filter(
      ({ plan, signal }) => plan.launch.key === job.plan.launch.key && !signal.aborted,
    );
    const limit = job.limits.max_pending;
    if (pending.length >= limit) {
      const message = `The queue is full: ${limit} turns are running or waiting for this agent here.`;
      throw new CueloopError("busy", message, {
        hint: "Try again when one has ended, or raise run.max_pending (CUELOOP_RUN_MAX_PENDING).",
      });
    }
    this.#queue.push(job);
    job.signal.addEventListener("abort", () => this.#schedule());
    this.#schedule();
  }

  /** Ends a process, and the Turns that are queued for its conversation. */
  stop(slot: Slot): Promise<void> {
    for (const job of this.#queue) if (job.conversations.includes(slot.id)) job.cancel("stopped");
    slot.close();
    return slot.closed;
  }

  close(): void {
    for (const job of this.#queue) job.cancel("stopped");
    for (const slot of this.slots) slot.close();
  }

  /** Two processes of one kind that start together can collide, for example while both set up one database. */
  #retry(job: Job, slot: Slot): boolean {
    const hasSibling = this.slots.some((other) => other !== slot && other.launch.kind === slot.launch.kind);
    if (!hasSibling || !slot.launch.profile || this.#retried.has(job)) return false;
    this.#retried.add(job);
    this.#queue.unshift(job);
    this.#schedule();
    return true;
  }

  #schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    setImmediate(() => {
      this.#isScheduled = false;
      this.#cancelPoll();
      const claims = { conversations: new Set<string>(), handles: new Set<string>() };
      this.#queue = this.#queue.filter((job) => {
        try {
          return this.#place(job, claims) === "waiting";
        } catch (error) {
          job.fail(error);
          return false;
        }
      });
    });
  }

  /** Adds what this Turn takes, or waits for, to `claims`. */
  #place(job: Job, claims: { conversations: Set<string>; handles: Set<string> }): "waiting" | "dequeued" {
    if (job.signal.aborted) {
      job.finish(failedTurn(reasonOf(job.signal)));
      return "dequeued";
    }
    const { plan, limits } = job;
    const turn = { key: plan.launch.key, conversation: plan.conversation, limits };
    const summaries = this.slots.map((owner) => ({ ...owner.summarise(), owner }));
    const placement = placeTurn(turn, summaries, claims);
    if (placement.type === "refuse") {
      job.finish(placement.slot.owner.refusal(placement.question));
      return "dequeued";
    }
    // No warm process is ended for a Turn that cannot run anyway.
    if (placement.type === "start") checkConversationChoice(plan);
    const step = placement.type === "start" ? findRoom(turn, summaries, claims) : placement;
    for (const id of job.conversations) claims.conversations.add(id);
    if ("slot" in step && step.slot) claims.handles.add(step.slot.handle);

    switch (step.type) {
      case "reuse":
        step.slot.owner.run(job);
        return "dequeued";
      case "available": {
        const slot = new Slot(plan.launch, this.#options);
        this.#slots.push(slot);
        slot.run(job);
        return "dequeued";
      }
      case "close":
        step.slot.owner.close();
        return "waiting";
      case "await":
        return "waiting";
      case "queue":
        if (!this.#toldToWait.has(job)) job.emit({ type: "phase", phase: "queued" });
        this.#toldToWait.add(job);
        if (step.poll) this.#poll();
        return "waiting";
      case "full":
        throw new CueloopError("pool_full", `All ${limits.max_agents} agent processes are in use.`, {
          hint: "End one (cueloop run list, cueloop run stop ID), or raise run.max_agents (CUELOOP_RUN_MAX_AGENTS).",
        });
    }
  }

  #poll(): void {
    this.#cancelPoll();
    this.#cancelPoll = this.#options.clock.after(POLL_MS, () => this.#schedule());
  }
}
