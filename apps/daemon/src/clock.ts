/** Time, for the services whose tests move it by hand. */
export interface Clock {
  /** Milliseconds from any fixed point. It never steps back. */
  now(): number;
  /** Runs the action later, without keeping the process up. Returns the function that cancels it. */
  after(delayMs: number, action: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => performance.now(),
  after(delayMs, action) {
    const timer = setTimeout(action, delayMs).unref();
    return () => clearTimeout(timer);
  },
};
