/** A Thread's files: its record, and the comment blob that the record may name. Replacing the record is the commit. */
import type { ThreadRecord } from "@cueloop/review";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import type { Blobs, Records, Store } from "@cueloop/store";
import * as v from "valibot";
import { RECORD_FORMATS } from "../../formats.ts";
import {
  type CommentBlob,
  commentBlobOf,
  CommentBlobSchema,
  needsNewCommentBlob,
  NO_COMMENT_BLOB,
  pack,
  PackedThreadSchema,
  unpack,
} from "./comment-blob.ts";
import type { Position } from "./change-log.ts";
import { lostBlobHint } from "./lost-blob.ts";

const FileSchema = v.object({
  change: v.object({ epoch: v.string(), number: v.number() }),
  bulkId: v.optional(v.string()),
  thread: PackedThreadSchema,
});
type File = v.InferOutput<typeof FileSchema>;

export interface StoredThread {
  /** The entry of the change log that wrote it. */
  change: Position;
  thread: ThreadRecord;
  commentBlob?: { id: string; items: CommentBlob } | undefined;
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

  /** Throws `damaged` if the comment blob is lost. The record is intact and stays, so restoring the blob mends it. */
  get(id: string): StoredThread | undefined {
    const file = this.#files.get(id);
    if (!file) return undefined;
    const { change, bulkId, thread } = file;
    const commentBlob =
      bulkId === undefined ? undefined : { id: bulkId, items: this.#readCommentBlob(id, bulkId) };
    return { change, thread: unpack(thread, commentBlob?.items ?? NO_COMMENT_BLOB), commentBlob };
  }

  /** The change that wrote the record, whatever became of its comment blob. */
  changeOf(id: string): Position | undefined {
    return this.#files.get(id)?.change;
  }

  /** Takes the comment blob of the Thread's last record. Returns what is stored now, which may have a new one. */
  put(id: string, { change, thread, commentBlob }: StoredThread): StoredThread {
    let packed = pack(thread, commentBlob?.items ?? NO_COMMENT_BLOB);
    if (needsNewCommentBlob(packed)) {
      const items = commentBlobOf(thread);
      commentBlob = { id: this.#blobs.put(JSON.stringify(items)), items };
      packed = pack(thread, items);
    }
    this.#files.put(id, { change, bulkId: commentBlob?.id, thread: packed });
    return { change, thread, commentBlob };
  }

  delete(id: string): void {
    this.#files.delete(id);
  }

  #readCommentBlob(id: string, bulkId: string): CommentBlob {
    try {
      return v.parse(CommentBlobSchema, JSON.parse(this.#blobs.get(bulkId).toString()));
    } catch (error) {
      if (errorCode(error) !== "damaged") throw error;
      throw new CueloopError(
        "damaged",
        `The comments of review ${id} cannot be read: ${errorMessage(error)}`,
        {
          hint: lostBlobHint(id),
        },
      );
    }
  }
}
