/**
 * Keeps Threads on disk. A change is synced before anything in memory shows it, and one that fails
 * changes nothing. Nothing is read until it is asked for.
 */
import { isDeepStrictEqual } from "node:util";
import { type ThreadRecord, ThreadRecordSchema, toSummary } from "@cueloop/review";
import { currentMessage } from "@cueloop/review/internal";
import { errorCode, errorMessage, type ThreadSummary } from "@cueloop/schema";
import type { Store } from "@cueloop/store";
import { LRUCache } from "lru-cache";
import * as v from "valibot";
import type { Log } from "../../log.ts";
import { Catalog } from "./catalog.ts";
import { type LoggedChange, ChangeLog } from "./change-log.ts";
import { type StoredThread, ThreadRecords } from "./thread-records.ts";
import { applyUndo, undoOf, UndoSchema } from "./undo.ts";

const MAX_CACHED_THREADS = 64;

export class ThreadStore {
  readonly #store: Store;
  readonly #records: ThreadRecords;
  readonly #report: Log;
  readonly #cache = new LRUCache<string, StoredThread>({ max: MAX_CACHED_THREADS });
  #hides: (summary: ThreadSummary) => boolean = () => false;
  #log: ChangeLog | undefined;
  #catalog: Catalog | undefined;

  constructor(store: Store, report: Log) {
    this.#store = store;
    this.#records = new ThreadRecords(store);
    this.#report = report;
  }

  get log(): ChangeLog {
    return (this.#log ??= new ChangeLog(this.#store, {
      hasLanded: ({ threadId, epoch, number, deleted }) => {
        const written = this.#unlessUnusable(() => this.#records.changeOf(threadId));
        return deleted ? written === undefined : written?.epoch === epoch && written.number === number;
      },
      anyAfter: ({ epoch, number }) =>
        this.#records.ids().some((id) => {
          const written = this.#unlessUnusable(() => this.#records.changeOf(id));
          return written?.epoch === epoch && written.number > number;
        }),
    }));
  }

  get catalog(): Catalog {
    return (this.#catalog ??= new Catalog(this.#store, this.log, {
      ids: () => this.#records.ids(),
      read: (id) => this.#unlessUnusable(() => this.#records.get(id))?.thread,
      isHidden: (summary) => this.#hides(summary),
      report: this.#report,
    }));
  }

  get(id: string): ThreadRecord | undefined {
    return this.isHidden(id) ? undefined : this.#read(id)?.thread;
  }

  /** From now on, the resolved Threads that `test` picks are not found or listed. */
  hide(test: (summary: ThreadSummary) => boolean): void {
    this.#hides = test;
  }

  isHidden(id: string): boolean {
    const record = this.#read(id)?.thread;
    return record !== undefined && currentMessage(record) !== undefined && this.#hides(toSummary(record));
  }

  /** Returns whether the Thread is on disk, even if it is hidden. */
  has(id: string): boolean {
    return this.hasLostComments(id) || this.#read(id) !== undefined;
  }

  /** Returns whether the blob with the Thread's comments is lost. Such a Thread is on disk, and can only be deleted. */
  hasLostComments(id: string): boolean {
    try {
      this.#read(id);
      return false;
    } catch (error) {
      if (errorCode(error) === "damaged" && this.#records.changeOf(id)) return true;
      throw error;
    }
  }

  /** Calls `use` for each of these Threads. A damaged Thread is logged and skipped. */
  each<T>(ids: string[], use: (record: ThreadRecord) => T): T[] {
    return ids.flatMap(
      (id) =>
        this.#unlessUnusable(() => [this.get(id)].flatMap((record) => (record ? [use(record)] : []))) ?? [],
    );
  }

  /** Writes a Thread, or deletes it if `after` is undefined. */
  commit(
    threadId: string,
    after: ThreadRecord | undefined,
    details: Pick<LoggedChange, "events" | "request">,
  ): LoggedChange {
    this.#trimLog();
    // A failed change's number is about to be used again. A catalog saved under that number would skip the new change.
    if (this.log.reusesNumber) this.catalog.save();
    const before = !after && this.hasLostComments(threadId) ? undefined : this.#read(threadId);
    const added = after?.history.entries.at(-1)?.id;
    const draft = {
      threadId,
      ...details,
      deleted: after ? undefined : (true as const),
      entryId: added === before?.thread.history.entries.at(-1)?.id ? undefined : added,
      undo: before && after && undoOf(before.thread, after),
    };
    try {
      const change = this.log.record(draft, ({ epoch, number }) => {
        this.#write(
          threadId,
          after && { change: { epoch, number }, thread: after, commentBlob: before?.commentBlob },
        );
      });
      this.#catalog?.update(threadId, after);
      return change;
    } catch (error) {
      this.#rollBack(threadId, before);
      throw error;
    }
  }

  /** The Thread as this change left it, or undefined if it has since been deleted. */
  asOf(change: LoggedChange): ThreadRecord | undefined {
    const current = this.get(change.threadId);
    const later = this.log.since(change)?.filter(({ threadId }) => threadId === change.threadId) ?? [];
    const undone = later.reduceRight<unknown>(
      (record, { undo }) => (undo ? applyUndo(record, v.parse(UndoSchema, undo)) : record),
      current,
    );
    return current && v.parse(ThreadRecordSchema, undone);
  }

  /** Saves what would otherwise have to be derived again at the next start. */
  flush(): void {
    try {
      this.#catalog?.save();
    } catch (error) {
      this.#report(`The catalog was not saved: ${errorMessage(error)}`);
    }
  }

  #read(id: string): StoredThread | undefined {
    try {
      const stored = this.#cache.get(id) ?? this.#records.get(id);
      if (stored) this.#cache.set(id, stored);
      else this.#catalog?.lose(id);
      return stored;
    } catch (error) {
      if (errorCode(error) === "damaged") this.#catalog?.update(id, undefined);
      throw error;
    }
  }

  #write(id: string, stored: StoredThread | undefined): void {
    this.#cache.delete(id);
    if (stored) this.#cache.set(id, this.#records.put(id, stored));
    else this.#records.delete(id);
  }

  /** A write can fail after its rename, when the folder is synced. The caller is told no, so the record goes back. */
  #rollBack(id: string, before: StoredThread | undefined): void {
    this.#cache.delete(id);
    try {
      if (!isDeepStrictEqual(this.#records.get(id)?.change, before?.change)) this.#write(id, before);
    } catch (error) {
      this.#report(`A failed change to ${id} may not have been undone: ${errorMessage(error)}`);
      // It is unknown whether the change was kept, so the log and the catalog are read from disk again.
      this.#log = this.#catalog = undefined;
    }
  }

  #trimLog(): void {
    if (!this.log.needsTrim) return;
    this.catalog.save();
    this.log.trim();
  }

  #unlessUnusable<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (errorCode(error) !== "damaged" && errorCode(error) !== "newer_format") throw error;
      this.#report(errorMessage(error));
      return undefined;
    }
  }
}
