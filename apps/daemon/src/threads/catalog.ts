/**
 * One summary per Thread, so that a list or a look-up reads one file and not every record. It is derived:
 * a saved copy is brought up to date from the change log, and one that is lost is built again.
 */
import { sourceKey, type ThreadRecord, toSummary } from "@cueloop/review";
import { BindingSchema, errorCode, type ThreadSummary, ThreadSummarySchema } from "@cueloop/schema";
import type { Records, Store } from "@cueloop/store";
import * as v from "valibot";
import type { ChangeLog } from "./change-log.ts";

const RowSchema = v.object({
  summary: ThreadSummarySchema,
  sourceKey: v.optional(v.string()),
  bindings: v.optional(v.array(BindingSchema), () => []),
  deliveryIds: v.optional(v.array(v.string()), () => []),
});
type Row = v.InferOutput<typeof RowSchema>;

const SavedSchema = v.object({ epoch: v.string(), number: v.number(), rows: v.array(RowSchema) });
type Saved = v.InferOutput<typeof SavedSchema>;

/** Where the truth is. `read` gives undefined for a Thread that is gone or damaged. */
interface Threads {
  ids(): string[];
  read(id: string): ThreadRecord | undefined;
  isHidden(summary: ThreadSummary): boolean;
}

export class Catalog {
  readonly #saved: Records<Saved>;
  readonly #log: ChangeLog;
  readonly #rows = new Map<string, Row>();
  readonly #threads: Threads;
  #unsaved = false;

  constructor(store: Store, log: ChangeLog, threads: Threads) {
    this.#saved = store.records("derived", { format: 1, schema: SavedSchema });
    this.#log = log;
    this.#threads = threads;
    const saved = this.#readSaved();
    const changes = saved && log.since(saved);
    const known = new Map(changes && saved.rows.map((row) => [row.summary.id, row]));
    for (const { threadId } of changes ?? []) known.delete(threadId);
    for (const id of threads.ids()) {
      const row = known.get(id);
      if (row) this.#rows.set(id, row);
      else this.update(id, threads.read(id));
    }
  }

  update(id: string, record: ThreadRecord | undefined): void {
    if (record) this.#rows.set(id, rowOf(record));
    else this.#rows.delete(id);
    this.#unsaved = true;
  }

  /** Oldest first. */
  rows(keep: (row: Row) => boolean): Row[] {
    const order = ({ summary }: Row) => summary.createdAt + summary.id;
    return [...this.#rows.values()]
      .filter((row) => keep(row) && !this.#threads.isHidden(row.summary))
      .sort((a, b) => (order(a) < order(b) ? -1 : 1));
  }

  hiddenIds(): string[] {
    return [...this.#rows].flatMap(([id, { summary }]) => (this.#threads.isHidden(summary) ? id : []));
  }

  save(): void {
    if (!this.#unsaved) return;
    this.#saved.put("catalog", { ...this.#log.position, rows: [...this.#rows.values()] });
    this.#unsaved = false;
  }

  #readSaved(): Saved | undefined {
    try {
      return this.#saved.get("catalog");
    } catch (error) {
      if (errorCode(error) === "damaged") return undefined;
      throw error;
    }
  }
}

function rowOf(record: ThreadRecord): Row {
  const { type, source, workspace, revisions } = record;
  // A fork and a workbench follow their Source, but opening that Source does not lead to them.
  const isFoundBySource = record.parentId === undefined && !record.meta.workbench;
  return {
    summary: toSummary(record),
    sourceKey:
      source && isFoundBySource ? sourceKey(type, source, workspace, revisions[0].contentId) : undefined,
    bindings: record.bindings,
    deliveryIds: record.deliveries.map(({ id }) => id),
  };
}
