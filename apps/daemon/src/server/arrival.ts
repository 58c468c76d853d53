/**
 * Drops a client that never finishes a request. The time limits apply while a request arrives, not while it is served.
 */
import { runAfter } from "@cueloop/config/internal";
import { loadSettings, runLimits } from "@cueloop/config/settings";

export interface Arrival {
  /** Call this after each read. `isNew` means that a request ended in that read, so any further bytes start a new one. */
  onRead(isMidRequest: boolean, isNew: boolean): void;
  stop(): void;
}

/** Nearly every request arrives within this time. The settings are read only for one that does not. */
const GRACE_MS = 50;

export function watchArrival(onLate: (cause: string) => void): Arrival {
  let request: { startedAt: number; readAt: number } | undefined;
  let cancel = () => {};

  function check(mine: NonNullable<typeof request>): void {
    const { limits } = runLimits(loadSettings().settings, process.env);
    const now = performance.now();
    const silentLeftMs = mine.readAt + limits.socket_timeout - now;
    const leftMs = Math.min(silentLeftMs, mine.startedAt + limits.socket_max_lifetime - now);
    if (leftMs > 0) cancel = runAfter(leftMs, () => check(mine));
    else
      onLate(
        silentLeftMs <= 0
          ? "stopped half way (run.socket_timeout)"
          : "came too slowly (run.socket_max_lifetime)",
      );
  }

  function stop(): void {
    cancel();
    request = undefined;
  }

  return {
    onRead(isMidRequest, isNew) {
      if (!isMidRequest || isNew) stop();
      if (!isMidRequest) return;
      const now = performance.now();
      if (request) request.readAt = now;
      else {
        const mine = (request = { startedAt: now, readAt: now });
        cancel = runAfter(GRACE_MS, () => check(mine));
      }
    },
    stop,
  };
}
