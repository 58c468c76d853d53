/** What is stored of a Thread's checks. It is apart from the Thread, whose record knows only the person's verdicts. */
import { currentRevision, type ThreadRecord } from "@cueloop/review/internal";
import { DeliverySchema, errorMessage } from "@cueloop/schema";
import { CheckNoteSchema, type CheckResult, CheckResultSchema } from "@cueloop/schema/internal";
import type { Records, Store } from "@cueloop/store";
import { isCheckUnderWay } from "@cueloop/view-model/internal";
import { LRUCache } from "lru-cache";
import * as v from "valibot";
import { RECORD_FORMATS } from "../formats.ts";
import type { Log } from "../log.ts";

const CACHED_RECORDS = 200;

/** A failure on its way back to the agent. */
const ReportSchema = v.object({
  id: v.string(),
  /** The text without its closing steps, which depend on the route. */
  body: v.string(),
  createdAt: v.string(),
  attempt: DeliverySchema.entries.attempt,
  deliveredAt: v.optional(v.string()),
  /** The request key of the waiter that took it. */
  takenUnder: v.optional(v.string()),
});
export type Report = v.InferOutput<typeof ReportSchema>;

const CheckRecordSchema = v.object({
  /** The round and the text that the results are for. */
  revision: v.number(),
  contentId: v.string(),
  /** Names the checks as the settings had them. */
  checksId: v.string(),
  results: v.array(CheckResultSchema),
  notes: v.array(CheckNoteSchema),
  /** Who started the run: a `round`, or a command of the `person` or of an `agent`, which sees the result itself. */
  cause: v.picklist(["round", "person", "agent"]),
  /** How many runs this text has had. */
  runs: v.number(),
  /** A failure of this run could go back to an agent. */
  mayReturn: v.boolean(),
  /** How many reports in a row have left for the agent, since the Thread had `verdicts` Messages. */
  returns: v.number(),
  verdicts: v.number(),
  report: v.optional(ReportSchema),
});
export type CheckRecord = v.InferOutput<typeof CheckRecordSchema>;

export class CheckRecords {
  readonly #records: Records<CheckRecord>;
  readonly #log: Log;
  readonly #cache = new LRUCache<string, CheckRecord>({ max: CACHED_RECORDS });
  readonly #listeners = new Set<(id: string) => void>();
  #ids: Set<string> | undefined;

  constructor(store: Store, log: Log) {
    this.#records = store.records("checks", { format: RECORD_FORMATS.checks, schema: CheckRecordSchema });
    this.#log = log;
  }

  get ids(): Set<string> {
    return (this.#ids ??= new Set(this.#records.ids()));
  }

  /** Results that cannot be read count as none, because the checks can be run again. */
  get(id: string): CheckRecord | undefined {
    try {
      if (this.ids.has(id) && !this.#cache.has(id)) this.#cache.set(id, this.#records.get(id));
    } catch (error) {
      this.#ids?.delete(id);
      this.#log(`cannot read the checks of ${id}: ${errorMessage(error)}`);
    }
    return this.#cache.get(id);
  }

  put(id: string, record: CheckRecord): void {
    this.#records.put(id, record);
    this.ids.add(id);
    this.#cache.set(id, record);
    for (const listener of this.#listeners) listener(id);
  }

  update(id: string, changes: Partial<CheckRecord>): void {
    const record = this.get(id);
    if (record) this.put(id, { ...record, ...changes });
  }

  delete(id: string): void {
    this.#cache.delete(id);
    if (this.ids.delete(id)) this.#records.delete(id);
  }

  /** The listener is called after each change is stored. */
  onChange(listener: (id: string) => void): void {
    this.#listeners.add(listener);
  }
}

export const isForCurrentText = ({ contentId }: CheckRecord, thread: ThreadRecord): boolean =>
  contentId === currentRevision(thread).contentId;

/** Returns the results as they stand for the Thread's present text. */
export function resultsFor(stored: CheckRecord, thread: ThreadRecord): CheckResult[] {
  if (isForCurrentText(stored, thread)) return stored.results;
  return stored.results.map((result) =>
    isCheckUnderWay(result) || result.status === "not-allowed" || result.status === "out-of-date"
      ? result
      : { ...result, status: "out-of-date", detail: "The diff has changed since it ran." },
  );
}
