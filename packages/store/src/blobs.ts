import { CueloopError } from "@cueloop/schema";
import { sha256 } from "./envelope.ts";
import type { Files } from "./files.ts";
import { safeName } from "./records.ts";

/** Bytes that never change, named by their SHA-256. Equal bytes are stored once. */
export interface Blobs {
  /** The id that `put` would give, with no I/O. */
  idOf(bytes: Uint8Array): string;
  put(bytes: Uint8Array): string;
  /** Throws `damaged` if the blob is missing or no longer has the bytes that it was given. */
  get(id: string): Buffer;
}

export function openBlobs(files: Files): Blobs {
  const nameOf = (id: string) => `blobs/${safeName(id)}`;
  return {
    idOf: sha256,
    put(bytes) {
      const id = sha256(bytes);
      if (files.read(nameOf(id))?.equals(bytes)) files.syncName(nameOf(id));
      else files.replace(nameOf(id), bytes);
      return id;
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
  };
}
