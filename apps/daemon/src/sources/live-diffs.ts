/**
 * Brings a diff that has no verdict up to date with its Source: when it is read, before it is approved, and when its
 * watch reports a change. A diff that cannot be captured keeps its text and is marked stale. Each Thread has at most
 * one capture running, and no Thread waits for another.
 */
import { setTimeout as sleep } from "node:timers/promises";
import * as review from "@cueloop/review/internal";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import type { Log } from "../log.ts";
import type { Stale, ThreadService } from "../threads/thread-service.ts";
import type { Capturer } from "./capturer.ts";
import type { RefreshCause } from "./source-kind.ts";
import { liveSourceOf } from "./table.ts";

/** How long a read and an approval wait for a slow capture. A client gives up on a call after 30 s. */
const READ_WAIT_MS = 5000;
const APPROVAL_WAIT_MS = 25_000;

const STILL_CAPTURING: Stale = {
  detail: "Its changes are still being read.",
  hint: "Try again in a moment.",
};

/** A running capture may have missed the latest change, so whoever asks meanwhile shares the one that follows it. */
interface Queue {
  running: Promise<unknown>;
  next?: { cause: RefreshCause; result: Promise<boolean> };
}

type ResultListener = (id: string, result: "current" | "failed") => void;

export class LiveDiffs {
  readonly #threads: ThreadService;
  readonly #capturer: Capturer;
  readonly #log: Log;
  readonly #queues = new Map<string, Queue>();
  readonly #refreshedAt = new Map<string, number>();
  readonly #listeners = new Set<ResultListener>();

  constructor(threads: ThreadService, capturer: Capturer, log: Log) {
    this.#threads = threads;
    this.#capturer = capturer;
    this.#log = log;
    threads.onChange((id, record) => {
      if (record && liveSourceOf(record)) return;
      this.#refreshedAt.delete(id);
      threads.setStale(id, undefined);
    });
  }

  /** The listener is called whenever a capture has ended. */
  onResult(listener: ResultListener): void {
    this.#listeners.add(listener);
  }

  /** Resolves to whether the text changed. When it rejects, the diff has been marked stale. */
  refresh(id: string, cause: RefreshCause): Promise<boolean> {
    const queue = this.#queues.get(id);
    if (!queue) return this.#start(id, cause);
    const next = (queue.next ??= {
      cause,
      result: queue.running.then((): Promise<boolean> => this.#start(id, next.cause)),
    });
    if (next.cause === "check" || cause === "request") next.cause = cause;
    return next.result;
  }

  /** Notes that the Thread's text has just been captured from its Source. */
  markCurrent(id: string): void {
    const record = this.#threads.find(id);
    if (record && liveSourceOf(record)) this.#refreshedAt.set(id, Date.now());
    this.#threads.setStale(id, undefined);
    for (const listener of this.#listeners) listener(id, "current");
  }

  /** Whether the Thread is a live diff that is stale, or that was last captured too long ago. */
  needsCheck(record: review.ThreadRecord, atLeastMs = 0): boolean {
    const live = liveSourceOf(record)?.live;
    if (!live) return false;
    if (this.#threads.staleOf(record.id)) return true;
    const capturedAt =
      this.#refreshedAt.get(record.id) ?? Date.parse(review.currentRevision(record).submittedAt);
    return Math.abs(Date.now() - capturedAt) >= Math.max(atLeastMs, live.currentForMs());
  }

  async checkForRead(id: string): Promise<void> {
    await this.#check(id, READ_WAIT_MS);
  }

  /** Resolves to the reason why the diff is out of date, or to undefined when it is current. */
  checkForApproval(id: string): Promise<Stale | undefined> {
    return this.#check(id, APPROVAL_WAIT_MS);
  }

  markStale(id: string, error: unknown): void {
    const stale = {
      detail: errorMessage(error),
      hint: error instanceof CueloopError ? error.hint : undefined,
    };
    if (this.#setStale(id, stale)) this.#log(`cannot bring ${id} up to date: ${stale.detail}`);
    for (const listener of this.#listeners) listener(id, "failed");
  }

  async #check(id: string, waitMs: number): Promise<Stale | undefined> {
    const finished = this.refresh(id, "check").then(
      () => true,
      () => true,
    );
    if (!(await Promise.race([finished, sleep(waitMs, false, { ref: false })])))
      this.#setStale(id, this.#threads.staleOf(id) ?? STILL_CAPTURING);
    return this.#threads.staleOf(id);
  }

  /** A failure says nothing about a text whose Source is only a guess. */
  #setStale(id: string, stale: Stale): boolean {
    const record = this.#threads.find(id);
    if (!record || !liveSourceOf(record) || !review.hasKnownSource(record)) return false;
    return this.#threads.setStale(id, stale);
  }

  #start(id: string, cause: RefreshCause): Promise<boolean> {
    const result = this.#attempt(id, cause);
    const onEnd = () => {
      if (!queue.next) this.#queues.delete(id);
    };
    const queue: Queue = { running: result.then(onEnd, onEnd) };
    this.#queues.set(id, queue);
    return result;
  }

  async #attempt(id: string, cause: RefreshCause): Promise<boolean> {
    try {
      const changed = await this.#captureAndStore(id, cause);
      this.markCurrent(id);
      return changed;
    } catch (error) {
      if (errorCode(error) !== "stopping") this.markStale(id, error);
      throw error;
    }
  }

  async #captureAndStore(id: string, cause: RefreshCause): Promise<boolean> {
    const before = this.#threads.get(id);
    const followed = liveSourceOf(before);
    if (!followed) return false;
    const { source, live } = followed;
    const captured = await this.#capturer.runFor(before, (context) => live.refresh(source, cause, context));
    const now = this.#threads.get(id);
    if (!captured || !liveSourceOf(now)) return false;
    // A text or an environment that was submitted meanwhile may be newer than this capture, or older.
    if (inputsOf(now) !== inputsOf(before))
      return this.#captureAndStore(id, cause === "request" ? cause : "check");
    const after = this.#threads.amend(id, (record, context) =>
      review.refreshDiff(
        captured.source ? { ...record, source: captured.source } : record,
        captured,
        context,
      ),
    );
    return review.currentRevision(after).contentId !== review.currentRevision(now).contentId;
  }
}

function inputsOf({ revisions, environment }: review.ThreadRecord): string {
  return JSON.stringify([revisions, environment]);
}
