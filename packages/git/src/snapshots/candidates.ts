/** Lists the files that may have changed since the last snapshot, without reading any, and the folders that are left out. */
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { errorCode } from "@cueloop/schema";
import type { FileVersion } from "@cueloop/schema/internal";
import { nestedWorkspaceTest } from "../jj/workspace.ts";
import { git } from "../run/run-git.ts";
import { inBatches } from "./batches.ts";
import { splitCrowds } from "./crowds.ts";
import { inspectNested } from "./nested-repository.ts";
import { ignoreRules, joinFields, listDifferences, rawGit, splitFields, withIndex } from "./private-git.ts";
import type { FileRecord, FolderRecord, RecordedFiles } from "./state.ts";
import type { TrackedFiles } from "./tracked-files.ts";
import { stampOf, type WorkFiles } from "./work-files.ts";
import { inRepository, type WorkTree } from "./work-tree.ts";

/** One snapshot records at most this much of files that are new and that git does not track. */
const MAX_NEW_FILES = 2_000;
const MAX_NEW_BYTES = 100 * 2 ** 20;

interface Candidates {
  /** What the last snapshot had for each file. */
  files: Map<string, FileRecord>;
  folders: Map<string, FolderRecord & { changedAt: number }>;
}

export interface ScanContext {
  tree: WorkTree;
  workFiles: WorkFiles;
  trackedFiles: TrackedFiles;
  maxFileBytes: number;
}

export async function listCandidates(
  scan: ScanContext,
  { base, recent }: RecordedFiles,
): Promise<Candidates> {
  const { tree, workFiles } = scan;
  const context = withIndex(await rawGit(tree), base.index);
  const [touched, listing, tracked] = await Promise.all([
    listDifferences(context, ["diff-files"]),
    git(context, ["ls-files", "-z", "--others", ...ignoreRules(tree)]),
    scan.trackedFiles.read(tree, base),
  ]);
  // The snapshots' own folder can be in the work tree, as when a home folder is a repository.
  const own = `${path.relative(tree.root, fs.realpathSync.native(tree.folder))}/`;
  const isInOtherWorkspace = nestedWorkspaceTest(tree.root);
  const others = new Set(
    splitFields(listing).filter((name) => !name.startsWith(own) && !isInOtherWorkspace(name)),
  );

  const files = new Map<string, FileRecord>();
  for (const { path: name, before } of touched) {
    if (before)
      files.set(name, {
        type: "file",
        version: withPermissions(before, base.permissions.get(name)),
        changedAt: 0,
      });
  }
  for (const [name, record] of recent) {
    if (hasChanged(record, workFiles, name)) files.set(name, record);
    else files.delete(name);
  }
  const doubtful = [...files.keys()].filter(
    (name) => !others.has(name) && !tracked.all.has(name) && workFiles.status(name) !== "absent",
  );
  for (const name of await ignoredAmong(tree, doubtful)) files.delete(name);

  const isUnrecorded = (name: string) => (recent.get(name)?.type ?? "absent") === "absent";
  const newFiles = [...others].filter(
    (name) => !name.endsWith("/") && !tracked.all.has(name) && isUnrecorded(name),
  );
  const { kept, crowds } = withoutCrowds(scan, newFiles);
  for (const name of [...kept, ...tracked.outsideBase.filter(isUnrecorded)])
    files.set(name, { type: "absent" });

  const folders: Candidates["folders"] = new Map();
  for (const [folder, names] of crowds) {
    for (const name of names) files.delete(name);
    const stamp = createHash("sha1").update(names.join("\0")).digest("hex");
    folders.set(folder, { reason: "too-large", stamp, changedAt: workFiles.changedAt(folder.slice(0, -1)) });
  }
  const repositories = [...others].filter((name) => name.endsWith("/"));
  await inBatches(repositories, async (name) => {
    folders.set(name, { reason: "repository", ...(await inspectNested(tree, name.slice(0, -1))) });
  });
  return { files, folders };
}

function withPermissions(version: FileVersion, permissions: number | undefined): FileVersion {
  return permissions === undefined ? version : { ...version, permissions };
}

function hasChanged(record: FileRecord, workFiles: WorkFiles, name: string): boolean {
  const status = workFiles.status(name);
  return (
    (typeof status === "string" ? status : stampOf(status)) !==
    (record.type === "absent" ? "absent" : record.stamp)
  );
}

/** A recorded file that an ignore rule now matches keeps its last version, and is no longer read. */
async function ignoredAmong(tree: WorkTree, names: string[]): Promise<string[]> {
  if (names.length === 0) return [];
  // The leading "./" keeps a name that starts with a colon from being read as a pattern.
  const input = joinFields(names.map((name) => `./${name}`));
  const args = ["check-ignore", "--no-index", "-z", "--stdin"];
  const output = await git(inRepository(tree), args, { input }).catch((error: unknown) => {
    // Git exits with an error when no file is ignored.
    if (errorCode(error) === "git_failed") return Buffer.alloc(0);
    throw error;
  });
  return splitFields(output).map((name) => name.slice(2));
}

function withoutCrowds({ workFiles, maxFileBytes }: ScanContext, names: string[]) {
  const byCount = splitCrowds(names, () => 1, MAX_NEW_FILES);
  const bytesToStore = (name: string) => {
    const status = workFiles.status(name);
    return typeof status === "string" || status.size > maxFileBytes ? 0 : status.size;
  };
  const byBytes = splitCrowds(byCount.kept, bytesToStore, Math.max(MAX_NEW_BYTES, maxFileBytes));
  const crowds = byCount.crowds;
  for (const [folder, more] of byBytes.crowds) crowds.set(folder, [...(crowds.get(folder) ?? []), ...more]);
  return { kept: byBytes.kept, crowds };
}
