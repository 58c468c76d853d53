/** A Thread's files: its record, and the bulk that the record may name. Replacing the record is the commit. */
import type { ThreadRecord } from "@cueloop/review";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import type { Blobs, Records, Store } from "@cueloop/store";
import * as v from "valibot";
import { RECORD_FORMATS } from "../../formats.ts";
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
import { lostBlobHint } from "./lost-blob.ts";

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

  constructor(store: Store) {
    this.#blobs = store.blobs;
    this.#files = store.records("threads", { format: RECORD_FORMATS.threads, schema: FileSchema });
  }

  ids(): string[] {
    return this.#files.ids();
  }

  /** Throws `damaged` if the bulk is lost. The record is intact and stays, so restoring the blob mends it. */
  get(id: string): Stored | undefined {
    const file = this.#files.get(id);
    if (!file) return undefined;
    const { change, bulkId, thread } = file;
    const bulk = bulkId === undefined ? undefined : { id: bulkId, items: this.#readBulk(id, bulkId) };
    return { change, thread: unpack(thread, bulk?.items ?? NO_BULK), bulk };
  }

  /** The change that wrote the record, whatever became of its bulk. */
  changeOf(id: string): Position | undefined {
    return this.#files.get(id)?.change;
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

  #readBulk(id: string, bulkId: string): Bulk {
    try {
      return v.parse(BulkSchema, JSON.parse(this.#blobs.get(bulkId).toString()));
    } catch (error) {
      if (errorCode(error) !== "damaged") throw error;
      throw new CueloopError(
        "damaged",
        `The comments of Thread ${id} cannot be read: ${errorMessage(error)}`,
        {
          hint: lostBlobHint(id),
        },
      );
    }
  }
}
