/**
 * Watches the diffs that somebody has on screen, and no others. A screen holds a lease on its Thread, which ends
 * when it is given back or when the connection closes. While a lease lasts, a failed capture is tried again.
 */
import type { ThreadRecord } from "@cueloop/review/internal";
import type { Caller } from "../handler.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import { type Capturer, withoutSecrets } from "./capturer.ts";
import type { LiveDiffs } from "./live-diffs.ts";
import type { RefreshCause, SourceWatch } from "./source-kind.ts";
import { liveSourceOf } from "./table.ts";

/** The screen is served its first paint before the watch starts to walk the work tree. */
const WATCH_AFTER_MS = 100;
/** The pause before a stale diff is tried again doubles from the first of these to the second. */
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 15_000;

interface Leased {
  holders: Set<Caller>;
  /** The Source and the environment that the watch was started with. Undefined while the Thread is not live. */
  inputs?: string;
  watch?: SourceWatch;
  failures: number;
  startTimer?: NodeJS.Timeout;
  retryTimer?: NodeJS.Timeout;
}

export class DiffWatches {
  readonly #threads: ThreadService;
  readonly #capturer: Capturer;
  readonly #liveDiffs: LiveDiffs;
  readonly #leased = new Map<string, Leased>();
  readonly #knownCallers = new WeakSet<Caller>();

  constructor(threads: ThreadService, capturer: Capturer, liveDiffs: LiveDiffs) {
    this.#threads = threads;
    this.#capturer = capturer;
    this.#liveDiffs = liveDiffs;
    threads.onChange((id, record) => this.#follow(id, record));
    liveDiffs.onResult((id, result) => (result === "failed" ? this.#retryLater(id) : this.#onSuccess(id)));
  }

  isLeased(id: string): boolean {
    return this.#leased.has(id);
  }

  lease(record: ThreadRecord, caller: Caller): void {
    if (caller.left.aborted) return;
    if (!this.#knownCallers.has(caller)) {
      this.#knownCallers.add(caller);
      caller.left.addEventListener("abort", () => this.#leased.forEach((_, id) => this.release(id, caller)));
    }
    const leased = this.#leased.get(record.id) ?? { holders: new Set(), failures: 0 };
    leased.holders.add(caller);
    this.#leased.set(record.id, leased);
    this.#follow(record.id, record);
  }

  release(id: string, caller: Caller): void {
    const leased = this.#leased.get(id);
    if (!leased?.holders.delete(caller) || leased.holders.size > 0) return;
    stop(leased);
    this.#leased.delete(id);
  }

  close(): void {
    this.#leased.forEach(stop);
    this.#leased.clear();
  }

  /** Starts, restarts or stops the watch, so that it fits the Thread as it is now. */
  #follow(id: string, record: ThreadRecord | undefined): void {
    const leased = this.#leased.get(id);
    if (!leased) return;
    const followed = record && liveSourceOf(record);
    const inputs = followed && JSON.stringify([followed.source, record.environment]);
    if (inputs === leased.inputs) return;
    stop(leased);
    leased.inputs = inputs;
    if (!followed) return;

    const { env } = this.#capturer.environmentOf(record);
    leased.startTimer = setTimeout(() => {
      const watch = followed.live.watch(followed.source, env, (cause) => this.#refresh(id, cause));
      leased.watch = watch;
      // The Source may have changed before the watch was ready.
      watch?.ready.then(
        () => leased.watch === watch && this.#refresh(id, "check"),
        (error: unknown) => {
          if (leased.watch !== watch) return;
          this.#liveDiffs.markStale(id, withoutSecrets(error, { cwd: record.workspace.repoRoot, env }));
        },
      );
    }, WATCH_AFTER_MS).unref();
  }

  #refresh(id: string, cause: RefreshCause): void {
    // The failure has been shown on the Thread, and `#retryLater` has been called.
    this.#liveDiffs.refresh(id, cause).catch(() => {});
  }

  #retryLater(id: string): void {
    const leased = this.#leased.get(id);
    // An adapter's diff may have no work tree at all, and is then never marked stale.
    if (leased?.inputs === undefined || !this.#threads.staleOf(id)) return;
    const delayMs = Math.min(FIRST_RETRY_MS * 2 ** leased.failures++, LONGEST_RETRY_MS);
    clearTimeout(leased.retryTimer);
    leased.retryTimer = setTimeout(() => this.#refresh(id, "check"), delayMs).unref();
  }

  /** After a failure the watch is started again, since it does not survive its folder being moved or made again. */
  #onSuccess(id: string): void {
    const leased = this.#leased.get(id);
    if (!leased?.failures) return;
    leased.inputs = undefined;
    this.#follow(id, this.#threads.find(id));
  }
}

function stop(leased: Leased): void {
  clearTimeout(leased.startTimer);
  clearTimeout(leased.retryTimer);
  leased.watch?.close();
  leased.watch = undefined;
  leased.failures = 0;
}
