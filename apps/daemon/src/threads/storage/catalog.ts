/**
 * One row per Thread, so that a list or a look-up reads one file and not every record. It is derived: a saved
 * copy is brought up to date from the change log, and one that is lost is built again.
 *
 * Only the rows that changed last are read at first. The others are in an archive, of which the first file
 * knows enough to tell when it need not be read, so that a long history slows no everyday command.
 */
import { createHash, randomUUID } from "node:crypto";
import type { ThreadRecord } from "@cueloop/review";
import { errorCode, errorMessage, type ThreadSummary, ThreadSummarySchema } from "@cueloop/schema";
import type { Records, Store } from "@cueloop/store";
import { isSettled } from "@cueloop/view-model/internal";
import * as v from "valibot";
import { CATALOG_FORMAT } from "../../formats.ts";
import { type CatalogRow, rowOf, CatalogRowSchema, type Tag, tagsOf } from "./catalog-row.ts";
import type { ChangeLog } from "./change-log.ts";

/** This many recent rows fill more than a screen. At twice this many, the older ones move to the archive. */
const RECENT_ROWS = 100;

const OutlineSchema = v.object({
  /** Identifies one version of the archive file. */
  stamp: v.string(),
  /** The hashes of its rows' tags, with spaces between. */
  tags: v.string(),
  lastCreatedAt: v.string(),
  lastUpdatedAt: v.string(),
  /** Whether all of its Threads are settled. */
  isSettled: v.optional(v.boolean()),
  /** The row that would be the first to expire. */
  oldest: v.optional(ThreadSummarySchema),
});
type Outline = v.InferOutput<typeof OutlineSchema>;

const RecentSchema = v.object({
  epoch: v.string(),
  number: v.number(),
  rows: v.array(CatalogRowSchema),
  archive: v.optional(OutlineSchema),
});
const ArchiveSchema = v.object({ stamp: v.string(), rows: v.array(CatalogRowSchema) });

/** The records that the catalog is derived from. `read` returns undefined for a Thread that is gone or damaged. */
interface Threads {
  ids(): string[];
  read(id: string): ThreadRecord | undefined;
  isHidden(summary: ThreadSummary): boolean;
  report(message: string): void;
}

const hashOf = (tag: Tag) => createHash("sha256").update(tag).digest("base64").slice(0, 5);
const compare = (a: string, b: string) => Number(a > b) - Number(a < b);
const oldestFirst = ({ summary: a }: CatalogRow, { summary: b }: CatalogRow) =>
  compare(a.createdAt, b.createdAt) || compare(a.id, b.id);
const lastChangedFirst = (a: CatalogRow, b: CatalogRow) =>
  compare(b.summary.updatedAt, a.summary.updatedAt) || oldestFirst(b, a);

export class Catalog {
  readonly #recentFile: Records<v.InferOutput<typeof RecentSchema>>;
  readonly #archiveFile: Records<v.InferOutput<typeof ArchiveSchema>>;
  readonly #log: ChangeLog;
  readonly #threads: Threads;
  /** A row here replaces the archive's. */
  #recent = new Map<string, CatalogRow>();
  /** Undefined until it is read. */
  #archived: Map<string, CatalogRow> | undefined;
  #outline: Outline | undefined;
  #unsaved = false;

