/** A wait with a time limit keeps to it, even when the daemon is frozen before the wait begins. */
import type { ConnectOptions, DaemonClient } from "@cueloop/client";
import { monotonicMs } from "@cueloop/config/internal";
import { errorCode, errorMessage } from "@cueloop/schema";
import { withDaemon } from "../connect.ts";
import { hintOf, warn } from "../io/output.ts";

/** However short the wait is, a daemon that is only busy has this long to answer. */
const MIN_HANDSHAKE_MS = 1500;

/** `wait` is given the time that is left. Resolves to undefined, with a warning, if the daemon did not answer in time. */
export async function waitWithin<T>(
  timeoutMs: number,
  wait: (client: DaemonClient, leftMs: number) => Promise<T>,
  options: ConnectOptions = {},
): Promise<T | undefined> {
  if (timeoutMs === Infinity) return withDaemon((client) => wait(client, timeoutMs), options);
  const deadline = monotonicMs() + timeoutMs;
  const handshakeTimeoutMs = Math.max(timeoutMs, MIN_HANDSHAKE_MS);
  try {
    const waitOn = (client: DaemonClient) => wait(client, Math.max(0, deadline - monotonicMs()));
    return await withDaemon(waitOn, { ...options, handshakeTimeoutMs });
  } catch (error) {
    if (errorCode(error) !== "unresponsive") throw error;
    warn(errorMessage(error), hintOf(error));
    return undefined;
  }
}
