/** A Thread's files: its record, and the bulk that the record may name. Replacing the record is the commit. */
import type { ThreadRecord } from "@cueloop/review";
import { errorCode } from "@cueloop/schema";
import type { Blobs, Records, Store } from "@cueloop/store";
import * as v from "valibot";
import { RECORD_FORMATS } from "../formats.ts";
import {
  type Bulk,
  bulkOf,
  BulkSchema,
  needsNewBulk,
  NO_BULK,
  pack,
  PackedThreadSchema,
  unpack,
} from "./bulk.ts";
import type { Position } from "./change-log.ts";

const FileSchema = v.object({
  change: v.object({ epoch: v.string(), number: v.number() }),
  bulkId: v.optional(v.string()),
  thread: PackedThreadSchema,
});
type File = v.InferOutput<typeof FileSchema>;

export interface Stored {
  /** The entry of the change log that wrote it. */
  change: Position;
  thread: ThreadRecord;
  bulk?: { id: string; items: Bulk } | undefined;
}

export class ThreadRecords {
  readonly #blobs: Blobs;
  readonly #files: Records<File>;
  readonly #unpacked: Pick<Records<Stored>, "get">;

  constructor(store: Store) {
    const format = RECORD_FORMATS.threads;
    // Reading the bulk is part of the record's check, so that a record that has lost it is set aside as damaged.
    const schema = v.pipe(
      FileSchema,
      v.rawTransform(({ dataset: { value }, addIssue, NEVER }) => {
        const stored = this.#withBulk(value);
        if (!stored) addIssue({ message: `its comments, in blobs/${value.bulkId}, are missing or damaged` });
        return stored ?? NEVER;
      }),
    );
    this.#blobs = store.blobs;
    this.#files = store.records("threads", { format });
    this.#unpacked = store.records("threads", { format, schema });
  }

  ids(): string[] {
    return this.#files.ids();
  }

  get(id: string): Stored | undefined {
    return this.#unpacked.get(id);
  }

  /** Takes the bulk of the Thread's last record. Returns what is stored now, which may have a new one. */
  put(id: string, { change, thread, bulk }: Stored): Stored {
    let packed = pack(thread, bulk?.items ?? NO_BULK);
    if (needsNewBulk(packed)) {
      const items = bulkOf(thread);
      bulk = { id: this.#blobs.put(JSON.stringify(items)), items };
      packed = pack(thread, items);
    }
    this.#files.put(id, { change, bulkId: bulk?.id, thread: packed });
    return { change, thread, bulk };
  }

  delete(id: string): void {
    this.#files.delete(id);
  }

  #withBulk({ change, bulkId, thread }: File): Stored | undefined {
    if (bulkId === undefined) return { change, thread: unpack(thread, NO_BULK) };
    try {
      const items = v.safeParse(BulkSchema, JSON.parse(this.#blobs.get(bulkId).toString()));
      if (!items.success) return undefined;
      return { change, thread: unpack(thread, items.output), bulk: { id: bulkId, items: items.output } };
    } catch (error) {
      if (errorCode(error) === "damaged") return undefined;
      throw error;
    }
  }
}
