import { seal, type Shape, unseal } from "./envelope.ts";
import type { Files, SetAside } from "./files.ts";

/** A list that grows at its end, at a cost that does not depend on its length. */
export interface Journal<T> {
  /**
   * Every intact entry. One that is torn or garbled is left out, and `onTorn` is told how many intact ones
   * came before it. A crash can tear any but the first, so number entries if a gap would matter.
   */
  read(onTorn?: (intactBefore: number) => void): T[];
  /** Moves the file to `damaged/` and reports it, which leaves the list empty. */
  setAside(reason: string): void;
  append(entry: T): void;
  /** Swaps the whole list in one step. */
  replace(entries: readonly T[]): void;
}

export function openJournal<T>(files: Files, name: string, shape: Shape<T>, setAside: SetAside): Journal<T> {
  let exists = false;
  const journal: Journal<T> = {
    read(onTorn) {
      const bytes = files.read(name);
      exists = bytes !== undefined;
      const file = files.path(name);
      const entries: T[] = [];
      for (const line of (bytes?.toString() ?? "").split("\n").filter(Boolean)) {
        const read = unseal(line, shape, file);
        if ("value" in read) entries.push(read.value);
        else onTorn?.(entries.length);
      }
      return entries;
    },
    setAside(reason) {
      exists = false;
      setAside(name, reason);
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
