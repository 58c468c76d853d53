export interface Clock {
  /** Milliseconds from any fixed point. It must never step back. */
  now(): number;
  /** Returns the function that cancels the action. */
  after(delayMs: number, action: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => performance.now(),
  after(delayMs, action) {
    const timer = setTimeout(action, delayMs);
    return () => clearTimeout(timer);
  },
};
