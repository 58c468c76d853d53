/** Takes the snapshots of one work tree, one at a time, and stores what each finds in its timeline. */
import { isSameVersion } from "@cueloop/authorship/internal";
import type { Snapshots } from "@cueloop/git/internal";
import { CueloopError } from "@cueloop/schema";
import type { Snapshot } from "@cueloop/schema/internal";
import { stoppingError } from "../stopping.ts";
import type { Timeline } from "./timeline.ts";
import { WriteWatch } from "./write-watch.ts";

const TIME_LIMIT_MS = 120_000;

interface Parts {
  root: string;
  snapshots: Snapshots;
  timeline: Timeline;
  /** Is called before the timeline starts anew, because the snapshots' own index was lost. */
  onRestart: () => void;
  /** Throws while the work tree is in no state to be recorded. */
  beforeSnapshot: () => void;
  onFirstWrite: () => void;
  onFailure: (error: unknown) => void;
}

export class SnapshotTaker {
  readonly #parts: Parts;
  readonly #closed = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();
  /** The snapshot that is queued and has not begun. Whoever asks meanwhile shares it. */
  #waiting: Promise<void> | undefined;
  #watch: WriteWatch | undefined;
  /** The watch whose notes go back to the last snapshot. Any other may have missed a write, or lost it in a failed one. */
  #unbrokenWatch: WriteWatch | undefined;
  #lastBegunAt: number | undefined;
  /**
   * The files that were written while the last snapshot ran and that it still caught, with the time of that write. The
   * watch reports such a write too, and it must not be counted a second time.
   */
  #caughtLate = new Map<string, number>();
  /** What this daemon's latest snapshot found. `isClean` means that the tree is known to equal HEAD. */
  latest: { at: number; head: string | undefined; isClean: boolean; lastWriteAt?: number } | undefined;
  /** How long the latest attempt took. It is infinite after a failure. */
  latestMs = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  get watch(): WriteWatch | undefined {
    return this.#watch;
  }

  startWatching(): void {
    const { root, snapshots, onFirstWrite } = this.#parts;
    this.#watch ??= new WriteWatch(root, {
      onFirstWrite,
      // In the middle of a rebase, the files are nobody's work.
      onPause: () => snapshots.operationInProgress() === undefined && this.takeSoon(),
    });
  }

  stopWatching(): void {
    this.#watch?.close();
    this.#watch = undefined;
  }

  /** Resolves once the timeline holds all that was written before this call. */
  take(): Promise<void> {
    return (this.#waiting ??= this.alone(() => {
      this.#waiting = undefined;
      return this.takeNow();
    }));
  }

  /** Waits for a snapshot that is under way, and takes another only if the latest one ended before `time`. */
  async takeUnlessOneEndsAfter(time: number): Promise<void> {
    await this.#queue;
    if (!this.latest || this.latest.at <= time) await this.take();
  }

  takeSoon(): void {
    this.take().catch(this.#parts.onFailure);
  }

  /** Runs `work` while no snapshot is being taken, and holds back those that are asked for meanwhile. */
  alone<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Only work that runs `alone` may call this. */
  async takeNow(): Promise<void> {
    const { root, snapshots, beforeSnapshot } = this.#parts;
    beforeSnapshot();
    const begunAt = Date.now();
    const noted = this.#watch?.takeFirstWrites();
    const watch = this.#watch?.isWatching ? this.#watch : undefined;
    const isUnbroken = watch === this.#unbrokenWatch;
    this.#unbrokenWatch = undefined;
    // A file's first write may also come while this snapshot is being taken.
    const firstWriteOf = (path: string) =>
      watch && isUnbroken ? (noted?.get(path) ?? watch.firstWriteOf(path)) : undefined;
    const timeLimit = AbortSignal.timeout(TIME_LIMIT_MS);
    const signal = AbortSignal.any([this.#closed.signal, timeLimit]);
    try {
      await snapshots.take((found) => this.#store(found, firstWriteOf), { signal });
    } catch (error) {
      this.latestMs = Infinity;
      if (!timeLimit.aborted) throw error;
      throw new CueloopError(
        "capture_timed_out",
        `The snapshot of ${root} took more than ${TIME_LIMIT_MS / 1000} s.`,
        {
          hint: "Add generated folders to .gitignore, or set snapshots.enabled to false.",
        },
      );
    }
    this.#unbrokenWatch = watch;
    this.#lastBegunAt = begunAt;
    this.latestMs = Date.now() - begunAt;
  }

  close(): void {
    this.stopWatching();
    this.#closed.abort(stoppingError());
  }

  #store(
    { isFirst, ...found }: Snapshot & { isFirst: boolean },
    firstWriteOf: (path: string) => number | undefined,
  ): void {
    const { root, timeline, onRestart } = this.#parts;
    const at = Date.now();
    const { head } = found;
    const isStart = isFirst || timeline.root === undefined;
    if (isStart) {
      onRestart();
      timeline.removeUpTo(root, { step: timeline.last.step, at });
    } else {
      // A snapshot also finds what cueloop has written, and after a crash what the snapshot before it found.
      const changes = found.changes
        .map((change) => ({
          ...change,
          before: timeline.versionOf(change.path, change.before),
          firstSeenAt: this.#caughtLate.has(change.path) ? undefined : firstWriteOf(change.path),
          beforeAt: this.#caughtLate.get(change.path),
        }))
        .filter(({ before, after }) => !isSameVersion(before, after));
      if (changes.length + found.leftOut.length > 0) {
        const from = this.#lastBegunAt ?? timeline.last.at;
        timeline.add({ ...found, type: "snapshot", step: timeline.last.step + 1, from, at, changes });
      }
    }
    const lastWriteAt = isStart
      ? found.changes.reduce((latest, { changedAt }) => Math.max(latest, changedAt), 0)
      : this.latest?.lastWriteAt;
    const late = found.changes.filter(({ path }) => this.#watch?.firstWriteOf(path) !== undefined);
    this.#caughtLate = new Map(late.map(({ path, changedAt }) => [path, changedAt]));
    const wasClean = isFirst || this.latest?.isClean === true;
    this.latest = {
      at,
      head,
      lastWriteAt,
      isClean: wasClean && found.changes.length + found.leftOut.length === 0,
    };
  }
}
