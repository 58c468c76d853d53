import { runAfter } from "@cueloop/config/internal";

/** The pool reads the time and sets its timers through this, so that a test can move the time itself. */
export interface Clock {
  /** Milliseconds from any fixed point. */
  now(): number;
  /** Returns the function that cancels the action. */
  after(delayMs: number, action: () => void): () => void;
}

export const systemClock: Clock = { now: () => performance.now(), after: runAfter };
