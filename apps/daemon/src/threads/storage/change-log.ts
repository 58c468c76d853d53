/**
 * The recent changes to all Threads, in order. It answers three questions across restarts: which events
 * a subscriber missed, whether a request was already carried out, and what the catalog has not seen.
 *
 * An entry is written before its record, so it states an intent. Changes are made one at a time, and the
 * number of one that failed is used again; only the last entry can be in doubt, and its record settles that.
 */
import { randomBytes } from "node:crypto";
import type { DaemonEvent } from "@cueloop/protocol";
import { ThreadEventNameSchema } from "@cueloop/protocol/internal";
import type { Journal, Store } from "@cueloop/store";
import * as v from "valibot";
import { CHANGE_LOG_FORMAT } from "../../formats.ts";

/** A retry or a cursor reaches back at least this many changes. */
const KEPT_CHANGES = 1000;
const TRIM_AT_CHANGES = 1500;

const LoggedChangeSchema = v.object({
  /**
   * Identifies this log. A log that was lost starts again with a new epoch, so old cursors are not mistaken for new
   * ones.
   */
  epoch: v.string(),
  number: v.number(),
  threadId: v.string(),
  deleted: v.optional(v.literal(true)),
  events: v.array(ThreadEventNameSchema),
  entryId: v.optional(v.string()),
  request: v.optional(v.object({ key: v.string(), method: v.string() })),
  /** An Undo, parsed only for a retry. Parsing them all would be most of the cost of reading the log. */
  undo: v.optional(v.unknown()),
});
export type LoggedChange = v.InferOutput<typeof LoggedChangeSchema>;
export type Position = Pick<LoggedChange, "epoch" | "number">;

/** The questions that the log asks of the Threads' records, which decide whether a change was made. */
interface Witness {
  hasLanded(change: LoggedChange): boolean;
  /** Returns whether any record was written by a later change than this one. It reads every record. */
  anyAfter(position: Position): boolean;
}

export class ChangeLog {
  readonly #journal: Journal<LoggedChange>;
  #changes: LoggedChange[];
  #position: Position;
  /** Whether the epoch is on disk. */
  #isNamed: boolean;
  /** The next change takes a number that the journal has seen before. */
  #reusesNumber: boolean;

  constructor(store: Store, records: Witness) {
    this.#journal = store.journal("changes", { format: CHANGE_LOG_FORMAT, schema: LoggedChangeSchema });
    const torn = new Set<number>();
    const entries = this.#journal.read((intactBefore) => torn.add(intactBefore));
    const changes: LoggedChange[] = [];
    let hasGap = torn.has(0);
    for (const change of entries) {
      const last = changes.at(-1);
      if (last?.epoch !== change.epoch) changes.length = 0;
      else hasGap ||= change.number > last.number + 1;
      while ((changes.at(-1)?.number ?? -Infinity) >= change.number) changes.pop();
      changes.push(change);
    }
    // A crash tears only an entry whose record was never written. If there is such a record, this is damage.
    const end = changes.at(-1);
    const isTorn = torn.has(entries.length);
    if (hasGap || (end && isTorn && records.anyAfter(end))) {
      this.#journal.setAside("some of its entries are lost");
      changes.length = 0;
    }
    const last = changes.at(-1);
    const landed = last === undefined || last.number === 0 || records.hasLanded(last);
    this.#reusesNumber = isTorn || !landed;
    this.#changes = (landed ? changes : changes.slice(0, -1)).filter(({ number }) => number > 0);
    this.#isNamed = last !== undefined;
    this.#position = last
      ? { epoch: last.epoch, number: landed ? last.number : last.number - 1 }
      : { epoch: randomBytes(4).toString("hex"), number: 0 };
  }

  /** The last change that landed. */
  get position(): Position {
    return this.#position;
  }

  get reusesNumber(): boolean {
    return this.#reusesNumber;
  }

  get needsTrim(): boolean {
    return this.#changes.length >= TRIM_AT_CHANGES;
  }

  /** Writes the intent, has `write` carry it out, and counts the change only if that returns. */
  record(draft: Omit<LoggedChange, keyof Position>, write: (change: LoggedChange) => void): LoggedChange {
    const position = { ...this.#position, number: this.#position.number + 1 };
    const change = { ...position, ...draft };
    this.#journal.append(change);
    write(change);
    this.#changes.push(change);
    this.#position = position;
    this.#reusesNumber = false;
    this.#isNamed = true;
    return change;
  }

  trim(): void {
    const kept = this.#changes.slice(-KEPT_CHANGES);
    this.#journal.replace(kept);
    this.#changes = kept;
  }

  /** Every change after this one, or undefined if the log does not reach back to it. */
  since({ epoch, number }: Position): LoggedChange[] | undefined {
    const missed = this.#position.number - number;
    if (epoch !== this.#position.epoch || missed < 0 || missed > this.#changes.length) return undefined;
    return this.#changes.slice(this.#changes.length - missed);
  }

  latest(count: number): LoggedChange[] {
    return this.#changes.slice(-count);
  }

  findRequest(key: string): LoggedChange | undefined {
    return this.#changes.findLast(({ request }) => request?.key === key);
  }

  /** The cursor of a subscriber that has seen everything. */
  issueCursor(): string {
    // Entry 0 is only a header. It stores the epoch of an empty log, so that this cursor still works after a restart.
    if (!this.#isNamed) this.#journal.append({ ...this.#position, threadId: "", events: [] });
    this.#isNamed = true;
    return cursorAt({ ...this.#position, number: this.#position.number + 1 }, 0);
  }

  eventsSince(cursor: string): DaemonEvent[] | undefined {
    const [, epoch, number, seen] = /^(\w+)-(\d+)-(\d+)$/.exec(cursor) ?? [];
    const changes = epoch === undefined ? undefined : this.since({ epoch, number: Number(number) - 1 });
    return changes?.flatMap(eventsOf).slice(Number(seen));
  }
}

/** A cursor names a change, and how many of its events have been seen. */
function cursorAt({ epoch, number }: Position, seen: number): string {
  return `${epoch}-${number}-${seen}`;
}

export function eventsOf(change: LoggedChange): DaemonEvent[] {
  return change.events.map((event, index) => ({
    event,
    sessionId: change.threadId,
    entryId: event === "inbox.changed" ? undefined : change.entryId,
    cursor: cursorAt(change, index + 1),
  }));
}
