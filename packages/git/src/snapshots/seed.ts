/**
 * Makes the first base from a copy of the repository's index, so that the first snapshot does not hash the whole tree.
 * An entry stays only if its blob is known to hold the bytes on disk. The scan that follows reads the other files.
 */
import type { FileVersion } from "@cueloop/schema/internal";
import { filteredPaths } from "./attributes.ts";
import { inBatches } from "./batches.ts";
import {
  copyIndex,
  listDifferences,
  listEntries,
  setEntries,
  toVersion,
  withIndex,
  withRepositoryIndex,
} from "./private-git.ts";
import { blobSizes } from "./repository-objects.ts";
import { type FileRecord, newBaseIndex, type RecordedFiles, saveBase } from "./state.ts";
import { COARSE_CLOCK_STEP_MS, reliableStamp, versionOf, WorkFiles } from "./work-files.ts";
import type { WorkTree } from "./work-tree.ts";

export interface Seed {
  files: RecordedFiles;
  /** The versions of the files in the base. */
  versions: Map<string, FileVersion>;
  /** The blobs that the repository has, which need no copy until their file changes. */
  borrowed: ReadonlyMap<string, unknown>;
  isOutsideCheckout(path: string): boolean;
}

export async function seed(tree: WorkTree, maxFileBytes: number): Promise<Seed> {
  const index = newBaseIndex(tree.folder);
  await copyIndex(tree.indexFile, index);
  const context = withIndex(await withRepositoryIndex(tree), index);
  const entries = await listEntries(context);
  const ordinary = [...entries].filter(([, entry]) => entry.isOrdinary && toVersion(entry));
  const [sizes, filtered] = await Promise.all([
    blobSizes(
      tree,
      ordinary.map(([, { id }]) => id),
    ),
    filteredPaths(
      tree,
      ordinary.map(([name]) => name),
      ["ident", "working-tree-encoding"],
    ),
  ]);

  const workFiles = new WorkFiles(tree.root);
  const versions = new Map<string, FileVersion>();
  const recent = new Map<string, FileRecord>();
  await inBatches(
    ordinary,
    ([name, { id }]) => {
      const seenAt = Date.now();
      const stats = workFiles.status(name);
      if (typeof stats === "string" || stats.size > maxFileBytes) return;
      // Converting line ends always changes the size, so `text=auto` costs nothing where it converts nothing.
      if (stats.size !== sizes.get(id) || filtered.has(name)) return;
      const version = versionOf(id, stats);
      versions.set(name, version);
      // Git compares whole seconds, so it would miss a `chmod` in the second in which the file was last changed.
      if (stats.ctimeMs + COARSE_CLOCK_STEP_MS < seenAt) return;
      recent.set(name, {
        type: "file",
        version,
        stamp: reliableStamp(stats, seenAt),
        changedAt: stats.ctimeMs,
      });
    },
    tree.signal,
  );
  // This comes last, so that it also lists the files that changed while their stats were read.
  for (const { path } of await listDifferences(context, ["diff-files"])) {
    versions.delete(path);
    recent.delete(path);
  }

  const dropped = [...entries.keys()].filter((name) => !versions.has(name));
  await setEntries(
    context,
    tree,
    dropped.map((name) => [name, undefined]),
  );
  const permissions = new Map<string, number>();
  for (const [name, version] of versions)
    if (version.permissions !== undefined) permissions.set(name, version.permissions);
  // A sparse index has no entry for the files in a folder that is not checked out.
  const isOutsideCheckout = (name: string) => tree.isSparse && !entries.get(name)?.isOrdinary;
  return {
    files: { base: await saveBase(index, permissions), recent, folders: new Map() },
    versions,
    borrowed: sizes,
    isOutsideCheckout,
  };
}
