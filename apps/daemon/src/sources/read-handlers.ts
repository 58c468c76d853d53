/** The methods that read a Thread's text, and those by which a screen has its diff kept up to date. */
import { setTimeout as sleep } from "node:timers/promises";
import * as review from "@cueloop/review/internal";
import type { Caller, Handlers } from "../handler.ts";
import type { Subscribers } from "../subscribers.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { DiffWatches } from "./diff-watches.ts";
import type { LiveDiffs } from "./live-diffs.ts";

/** A screen that opens this soon after a capture shows that capture, and its watch finds any later change. */
const JUST_CAPTURED_MS = 1000;
/** A screen waits this long for a capture. After that it paints the stored text, and the new one follows. */
const FIRST_PAINT_WAIT_MS = 100;

type OwnMethod = `session.${"get" | "content" | "watch" | "unwatch" | "refreshDiff"}`;

interface Parts {
  threads: ThreadService;
  liveDiffs: LiveDiffs;
  watches: DiffWatches;
  subscribers: Subscribers;
}

export function readHandlers({ threads, liveDiffs, watches, subscribers }: Parts): Pick<Handlers, OwnMethod> {
  const callersThatWatch = new WeakSet<Caller>();
  const inferredLeases = new WeakMap<Caller, string>();

  /** A diff that nobody is watching is captured first. Any other Thread is read at once. */
  function whenCurrent<T>(id: string, read: (record: review.ThreadRecord) => T): T | Promise<T> {
    const record = threads.get(id);
    if (watches.isLeased(id) || !liveDiffs.needsCheck(record)) return read(record);
    return liveDiffs.checkForRead(id).then(() => read(threads.get(id)));
  }

  /**
   * The review screen of protocol 2 does not call `session.watch`. It is known by subscribing to `waiters.changed`
   * and then reading a discussion, and it holds a lease on the last Thread that it read.
   */
  function inferLease(id: string, caller: Caller): void {
    if (callersThatWatch.has(caller) || !subscribers.wants(caller, "waiters.changed")) return;
    if (inferredLeases.get(caller) !== id) endInferredLease(caller);
    inferredLeases.set(caller, id);
    watches.lease(threads.get(id), caller);
  }

  function endInferredLease(caller: Caller): void {
    const id = inferredLeases.get(caller);
    if (id !== undefined) watches.release(id, caller);
    inferredLeases.delete(caller);
  }

  return {
    "session.get"({ id, view }, { caller }) {
      if (view === "summary") return threads.present(threads.get(id), view);
      return whenCurrent(id, (record) => {
        if (view === "discussion") inferLease(id, caller);
        return threads.present(record, view);
      });
    },

    "session.content"({ id, ...wanted }) {
      const read = (record: review.ThreadRecord) => review.revisionText(record, wanted, threads.texts);
      const record = threads.get(id);
      const isEarlier = (wanted.revision ?? Infinity) < review.currentRevision(record).revision;
      return isEarlier ? read(record) : whenCurrent(id, read);
    },

    async "session.watch"({ id }, { caller }) {
      const record = threads.get(id);
      const isBehind = !watches.isLeased(id) && liveDiffs.needsCheck(record, JUST_CAPTURED_MS);
      callersThatWatch.add(caller);
      endInferredLease(caller);
      watches.lease(record, caller);
      if (isBehind) await Promise.race([liveDiffs.checkForRead(id), sleep(FIRST_PAINT_WAIT_MS)]);
      return {};
    },

    "session.unwatch"({ id }, { caller }) {
      watches.release(id, caller);
      return {};
    },

    async "session.refreshDiff"({ id }) {
      review.assertPending(threads.get(id));
      return { changed: await liveDiffs.refresh(id, "request") };
    },
  };
}
