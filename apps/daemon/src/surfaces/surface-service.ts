/** Holds the handle stores, and sees that a Thread's handles go when it does, whenever the daemon is killed. */
import { errorCode, errorMessage } from "@cueloop/schema";
import type { Records, Store } from "@cueloop/store";
import { GhosttyThreadSurfaceStore } from "@cueloop/surface-ghostty";
import { HerdrThreadSurfaceStore } from "@cueloop/surface-herdr";
import * as v from "valibot";
import { RECORD_FORMATS } from "../formats.ts";
import type { Log } from "../log.ts";

/** The Threads that were being deleted, until their handles are gone too. */
const DROPPING = "dropping";
/** The requests that were last granted a claim. */
const GRANTED = "granted";
/** A retry comes within seconds. */
const MAX_GRANTS = 50;

interface Stores {
  herdr: HerdrThreadSurfaceStore;
  ghostty: GhosttyThreadSurfaceStore;
}

export class SurfaceService {
  readonly #stores: Stores;
  readonly #lists: Records<string[]>;
  readonly #threadExists: (id: string) => boolean;
  readonly #log: Log;

  constructor(home: string, store: Store, threadExists: (id: string) => boolean, log: Log) {
    this.#stores = { herdr: new HerdrThreadSurfaceStore(home), ghostty: new GhosttyThreadSurfaceStore(home) };
    this.#lists = store.records("surfaces", { format: RECORD_FORMATS.surfaces, schema: v.array(v.string()) });
    this.#threadExists = threadExists;
    this.#log = log;
    this.#tryToFinish();
  }

  /** Returns the stores, after dropping any handles of deleted Threads. */
  get stores(): Stores {
    this.#finish();
    return this.#stores;
  }

  /** Claims the right to open a Surface. A request that was granted the claim gets the same answer when it is retried. */
  claim(kind: keyof Stores, threadId: string, requestKey: string | undefined): boolean {
    const handles = this.stores[kind];
    if (requestKey === undefined) return handles.claim(threadId);
    const grant = JSON.stringify([kind, threadId, requestKey]);
    const granted = this.#list(GRANTED);
    if (!handles.claim(threadId)) {
      const sameThread = grant.slice(0, -JSON.stringify(requestKey).length - 1);
      return granted.findLast((each) => each.startsWith(sameThread)) === grant;
    }
    try {
      this.#lists.put(GRANTED, [...granted, grant].slice(-MAX_GRANTS));
    } catch (error) {
      handles.release(threadId);
      throw error;
    }
    return true;
  }

  /**
   * Runs `deleteThreads`, and drops the handles of those of these Threads that it deleted. The intent is stored
   * first, so the next start finishes what a crash cuts short. A handle whose Thread never existed is kept.
   */
  drop(threadIds: readonly string[], deleteThreads: () => void): void {
    const doomed = this.#withHandles(threadIds).filter(this.#threadExists);
    if (doomed.length > 0) this.#lists.put(DROPPING, [...this.#list(DROPPING), ...doomed]);
    try {
      deleteThreads();
    } finally {
      if (doomed.length > 0) this.#tryToFinish();
    }
  }

  #withHandles(threadIds: readonly string[]): readonly string[] {
    try {
      const known = new Set([...this.#stores.herdr.threadIds(), ...this.#stores.ghostty.threadIds()]);
      return threadIds.filter((id) => known.has(id));
    } catch {
      // A file that cannot be read may hold any of them.
      return threadIds;
    }
  }

  #finish(): void {
    const doomed = this.#list(DROPPING);
    if (doomed.length === 0) return;
    const deleted = doomed.filter((id) => !this.#threadExists(id));
    this.#stores.herdr.delete(deleted);
    this.#stores.ghostty.delete(deleted);
    this.#lists.delete(DROPPING);
  }

  #tryToFinish(): void {
    try {
      this.#finish();
    } catch (error) {
      this.#log(`The surface handles of deleted reviews will be dropped later: ${errorMessage(error)}`);
    }
  }

  #list(name: string): string[] {
    try {
      return this.#lists.get(name) ?? [];
    } catch (error) {
      if (errorCode(error) !== "damaged") throw error;
      this.#log(errorMessage(error));
      return [];
    }
  }
}
