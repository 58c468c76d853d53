import { setImmediate as nextTurn } from "node:timers/promises";
import { CueloopError } from "@cueloop/schema";
import { sha256 } from "./envelope.ts";
import type { Files, SetAside } from "./files.ts";
import { safeName } from "./records.ts";

/** Bytes that never change, named by their SHA-256. Equal bytes are stored once, and a string as its UTF-8. */
export interface Blobs {
  put(bytes: Uint8Array | string): string;
  /** `put` in two steps: the id now, with no I/O, and the write later. The bytes must not change in between. */
  prepare(bytes: Uint8Array | string): { id: string; put: () => void };
  /** Throws `damaged` if the blob is missing or no longer has the bytes that it was given. */
  get(id: string): Buffer;
  /**
   * Removes the blobs whose id stands in no record of these kinds, in no damaged file and not in `alsoIn`.
   * It works in short steps, and the store can be used meanwhile.
   */
  collect(where: { usedBy: string[]; alsoIn?: string }): Promise<void>;
}

const IS_ID = /^[0-9a-f]{64}$/;
const HEX_RUNS = /[0-9a-f]{64}/g;
/** How long collecting may keep other work waiting. */
const STEP_MS = 1;

export function openBlobs(files: Files, setAside: SetAside): Blobs {
  const nameOf = (id: string) => `blobs/${safeName(id)}`;
  function write(id: string, bytes: Uint8Array | string): string {
    const found = files.read(nameOf(id));
    if (found && sha256(found) === id) return id;
    if (found) setAside(nameOf(id), "its content has changed");
    files.replace(nameOf(id), bytes);
    return id;
  }
  return {
    put: (bytes) => write(sha256(bytes), bytes),
    prepare(bytes) {
      const id = sha256(bytes);
      return { id, put: () => void write(id, bytes) };
    },
    get(id) {
      const bytes = files.read(nameOf(id));
      if (!bytes) {
        throw new CueloopError("damaged", `${files.path(nameOf(id))} is missing.`, {
          hint: "Restore it from a backup, or submit the same content again.",
        });
      }
      if (sha256(bytes) !== id) throw files.setAside(nameOf(id), "its content has changed");
      return bytes;
    },
    async collect({ usedBy, alsoIn = "" }) {
      const unused = new Set(files.list("blobs").filter((name) => IS_ID.test(name)));
      const keep = (text: string) => text.match(HEX_RUNS)?.forEach((id) => unused.delete(id));
      const stop = files.watch((name, data) => keep(name.startsWith("blobs/") ? name : String(data)));
      let pausedAt = Date.now();
      async function pauseIfDue(): Promise<void> {
        if (Math.abs(Date.now() - pausedAt) < STEP_MS) return;
        await nextTurn();
        pausedAt = Date.now();
      }
      try {
        keep(alsoIn);
        // Damaged files are searched last, because a record can be set aside as damaged during the search.
        for (const folder of [...usedBy.map(safeName), "damaged"]) {
          for (const name of files.list(folder)) {
            keep(files.read(`${folder}/${name}`)?.toString("latin1") ?? "");
            await pauseIfDue();
          }
        }
        for (const id of unused) {
          files.remove(nameOf(id));
          await pauseIfDue();
        }
      } finally {
        stop();
      }
    },
  };
}
