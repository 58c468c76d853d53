import { seal, type Shape, unseal } from "./envelope.ts";
import type { Files } from "./files.ts";

/** A list that grows at its end, at a cost that does not depend on its length. */
export interface Journal<T> {
  /** Every intact entry. One that a crash tore is left out, so number entries if a gap would matter. */
  read(): T[];
  append(entry: T): void;
  /** Swaps the whole list in one step. */
  replace(entries: readonly T[]): void;
}

export function openJournal<T>(files: Files, name: string, shape: Shape<T>): Journal<T> {
  let exists = false;
  const journal: Journal<T> = {
    read() {
      const bytes = files.read(name);
      exists = bytes !== undefined;
      return (bytes?.toString() ?? "").split("\n").flatMap((line) => {
        const read = line === "" ? undefined : unseal(line, shape, files.path(name));
        return read && "value" in read ? [read.value] : [];
      });
    },
    append(entry) {
      exists ||= files.read(name) !== undefined;
      // The leading line feed parts this entry from the remains of a torn one.
      if (exists) files.append(name, `\n${seal(entry, shape)}`);
      else journal.replace([entry]);
    },
    replace(entries) {
      files.replace(name, entries.map((entry) => seal(entry, shape)).join(""));
      exists = true;
    },
  };
  return journal;
}
