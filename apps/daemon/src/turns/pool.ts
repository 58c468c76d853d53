/** Gives each Turn a process. A conversation has one Turn at a time, in order, and a process serves one key. */
import { checkConversationChoice, failedTurn } from "@cueloop/driver/internal";
import { CueloopError } from "@cueloop/schema";
import type { Job } from "./job.ts";
import { Slot, type SlotHost } from "./slot.ts";

export class Pool {
  readonly #host: SlotHost;
  #slots: Slot[] = [];
  #queue: Job[] = [];
  readonly #toldToWait = new WeakSet<Job>();
  readonly #retried = new WeakSet<Job>();
  #isScheduled = false;

  constructor(host: Omit<SlotHost, "retry">) {
    const onChange = () => {
      this.#schedule();
      host.onChange();
    };
    this.#host = { ...host, onChange, retry: (job, slot) => this.#retry(job, slot) };
  }

  get slots(): Slot[] {
    return (this.#slots = this.#slots.filter(({ phase }) => phase !== "closed"));
  }

  get hasWork(): boolean {
    return this.slots.length + this.#queue.length > 0;
  }

  /** Nothing is typed before the caller has been answered, so a request whose answer was lost has done nothing. */
  submit(job: Job): void {
    const { key } = job.plan.launch;
    const jobs = [...this.#queue, ...this.slots.flatMap((slot) => slot.job ?? [])];
    const limit = job.limits.max_pending;
    if (jobs.filter(({ plan, signal }) => plan.launch.key === key && !signal.aborted).length >= limit) {
      throw new CueloopError(
        "busy",
        `The queue is full: ${limit} Turns are running or waiting for this agent here.`,
        {
          hint: "Try again when one has ended, or raise run.max_pending (CUELOOP_RUN_MAX_PENDING).",
        },
      );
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

  /** Processes that start together can trip over what they share, as OpenCode's do while it sets up its database. */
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
      // What the Turns ahead in the queue are waiting for, which those behind must not take.
      const claimed = new Set<string | Slot>();
      this.#queue = this.#queue.filter((job) => {
        try {
          return !this.#place(job, claimed);
        } catch (error) {
          job.fail(error);
          return false;
        }
      });
    });
  }

  /** False if the Turn has to wait. */
  #place(job: Job, claimed: Set<string | Slot>): boolean {
    const { launch, conversation } = job.plan;
    if (job.signal.aborted) {
      job.finish(failedTurn(String(job.signal.reason)));
      return true;
    }
    const { conversations } = job;
    const isFresh = conversations.length === 0;
    const ours = this.slots.filter((slot) => slot.launch.key === launch.key);
    const holders = this.slots.filter((slot) => conversations.includes(slot.id));

    // A dialog that stopped one fresh process at its start would stop the next as well.
    for (const slot of isFresh ? ours.filter(({ isSpare }) => isSpare) : holders) {
      const { question } = slot;
      if (question === undefined) continue;
      job.finish(slot.refusal(question));
      return true;
    }
    const isHeld =
      conversations.some((id) => claimed.has(id)) ||
      holders.some(({ phase, agent }) => phase !== "free" || agent?.state === "busy");
    for (const id of conversations) claimed.add(id);
    const running = ours.filter(
      ({ phase, isSpare }) => phase === "turn" || (phase === "following" && !isSpare),
    );
    const atWork = running.filter(({ question }) => question === undefined).length;
    if (isHeld || atWork >= job.limits.max_parallel) return this.#wait(job, holders);

    const warm = isFresh
      ? this.#spareAmong(ours, claimed)
      : conversation.type === "resume"
        ? holders[0]
        : undefined;
    if (warm) {
      claimed.add(warm);
      if (warm.phase !== "free") return false;
      const isUsable =
        warm.launch.key === launch.key && (warm.agent?.state === "ready" || warm.agent?.isAttached);
      if (isUsable) warm.run(job);
      else warm.close();
      return isUsable ?? false;
    }

    const locker =
      conversation.type === "resume" && this.slots.find(({ agent }) => agent?.locks(conversation.id));
    if (locker) {
      claimed.add(locker);
      if (locker.phase === "free" && !locker.agent?.isAttached) locker.close();
      return locker.isEnding ? false : this.#wait(job, [locker]);
    }

    checkConversationChoice(job.plan);
    if (!this.#makeRoom(job, ours, claimed)) return false;
    const slot = new Slot(launch, this.#host);
    this.#slots.push(slot);
    slot.run(job);
    return true;
  }

  #wait(job: Job, holders: Slot[]): false {
    if (!this.#toldToWait.has(job)) job.emit({ type: "phase", phase: "queued" });
    this.#toldToWait.add(job);
    // A redraw, or a turn that a person or a background task began, ends without a word to the pool.
    if (holders.some(({ phase }) => phase === "free" || phase === "following"))
      setTimeout(() => this.#schedule(), 200).unref();
    return false;
  }

  /** Waiting for a reset to finish is much quicker than starting another process. */
  #spareAmong(slots: Slot[], claimed: Set<string | Slot>): Slot | undefined {
    const spares = slots.filter((slot) => slot.isSpare && !claimed.has(slot));
    const free = spares.find(({ phase }) => phase === "free");
    return free ?? spares.find(({ phase, agent }) => phase !== "closing" && !agent?.isAttached);
  }

  /** True if there is room now. Otherwise some is on its way, or this throws. */
  #makeRoom({ limits }: Job, ours: Slot[], claimed: Set<string | Slot>): boolean {
    const isFull = this.slots.length >= limits.max_agents;
    if (!isFull && ours.length < limits.max_parallel) return true;
    const others = (ours.length >= limits.max_parallel ? ours : this.slots).filter(
      (slot) => !claimed.has(slot),
    );
    const leaving = (among: Slot[]) =>
      among.find(({ phase }) => phase === "closing") ??
      among
        .filter(({ phase, agent }) => phase === "free" && !agent?.isAttached && agent?.state !== "busy")
        .sort((a, b) => a.usedAt - b.usedAt)[0];
    const slot =
      leaving(others) ?? (isFull ? leaving(this.slots.filter((one) => !claimed.has(one))) : undefined);
    if (slot) {
      claimed.add(slot);
      if (slot.phase === "free") slot.close();
      return false;
    }
    if (!isFull) return true;
    if (this.slots.some(({ phase }) => phase === "tidying" || phase === "closing")) return false;
    throw new CueloopError("pool_full", `All ${limits.max_agents} agent processes are in use.`, {
      hint: "End one (cueloop run list, cueloop run stop ID), or raise run.max_agents (CUELOOP_RUN_MAX_AGENTS).",
    });
  }
}
