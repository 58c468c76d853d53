/**
 * Removes Threads whose verdict is older than `cleanup.period_days`, and then the blobs that nothing uses.
 * An expired Thread is hidden from the first request on, so the removal itself can wait until after start-up.
 */
import { setImmediate as nextTurn } from "node:timers/promises";
import { loadSettings } from "@cueloop/config/settings";
import type { ThreadRecord } from "@cueloop/review";
import { errorMessage, type ThreadSummary } from "@cueloop/schema";
import type { Store } from "@cueloop/store";
import * as v from "valibot";
import type { Log } from "../log.ts";
import type { LoggedChange } from "./storage/change-log.ts";
import type { ThreadStore } from "./storage/thread-store.ts";
import type { ThreadService } from "./thread-service.ts";

const DAY_MS = 86_400_000;
const SWEEP_AFTER_MS = 1000;
/** An open screen may still be using a text that one of this many last changes replaced. */
const RECENT_CHANGES = 100;
/** Each refresh of a live diff leaves a capture behind, which can be megabytes. */
const SWEEP_AFTER_REFRESHES = 10;
/** A retry is answered with the text as it was then. This many last requests keep a capture for that. */
const RETRIED_REQUESTS = 5;

/** A key that may have been meant for the period: any in its table, or its own name in a wrong table or none. */
const MEANS_PERIOD = /^cleanup(\.|$)|period_days/;

/** Runs `remove`, and drops whatever else belongs to those Threads. */
type Drop = (ids: string[], remove: () => void) => void;

export class Retention {
  readonly #threads: ThreadService;
  readonly #threadStore: ThreadStore;
  readonly #store: Store;
  readonly #drop: Drop;
  readonly #log: Log;
  /** Threads that have changed since `#nowMs`. None vanishes under the client that has just used it. */
  readonly #touched = new Set<string>();
  readonly #daily = setInterval(() => this.#newDay(), DAY_MS).unref();
  #nowMs = Date.now();
  #periodDays: number | undefined;
  #timer: NodeJS.Timeout | undefined;
  #sweeping = Promise.resolve();
  #refreshes = 0;
  #closed = false;

  constructor(threads: ThreadService, threadStore: ThreadStore, store: Store, drop: Drop, log: Log) {
    this.#threads = threads;
    this.#threadStore = threadStore;
    this.#store = store;
    this.#drop = drop;
    this.#log = log;
    threadStore.hide((summary) => this.#isExpired(summary));
    threads.onChange((id, record) => (record ? this.#touched.add(id) : this.#sweepSoon()));
    threads.onChange((_, record) => this.#sweepIfDue(record));
    this.#sweepSoon();
  }

  /** Removes this Thread now, if it has expired. */
  settle(id: string): void {
    if (this.#threadStore.isHidden(id)) this.#drop([id], () => this.#threads.expire(id));
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#daily);
    clearTimeout(this.#timer);
  }

  #isExpired({ id, message, hold }: ThreadSummary): boolean {
    if (!message || hold || this.#touched.has(id)) return false;
    this.#periodDays ??= this.#readPeriod();
    return this.#periodDays > 0 && Date.parse(message.sentAt) < this.#nowMs - this.#periodDays * DAY_MS;
  }

  /** With a period that cannot be read, the default could remove what the person meant to keep. */
  #readPeriod(): number {
    const { settings, sources, warnings, ignored } = loadSettings();
    const isInDoubt =
      !sources["cleanup.period_days"] &&
      ignored.some(({ keys }) => !keys || keys.some((key) => MEANS_PERIOD.test(key)));
    if (!isInDoubt) return settings.cleanup.period_days;
    this.#log(`No review expires until the settings are mended. ${warnings.join(" ")}`);
    return 0;
  }

  #newDay(): void {
    this.#nowMs = Date.now();
    this.#periodDays = undefined;
    this.#touched.clear();
    this.#sweepSoon();
  }

  #sweepIfDue(record: ThreadRecord | undefined): void {
    const { log } = this.#threadStore;
    const leftCapture = log.latest(1).some(supersedesCapture);
    const endsRound = leftCapture && !record?.replaced?.length;
    const isDue = leftCapture && ++this.#refreshes % SWEEP_AFTER_REFRESHES === 0;
    if (endsRound || isDue || log.position.number % RECENT_CHANGES === 0) this.#sweepSoon();
  }

  /** Later calls do not put the sweep off, so it also runs while saves keep coming. */
  #sweepSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#sweeping = this.#sweeping
        .then(() => this.#sweep())
        .catch((error: unknown) => {
          if (!this.#closed) this.#log(`The clean-up stopped: ${errorMessage(error)}`);
        });
    }, SWEEP_AFTER_MS).unref();
  }

  async #sweep(): Promise<void> {
    const store = this.#threadStore;
    for (const id of store.catalog.hiddenIds()) {
      this.settle(id);
      await nextTurn();
    }
    const recent = store.log.latest(RECENT_CHANGES).filter(({ threadId }) => store.has(threadId));
    const retriable = recent.filter(({ request }) => request).slice(-RETRIED_REQUESTS);
    const kept = [
      recent.filter((change) => !supersedesCapture(change)),
      retriable.map((change) => store.each([change.threadId], () => store.asOf(change)?.revisions)),
    ];
    await this.#store.blobs.collect({ usedBy: ["threads", "writes"], alsoIn: JSON.stringify(kept) });
  }
}

const SupersedingUndoSchema = v.object({ fields: v.object({ replaced: v.object({}) }) });

/** Whether this change added to a Thread's replaced texts, or cleared them. */
function supersedesCapture({ undo }: LoggedChange): boolean {
  return v.is(SupersedingUndoSchema, undo);
}