  constructor(store: Store, log: ChangeLog, threads: Threads) {
    this.#recentFile = store.records("derived", { format: CATALOG_FORMAT, schema: RecentSchema });
    this.#archiveFile = store.records("derived", { format: CATALOG_FORMAT, schema: ArchiveSchema });
    this.#log = log;
    this.#threads = threads;
    const saved = this.#unlessDamaged(() => this.#recentFile.get("catalog"));
    const changes = saved && log.since(saved);
    if (changes) {
      this.#recent = byId(saved.rows);
      this.#outline = saved.archive;
      for (const [id, deleted] of new Map(changes.map((change) => [change.threadId, change.deleted]))) {
        const record = threads.read(id);
        if (!record && !deleted) this.#reportLost(id);
        this.update(id, record);
      }
    } else this.#unsaved = saved !== undefined;
    if (!this.#outline) this.#readArchive();
  }

  update(id: string, record: ThreadRecord | undefined): void {
    if (record) this.#recent.set(id, rowOf(record));
    else this.#recent.delete(id);
    this.#archived?.delete(id);
    this.#unsaved = true;
  }

  /** Drops the row of a Thread whose record is missing, although it was never deleted. */
  lose(id: string): void {
    if (this.#recent.delete(id) || this.#archived?.delete(id)) this.#reportLost(id);
  }

  /** Returns the rows, oldest first. With a tag, it returns only the rows that have that tag. */
  rows(tag?: Tag): CatalogRow[] {
    const archived = tag === undefined || this.#mayBeArchived(tag) ? this.#readArchive().values() : [];
    return this.#shown([...this.#recent.values(), ...archived], tag).sort(oldestFirst);
  }

  /** Returns the rows of the Threads that are not settled, oldest first. */
  unsettled(): CatalogRow[] {
    const archived = this.#outline?.isSettled ? [] : this.#readArchive().values();
    const rows = [...this.#recent.values(), ...archived].filter(({ summary }) => !isSettled(summary));
    return this.#shown(rows).sort(oldestFirst);
  }

  /** The row with this tag that was created last. */
  last(tag: Tag): CatalogRow | undefined {
    const found = this.#shown([...this.#recent.values()], tag)
      .sort(oldestFirst)
      .at(-1);
    return found && found.summary.createdAt > (this.#outline?.lastCreatedAt ?? "")
      ? found
      : this.rows(tag).at(-1);
  }

  /** The `count` rows that changed last among those that `keep` picks, oldest first. */
  latest(count: number, keep: (row: CatalogRow) => boolean): CatalogRow[] {
    const recent = this.#shown([...this.#recent.values()]).filter(
      (row) => keep(row) && row.summary.updatedAt >= (this.#outline?.lastUpdatedAt ?? ""),
    );
    const enough = recent.length >= count ? recent : this.rows().filter(keep);
    return enough.sort(lastChangedFirst).slice(0, count).sort(oldestFirst);
  }

  hiddenIds(): string[] {
    const { oldest } = this.#outline ?? {};
    const isAnyArchived = oldest && (this.#recent.has(oldest.id) || this.#threads.isHidden(oldest));
    return [...this.#recent.values(), ...(isAnyArchived ? this.#readArchive().values() : [])].flatMap(
      ({ summary }) => (this.#threads.isHidden(summary) ? summary.id : []),
    );
  }

  save(): void {
    if (!this.#unsaved) return;
    const { oldest } = this.#outline ?? {};
    const hasLostOldest = oldest && this.#archived?.has(oldest.id) === false;
    if (this.#recent.size >= 2 * RECENT_ROWS || hasLostOldest) this.#writeArchive();
    const rows = [...this.#recent.values()];
    this.#recentFile.put("catalog", { ...this.#log.position, rows, archive: this.#outline });
    this.#unsaved = false;
  }

  #shown(rows: CatalogRow[], tag?: Tag): CatalogRow[] {
    return rows.filter(
      (row) => (tag === undefined || tagsOf(row).includes(tag)) && !this.#threads.isHidden(row.summary),
    );
  }

  #mayBeArchived(tag: Tag): boolean {
    return this.#outline?.tags.includes(hashOf(tag)) ?? false;
  }

  /** Reading the archive also checks the rows against the records that are on disk. */
  #readArchive(): Map<string, CatalogRow> {
    if (this.#archived) return this.#archived;
    const file = this.#outline && this.#unlessDamaged(() => this.#archiveFile.get("archive"));
    const saved = byId(file && file.stamp === this.#outline?.stamp ? file.rows : []);
    const recent = new Map<string, CatalogRow>();
    const archived = new Map<string, CatalogRow>();
    for (const id of this.#threads.ids()) {
      const old = this.#recent.has(id) ? undefined : saved.get(id);
      const row = old ?? this.#recent.get(id) ?? this.#rebuilt(id);
      if (row) (old ? archived : recent).set(id, row);
    }
    for (const id of this.#recent.keys()) if (!recent.has(id)) this.#reportLost(id);
    this.#recent = recent;
    return (this.#archived = archived);
  }

  #reportLost(id: string): void {
    this.#unsaved = true;
    this.#threads.report(`Review ${id} is left out, because its record is missing or cannot be used.`);
  }

  #unlessDamaged<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (errorCode(error) !== "damaged") throw error;
      this.#threads.report(`${errorMessage(error)} It is being built again.`);
      return undefined;
    }
  }

  #rebuilt(id: string): CatalogRow | undefined {
    const record = this.#threads.read(id);
    this.#unsaved = true;
    return record && rowOf(record);
  }

  #writeArchive(): void {
    const archived = this.#readArchive();
    const all = [...this.#recent.values(), ...archived.values()].sort(lastChangedFirst);
    const rows = all.slice(RECENT_ROWS);
    const stamp = randomUUID();
    this.#archiveFile.put("archive", { stamp, rows });
    const sentAt = ({ message }: ThreadSummary) => message?.sentAt ?? "";
    const expiring = rows.flatMap(({ summary }) => (summary.message && !summary.hold ? summary : []));
    this.#outline = {
      stamp,
      tags: [...new Set(rows.flatMap(tagsOf))].map(hashOf).join(" "),
      lastCreatedAt: rows.reduce(
        (last, { summary }) => (summary.createdAt > last ? summary.createdAt : last),
        "",
      ),
      lastUpdatedAt: rows[0]?.summary.updatedAt ?? "",
      isSettled: rows.every(({ summary }) => isSettled(summary)),
      oldest: expiring.sort((a, b) => compare(sentAt(a), sentAt(b)))[0],
    };
    this.#recent = byId(all.slice(0, RECENT_ROWS));
    this.#archived = byId(rows);
  }
}

const byId = (rows: CatalogRow[]) => new Map(rows.map((row) => [row.summary.id, row]));
