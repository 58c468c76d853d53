/** Calls that are parked until a Thread has its verdict. */
import { runAfter } from "@cueloop/config/internal";
import type { ThreadRecord } from "@cueloop/review";

export type WaitOutcome =
  | { type: "resolved"; record: ThreadRecord }
  /** A failed check is going back to the agent. Only a waiter that takes such a report is woken. */
  | { type: "check-report" }
  | { type: "deleted" }
  | { type: "timed-out" };
type Wake = (outcome: WaitOutcome) => void;

/** How long a client that was given a verdict has to acknowledge it, before another route is tried. */
const HAND_OVER_MS = 10_000;

export class Waiters {
  readonly #parked = new Map<string, Set<Wake>>();
  readonly #handingOver = new Map<string, number>();
  readonly #onChange: (threadId: string) => void;
  #onHandOverEnd: (threadId: string) => void = () => {};

  /** `onChange` is called when a Thread gains its first waiter or loses its last. */
  constructor(onChange: (threadId: string) => void) {
    this.#onChange = onChange;
  }

  has(threadId: string): boolean {
    return this.#parked.has(threadId);
  }

  /**
   * Waits for a verdict. A caller that leaves is treated as timed out. With a time-out of 0, the caller is not counted
   * as waiting.
   */
  park(
    threadId: string,
    timeoutMs: number,
    left: AbortSignal,
    takesCheckReport = false,
  ): Promise<WaitOutcome> {
    if (timeoutMs === 0) return Promise.resolve({ type: "timed-out" });
    return new Promise((resolve) => {
      const parked = this.#parked.get(threadId) ?? new Set();
      const timeOut = () => wake({ type: "timed-out" });
      const cancelTimer = runAfter(timeoutMs, timeOut);
      const wake: Wake = (outcome) => {
        if (outcome.type === "check-report" && !takesCheckReport) return;
        cancelTimer();
        left.removeEventListener("abort", timeOut);
        resolve(outcome);
        parked.delete(wake);
        if (parked.size > 0) return;
        this.#parked.delete(threadId);
        this.#onChange(threadId);
      };
      left.addEventListener("abort", timeOut);
      this.#parked.set(threadId, parked.add(wake));
      if (parked.size === 1) this.#onChange(threadId);
    });
  }

  /** Whether a client has just been given this Thread's verdict, and may be passing it to the agent. */
  isHandingOver(threadId: string): boolean {
    return this.#handingOver.has(threadId);
  }

  onHandOverEnd(listener: (threadId: string) => void): void {
    this.#onHandOverEnd = listener;
  }

  /** Notes that a client has been given the verdict, until that client leaves or HAND_OVER_MS has passed. */
  handOver(threadId: string, left: AbortSignal): void {
    if (left.aborted) return;
    const end = () => {
      clearTimeout(timer);
      left.removeEventListener("abort", end);
      const others = (this.#handingOver.get(threadId) ?? 1) - 1;
      if (others > 0) return void this.#handingOver.set(threadId, others);
      this.#handingOver.delete(threadId);
      this.#onHandOverEnd(threadId);
    };
    const timer = setTimeout(end, HAND_OVER_MS).unref();
    left.addEventListener("abort", end);
    this.#handingOver.set(threadId, (this.#handingOver.get(threadId) ?? 0) + 1);
  }

  wake(threadId: string, outcome: WaitOutcome): void {
    for (const wake of this.#parked.get(threadId) ?? []) wake(outcome);
  }
}
