/**
 * Has jj write out the files that differ between two sides. That is the only way to get what git does not store: a
 * file with its conflict markers, and the parents of a merge as jj has merged them.
 */
import fs from "node:fs/promises";
import path from "node:path";
import { CueloopError } from "@cueloop/schema";
import type { FileChange, FileVersion } from "@cueloop/schema/internal";
import { blobId, type ObjectFormat, type ObjectStore } from "../snapshots/object-store.ts";
import { jj, type JjView } from "./run-jj.ts";

export interface BlobTarget {
  store: ObjectStore;
  format: ObjectFormat;
  /** An existing folder for temporary files. */
  scratch: string;
}

/** `sides` are the arguments with which `jj diff` chooses what to compare. Every version is put in the store. */
export async function readWrittenChanges(
  view: JjView,
  sides: string[],
  target: BlobTarget,
): Promise<FileChange[]> {
  const folder = await fs.mkdtemp(path.join(target.scratch, "jj-"));
  try {
    // jj hands a diff tool two folders, and removes them afterwards. This tool keeps a copy.
    await jj(view, [
      "diff",
      ...sides,
      "--tool=cueloop-copy",
      "--config=merge-tools.cueloop-copy.program=cp",
      `--config=merge-tools.cueloop-copy.diff-args=${JSON.stringify(["-RP", "$left", "$right", folder])}`,
    ]);
    if ((await fs.readdir(folder)).length < 2) {
      throw new CueloopError("jj_failed", "jj could not write out the files of a merge or a conflict.", {
        hint: "Check that cp is on PATH, and that the folder for temporary files has room.",
      });
    }
    const before = await storeFiles(path.join(folder, "left"), target);
    const after = await storeFiles(path.join(folder, "right"), target);
    const paths = new Set([...before.keys(), ...after.keys()]);
    return Array.from(paths, (name) => ({ path: name, before: before.get(name), after: after.get(name) }));
  } finally {
    await fs.rm(folder, { recursive: true, force: true });
  }
}

async function storeFiles(top: string, { store, format }: BlobTarget): Promise<Map<string, FileVersion>> {
  const versions = new Map<string, FileVersion>();
  const pending = [top];
  for (const file of pending) {
    const stats = await fs.lstat(file);
    if (stats.isDirectory()) {
      for (const name of await fs.readdir(file)) pending.push(path.join(file, name));
      continue;
    }
    const content = await (stats.isSymbolicLink() ? fs.readlink(file, "buffer") : fs.readFile(file));
    const id = blobId(format, content);
    await store.write(id, content);
    const mode = stats.isSymbolicLink() ? "120000" : stats.mode & 0o100 ? "100755" : "100644";
    versions.set(path.relative(top, file), { id, mode });
  }
  return versions;
}
