import type { LiveEventName } from "@cueloop/protocol";
import type { DaemonClient } from "./client.ts";

/** The daemon stops watching for a tmux server that has ended once nobody asks about it. */
const RENEW_MS = 60_000;
/** A look that was only late changes nothing, so no event says that the state is fresh again. */
const STALE_RETRY_MS = 500;

/**
 * Calls `refresh` now, and whenever a Pane may have changed, also across a daemon restart. Calls never overlap, and
 * the last one starts after the last change. One that reports a stale state is soon repeated.
 * Resolves when `signal` aborts, and rejects if `refresh` does.
 */
export function followPanes(
  client: DaemonClient,
  refresh: () => Promise<{ stale: boolean } | void>,
  signal: AbortSignal,
): Promise<void> {
  return followLiveEvent(client, "panes.changed", refresh, signal);
}

/** Does for the agents of every host what `followPanes` does for the Panes. */
export const followAgents: typeof followPanes = (client, refresh, signal) =>
  followLiveEvent(client, "agents.changed", refresh, signal);

async function followLiveEvent(
  client: DaemonClient,
  name: LiveEventName,
  refresh: () => Promise<{ stale: boolean } | void>,
  signal: AbortSignal,
): Promise<void> {
  let due = true;
  let wake = () => {};
  const nudge = () => {
    due = true;
    wake();
  };
  const unsubscribe = await client.subscribe(({ event }) => event === name && nudge(), {
    live: [name],
    onResume: nudge,
  });
  let timer: NodeJS.Timeout | undefined;
  signal.addEventListener("abort", nudge);
  try {
    while (!signal.aborted) {
      if (due) {
        due = false;
        clearTimeout(timer);
        const seen = await refresh();
        timer = setTimeout(nudge, seen?.stale ? STALE_RETRY_MS : RENEW_MS);
      } else await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    signal.removeEventListener("abort", nudge);
    clearTimeout(timer);
    unsubscribe();
  }
}
