/** Calls that are parked until a Thread has its verdict. */
import { after } from "@cueloop/config";
import type { ThreadRecord } from "@cueloop/review";

export type Awakening =
  | { type: "resolved"; record: ThreadRecord }
  | { type: "deleted" }
  | { type: "timed-out" };
type Wake = (awakening: Awakening) => void;

export class Waiters {
  readonly #parked = new Map<string, Set<Wake>>();
  readonly #onChange: (threadId: string) => void;

  /** `onChange` is called when a Thread gains its first waiter or loses its last. */
  constructor(onChange: (threadId: string) => void) {
    this.#onChange = onChange;
  }

  has(threadId: string): boolean {
    return this.#parked.has(threadId);
  }

  /** A caller that leaves is treated as timed out. */
  park(threadId: string, timeoutMs: number, left: AbortSignal): Promise<Awakening> {
    return new Promise((resolve) => {
      const parked = this.#parked.get(threadId) ?? new Set();
      const timeOut = () => wake({ type: "timed-out" });
      const cancelTimer = after(timeoutMs, timeOut);
      const wake: Wake = (awakening) => {
        cancelTimer();
        left.removeEventListener("abort", timeOut);
        resolve(awakening);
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

  wake(threadId: string, awakening: Awakening): void {
    for (const wake of this.#parked.get(threadId) ?? []) wake(awakening);
  }
}
