/**
 * Turns the versions that commits hold into the bytes that a checkout would put on disk, so that they can be compared
 * with those of a snapshot. Git converts line ends, `ident` and encodings for this. A filter is never run.
 */
import fs from "node:fs/promises";
import path from "node:path";
import type { FileChange, FileVersion } from "@cueloop/schema/internal";
import { git } from "../run/run-git.ts";
import { filteredPaths } from "./attributes.ts";
import { inBatches } from "./batches.ts";
import { unlessMissing } from "./disk.ts";
import { blobId, type ObjectStore } from "./object-store.ts";
import {
  copyIndex,
  joinFields,
  listDifferences,
  listEntries,
  setEntries,
  splitFields,
  temporaryFolder,
  withConvertingGit,
  withIndex,
  withRepositoryIndex,
  withRepositoryObjects,
} from "./private-git.ts";
import { blobSizes } from "./repository-objects.ts";
import { WorkFiles } from "./work-files.ts";
import type { WorkTree } from "./work-tree.ts";

export interface VersionContext {
  tree: WorkTree;
  store: ObjectStore;
  maxFileBytes: number;
}

/**
 * `committed` has a commit's version of some files, and `recorded` has what the snapshots have seen of them. Every
 * version that is returned is in the store, or is one of `recorded`. A file whose bytes cannot be known is not returned.
 */
export async function toDiskVersions(
  context: VersionContext,
  committed: Map<string, FileVersion>,
  recorded: (path: string) => FileChange | undefined,
): Promise<Map<string, FileVersion>> {
  const { tree } = context;
  const ids = new Map<string, string>();
  const remaining = () => [...committed].filter(([name]) => !ids.has(name));
  const matchesDisk = (name: string) => {
    const id = recorded(name)?.after?.id;
    if (id) ids.set(name, id);
  };

  for (const [name, { id }] of committed) {
    const { before, after } = recorded(name) ?? {};
    if (id === before?.id || id === after?.id) ids.set(name, id);
  }
  const filtered = await filteredPaths(
    tree,
    remaining().map(([name]) => name),
  );
  if (filtered.size > 0) {
    const clean = await cleanFiles(tree);
    for (const name of filtered) if (clean.get(name) === committed.get(name)?.id) matchesDisk(name);
  }
  const converted = await convert(
    context,
    remaining().filter(([name]) => !filtered.has(name)),
    matchesDisk,
  );
  for (const [name, id] of converted) if (!ids.has(name)) ids.set(name, id);

  const versions = new Map<string, FileVersion>();
  for (const [name, version] of committed) {
    const id = ids.get(name);
    if (id) versions.set(name, withDiskMode(tree, { ...version, id }, recorded(name)));
  }
  return versions;
}

/** A commit knows nothing of permissions, and its modes mean nothing on a disk where git has been told to disregard them. */
function withDiskMode(tree: WorkTree, version: FileVersion, recorded: FileChange | undefined): FileVersion {
  const isLike = ({ mode }: FileVersion) =>
    mode === version.mode ||
    (mode !== "120000" && (version.mode === "120000" ? !tree.hasLinks : !tree.hasFileModes));
  const sides = [recorded?.after, recorded?.before].filter((side) => side !== undefined).filter(isLike);
  const model = sides.find(({ id }) => id === version.id) ?? sides[0];
  return model ? { ...model, id: version.id } : version;
}

/** Returns the id in the repository's index of each file whose stats show that it has not been written since. */
export async function cleanFiles(tree: WorkTree): Promise<Map<string, string>> {
  const index = path.join(temporaryFolder(tree.folder), "index");
  const context = withIndex(await withRepositoryIndex(tree), index);
  await copyIndex(tree.indexFile, index);
  // With a later time on the index, git trusts the stats of new files too, and reads none of them.
  const later = Date.now() / 1_000 + 60;
  await unlessMissing(fs.utimes(index, later, later));
  const [entries, touched] = await Promise.all([
    listEntries(context),
    listDifferences(context, ["diff-files"]),
  ]);
  await fs.rm(index, { force: true });
  for (const { path: name } of touched) entries.delete(name);
  return new Map([...entries].filter(([, { isOrdinary }]) => isOrdinary).map(([name, { id }]) => [name, id]));
}

/** Calls `matchesDisk` for each file that git finds unchanged on disk. Stores the others as git would write them. */
async function convert(
  { tree, store, maxFileBytes }: VersionContext,
  files: [string, FileVersion][],
  matchesDisk: (name: string) => void,
): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  const sizes = await blobSizes(
    tree,
    files.map(([, { id }]) => id),
  );
  const available = files.filter(([, { id }]) => (sizes.get(id) ?? Infinity) <= maxFileBytes);
  if (available.length === 0) return ids;
  await withConvertingGit(tree, async (context, scratch) => {
    await setEntries(context, tree, available);
    const reader = {
      ...withRepositoryObjects(context, tree),
      settings: [...tree.settings, "core.fileMode=false"],
    };
    const differing = new Set(splitFields(await git(reader, ["ls-files", "-z", "--modified"])));
    for (const [name] of available) if (!differing.has(name)) matchesDisk(name);
    await git(reader, ["checkout-index", "--force", `--prefix=${scratch}/files/`, "-z", "--stdin"], {
      input: joinFields([...differing]),
    });
    const written = new WorkFiles(`${scratch}/files`);
    await inBatches(
      differing,
      async (name) => {
        const file = written.read(name, maxFileBytes);
        if (typeof file === "string" || !file.content) return;
        const id = blobId(tree.format, file.content);
        await store.write(id, file.content);
        ids.set(name, id);
      },
      tree.signal,
    );
  });
  return ids;
}

/** Returns the files with both sides as they would be on disk, without those for which that cannot be known. */
export async function toDiskChanges(
  context: VersionContext,
  files: FileChange[],
  recorded: Map<string, FileChange>,
): Promise<FileChange[]> {
  const side = (key: "before" | "after") => {
    const committed = new Map(files.flatMap((file) => (file[key] ? [[file.path, file[key]] as const] : [])));
    return toDiskVersions(context, committed, (name) => recorded.get(name));
  };
  const befores = await side("before");
  const afters = await side("after");
  return files.flatMap((file) => {
    const after = afters.get(file.path);
    if (file.after && !after) return [];
    // Git replaces only a file that has no uncommitted changes, so the last snapshot stands in for an unknown old side.
    const before = file.before && (befores.get(file.path) ?? recorded.get(file.path)?.before);
    return [{ path: file.path, ...(before && { before }), ...(after && { after }) }];
  });
}
