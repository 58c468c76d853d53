/** The one path that every change to a Thread takes: compute, persist, publish. */
import type { ThreadEventName } from "@cueloop/protocol";
import {
  type Context,
  type Texts,
  type ThreadRecord,
  toDiscussion,
  toSummary,
  toThread,
} from "@cueloop/review";
import { currentMessage, currentRevision } from "@cueloop/review/internal";
import {
  CueloopError,
  type ThreadDiscussion,
  type ThreadSummary,
  type ThreadView,
  type ViewName,
} from "@cueloop/schema";
import type { Hold } from "@cueloop/schema/internal";
import type { Blobs } from "@cueloop/store";
import type { Call } from "../handler.ts";
import type { Subscribers } from "../subscribers.ts";
import { eventsOf } from "./storage/change-log.ts";
import { newId } from "./ids.ts";
import { type StagedTexts, textStager } from "./storage/texts.ts";
import { ThreadQueries } from "./storage/thread-queries.ts";
import type { ThreadStore } from "./storage/thread-store.ts";
import { Waiters } from "./waiters.ts";

/** Why a diff could not be brought up to date. */
export type Stale = NonNullable<ThreadSummary["stale"]>;

/** `record` is undefined for a Thread that was deleted. */
type Listener = (id: string, record: ThreadRecord | undefined) => void;

/** A critique that is stored as running, and is not, belonged to an earlier daemon. */
const INTERRUPTED = {
  state: "failed",
  failure: {
    reason: "interrupted",
    message: "The daemon stopped before the critic had finished.",
    hint: "Start the critique again.",
  },
};

/** Gives the fields of a view that another service keeps, apart from the Thread's record. */
type ViewPart = (
  shown: ThreadSummary | ThreadDiscussion,
) => Partial<Omit<ThreadDiscussion, "view">> | undefined;

export class ThreadService {
  readonly queries: ThreadQueries;
  readonly waiters: Waiters;
  readonly #store: ThreadStore;
  readonly #subscribers: Subscribers;
  readonly #newTexts: () => StagedTexts;
  readonly #listeners = new Set<Listener>();
  readonly #viewParts: ViewPart[] = [];
  readonly #holds = new Map<string, Hold>();
  readonly #stale = new Map<string, Stale>();
  /** The critique service replaces this. */
  isCritiqueRunning: (id: string) => boolean = () => false;

  constructor(store: ThreadStore, blobs: Blobs, subscribers: Subscribers) {
    this.#store = store;
    this.queries = new ThreadQueries(store);
    this.waiters = new Waiters((id) => subscribers.publishLive("waiters.changed", id));
    this.#subscribers = subscribers;
    this.#newTexts = textStager(blobs);
  }

  get texts(): Texts {
    return this.#newTexts();
  }

  get(id: string): ThreadRecord {
    return this.#store.get(id) ?? throwNotFound(id);
  }

  /** Returns undefined when there is no such Thread, or it has expired. */
  find(id: string): ThreadRecord | undefined {
    return this.#store.get(id);
  }

  /** Returns whether the Thread is on disk, even if it has expired. */
  isStored(id: string): boolean {
    return this.#store.has(id);
  }

  /** Calls `use` for each of these Threads. A damaged Thread is logged and skipped. */
  readEach<T>(ids: string[], use: (record: ThreadRecord) => T): T[] {
    return this.#store.each(ids, use);
  }

  /**
   * Stores the record that `compute` returns, unless that is the one already stored. If this request
   * was carried out before, nothing is computed, and the Thread comes back as it was then.
   */
  change(call: Call | undefined, compute: (context: Context) => ThreadRecord): ThreadRecord {
    const repeated = this.resultOfRetry(call);
    if (repeated) return repeated;

    const texts = this.#newTexts();
    const now = new Date().toISOString();
    const after = compute({ texts, now, newId: (prefix) => newId(prefix, now) });
    const before = this.#store.get(after.id);
    // The texts are stored even when nothing changed, because submitting the same content again restores a lost blob.
    texts.persist();
    if (after === before) return after;

    this.#commit(after.id, after, eventsFor(before, after), call);
    const message = currentMessage(after);
    if (message && message.id !== before?.messages.at(-1)?.id)
      this.waiters.wake(after.id, { type: "resolved", record: after });
    return after;
  }

  /** Makes a change and returns the Thread in a view. The view is built first, so an unreadable text stops the change. */
  changeAndPresent(call: Call, view: ViewName, compute: (context: Context) => ThreadRecord): ThreadView {
    let shown: (() => ThreadView) | undefined;
    const record = this.change(call, (context) => {
      const after = compute(context);
      shown = this.#prepare(after, view, context.texts);
      return after;
    });
    return shown?.() ?? this.present(record, view);
  }

  /** Makes a change that no client asked for. */
  amend(id: string, transition: (record: ThreadRecord, context: Context) => ThreadRecord): ThreadRecord {
    return this.change(undefined, (context) => transition(this.get(id), context));
  }

