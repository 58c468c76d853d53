import type { DaemonClient } from "./client.ts";

/** The daemon stops watching for a tmux server that has ended once nobody asks about it. */
const RENEW_MS = 60_000;

/**
 * Calls `refresh` now, and whenever a Pane may have changed, also across a daemon restart. Calls never overlap, and
 * the last one starts after the last change. Resolves when `signal` aborts, and rejects if `refresh` does.
 */
export async function followPanes(
  client: DaemonClient,
  refresh: () => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  let due = true;
  let wake = () => {};
  const nudge = () => {
    due = true;
    wake();
  };
  const unsubscribe = await client.subscribe(({ event }) => event === "panes.changed" && nudge(), {
    live: ["panes.changed"],
    onResume: nudge,
  });
  const timer = setInterval(nudge, RENEW_MS);
  signal.addEventListener("abort", nudge);
  try {
    while (!signal.aborted) {
      if (due) {
        due = false;
        await refresh();
      } else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    signal.removeEventListener("abort", nudge);
    clearInterval(timer);
    unsubscribe();
  }
}
