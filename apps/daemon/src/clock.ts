/** Time, for the services whose tests move it by hand. */
import { runAfter } from "@cueloop/config/internal";

export interface Clock {
  /** Milliseconds from any fixed point. It never steps back. */
  now(): number;
  /** Runs the action later. Returns the function that cancels it. */
  after(delayMs: number, action: () => void): () => void;
}

export const systemClock: Clock = { now: () => performance.now(), after: runAfter };

/** Its timers do not keep the process up, which suits polling and retries. */
export const backgroundClock: Clock = {
  now: () => performance.now(),
  after(delayMs, action) {
    const timer = setTimeout(action, delayMs).unref();
    return () => clearTimeout(timer);
  },
};
