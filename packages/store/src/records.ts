import { CueloopError } from "@cueloop/schema";
import { seal, type Shape, unseal } from "./envelope.ts";
import type { Files } from "./files.ts";

/** Values of one shape, a file each. A write is atomic and synced. */
export interface Records<T> {
  /** A damaged record is set aside, and reported once by throwing `damaged`. */
  get(id: string): T | undefined;
  put(id: string, value: T): void;
  delete(id: string): void;
  ids(): string[];
}

/** An id is a file name, so it can hold nothing that leads out of its folder. */
const SAFE_NAME = /^\w[\w.-]{0,199}$/;

export function safeName(name: string): string {
  if (SAFE_NAME.test(name)) return name;
  throw new CueloopError("invalid_params", `${JSON.stringify(name)} cannot name anything in a store.`, {
    hint: "Use up to 200 letters, digits, dots, dashes and underscores.",
  });
}

export function openRecords<T>(files: Files, folder: string, shape: Shape<T>): Records<T> {
  const nameOf = (id: string) => `${folder}/${safeName(id)}.json`;
  return {
    get(id) {
      const bytes = SAFE_NAME.test(id) ? files.read(nameOf(id)) : undefined;
      if (!bytes) return undefined;
      const read = unseal(bytes.toString(), shape, files.path(nameOf(id)));
      if ("damage" in read) throw files.setAside(nameOf(id), read.damage);
      return read.value;
    },
    put: (id, value) => files.replace(nameOf(id), seal(value, shape)),
    delete: (id) => files.remove(nameOf(id)),
    ids: () => files.list(folder).flatMap((name) => (name.endsWith(".json") ? [name.slice(0, -5)] : [])),
  };
}