  /** The listener is called after each change is stored and published. It must not throw. */
  onChange(listener: Listener): void {
    this.#listeners.add(listener);
  }

  /** Records what a Thread's Delivery is waiting for. Returns whether that changed. */
  setHold(id: string, hold: Hold | undefined): boolean {
    return this.#setLive(this.#holds, id, hold);
  }

  /** Records why a Thread's diff is out of date, or that it no longer is. Returns whether that changed. */
  setStale(id: string, stale: Stale | undefined): boolean {
    return this.#setLive(this.#stale, id, stale);
  }

  staleOf(id: string): Stale | undefined {
    return this.#stale.get(id);
  }

  /** Returns the Thread as this request left it, or undefined when the request has not been carried out before. */
  resultOfRetry(call: Call | undefined): ThreadRecord | undefined {
    const first = this.#firstAttempt(call);
    return first && (this.#store.asOf(first) ?? throwNotFound(first.threadId));
  }

  /** Whether this request has been carried out before. */
  isRetry(call: Call): boolean {
    return this.#firstAttempt(call) !== undefined;
  }

  /** Deletes a Thread that is already hidden, or lost. */
  expire(id: string): void {
    this.#commit(id, undefined, ["inbox.changed"], undefined);
  }

  delete(call: Call, id: string): void {
    if (this.#firstAttempt(call)) return;
    if (!this.#store.hasLostComments(id)) this.get(id);
    this.#commit(id, undefined, ["inbox.changed"], call);
    this.waiters.wake(id, { type: "deleted" });
  }

  present(record: ThreadRecord, view: ViewName): ThreadView {
    return this.#prepare(record, view, this.texts)();
  }

  /** Adds the fields that are not stored, such as whether a client is waiting for the Thread. */
  live<S extends ThreadSummary | ThreadDiscussion>(shown: S): S {
    const hold = shown.hold && (this.#holds.get(shown.id) ?? shown.hold);
    const wasCut = shown.critique?.state === "running" && !this.isCritiqueRunning(shown.id);
    const own: S = {
      ...shown,
      ...(wasCut && { critique: { ...shown.critique, ...INTERRUPTED } }),
      awaited: this.waiters.has(shown.id),
      hold,
      stale: this.#stale.get(shown.id),
    };
    return this.#viewParts.reduce((view, partOf) => ({ ...view, ...partOf(view) }), own);
  }

  addToViews(part: ViewPart): void {
    this.#viewParts.push(part);
  }

  #setLive<T>(values: Map<string, T>, id: string, value: T | undefined): boolean {
    if (JSON.stringify(value) === JSON.stringify(values.get(id))) return false;
    if (value) values.set(id, value);
    else values.delete(id);
    this.#subscribers.publishLive("waiters.changed", id);
    return true;
  }

  /** Reads the texts that the view needs now. The returned function adds the fields that are not stored. */
  #prepare(record: ThreadRecord, view: ViewName, texts: Texts): () => ThreadView {
    if (view === "full") {
      const thread = toThread(record, texts);
      return () => thread;
    }
    const shown = view === "summary" ? toSummary(record) : toDiscussion(record, texts);
    return () => this.live(shown);
  }

  #commit(
    id: string,
    after: ThreadRecord | undefined,
    events: ThreadEventName[],
    call: Call | undefined,
  ): void {
    const request =
      call?.requestKey === undefined ? undefined : { key: call.requestKey, method: call.method };
    for (const event of eventsOf(this.#store.commit(id, after, { events, request })))
      this.#subscribers.publish(event);
    for (const listener of this.#listeners) listener(id, after);
  }

  #firstAttempt(call: Call | undefined) {
    const first = call?.requestKey === undefined ? undefined : this.#store.log.findRequest(call.requestKey);
    if (!first || first.request?.method === call?.method) return first;
    throw new CueloopError(
      "invalid_params",
      `This requestKey was already used, for ${first.request?.method}.`,
      {
        hint: "Make a new key for each change, and reuse it only to retry that change.",
      },
    );
  }
}

export function throwNotFound(id: string): never {
  throw new CueloopError("not_found", `There is no review ${id}.`, {
    hint: "See the reviews with: cueloop session list --view summary",
  });
}

/** Derives the events from what changed, so that no method can forget one. Saving a draft sends no event. */
function eventsFor(before: ThreadRecord | undefined, after: ThreadRecord): ThreadEventName[] {
  if (!before) return ["session.created", "inbox.changed"];
  if (after.messages.length > before.messages.length) return ["message.sent", "inbox.changed"];
  if (currentRevision(after).revision > currentRevision(before).revision)
    return ["session.revised", "inbox.changed"];
  if (after.meta.title !== before.meta.title && after.revisions === before.revisions)
    return ["inbox.changed"];
  if (after.headCommit !== before.headCommit && after.revisions === before.revisions) return [];
  return after.drafts === before.drafts ? ["session.updated"] : [];
}
