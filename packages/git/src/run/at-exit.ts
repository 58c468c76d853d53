/**
 * Runs clean-up tasks when the process ends during a capture, by `process.exit` or by a signal. It listens only while
 * there is a task, and a program with its own signal handler still decides whether to exit.
 */
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const tasks = new Set<() => void>();

/** `tidy` must be synchronous. Returns a function that cancels it. */
export function atExit(tidy: () => void): () => void {
  tasks.add(tidy);
  listen();
  return () => {
    tasks.delete(tidy);
    // A signal that was caught during synchronous work would be lost without one more turn of the event loop.
    setImmediate(() => setImmediate(() => tasks.size === 0 && stopListening()));
  };
}

function listen(): void {
  if (!process.listeners("exit").includes(abandonCaptures)) process.on("exit", abandonCaptures);
  for (const signal of ENDING_SIGNALS) {
    if (!process.listeners(signal).includes(onSignal)) process.prependListener(signal, onSignal);
  }
}

function stopListening(): void {
  process.off("exit", abandonCaptures);
  for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
}

/** Ends every git and gh that is running. The newest task is first, so git ends before its folder is removed. */
export function abandonCaptures(): void {
  for (const tidy of [...tasks].toReversed()) {
    try {
      tidy();
    } catch {
      // The process is ending, and the other tasks must still run.
    }
  }
  tasks.clear();
}

function onSignal(signal: NodeJS.Signals): void {
  // This listener runs first and removes itself, so that the program's own listeners do not count it.
  process.off(signal, onSignal);
  if (process.listenerCount(signal) > 0) return;
  abandonCaptures();
  process.kill(process.pid, signal);
}
