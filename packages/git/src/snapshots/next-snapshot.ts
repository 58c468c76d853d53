/** Works out the next snapshot and stores the versions that it names. It leaves the stored state as it is. */
import type { FileChange, Snapshot } from "@cueloop/schema/internal";
import { checkedOutOperation, findJjWorkspace, waitForJj } from "../jj/workspace.ts";
import { toDiskChanges } from "./disk-versions.ts";
import { compareWithHead } from "./first-snapshot.ts";
import { findOperations, readPosition } from "./git-operations.ts";
import { activityStamp, gitFolderOf, waitForGit } from "./in-progress.ts";
import { findJjOperations } from "./jj-operations.ts";
import type { JjWorkTree } from "./jj-work-tree.ts";
import { withTimesOfMoves } from "./moved-folders.ts";
import type { ObjectStore } from "./object-store.ts";
import { rawGit } from "./private-git.ts";
import { copyBlobs } from "./repository-objects.ts";
import { scanFiles } from "./scan.ts";
import { seed } from "./seed.ts";
import type { RecordedFiles, State } from "./state.ts";
import type { TrackedFiles } from "./tracked-files.ts";
import { withUnseenFilesMarked } from "./unseen-files.ts";
import { WorkFiles } from "./work-files.ts";
import { readWorkTree, type WorkTree } from "./work-tree.ts";

/** A snapshot starts again when git or jj has moved meanwhile, because its files and its operations would not agree. */
const MAX_ATTEMPTS = 3;
/** The repository lacks the bytes of files that it converts, as with LFS. Beyond this, their first change counts as pruned. */
const MAX_FIRST_BYTES = 200 * 2 ** 20;

interface SnapshotContext {
  root: string;
  folder: string;
  signal: AbortSignal | undefined;
  store: ObjectStore;
  trackedFiles: TrackedFiles;
  jjWorkTree: JjWorkTree;
  maxFileBytes: number;
}

interface NextSnapshot {
  tree: WorkTree;
  snapshot: Snapshot & { isFirst: boolean };
  state: State;
}

type Context = SnapshotContext & { tree: WorkTree; workFiles: WorkFiles };
type Found = Omit<Snapshot, "head"> & Pick<State, "position"> & { files: RecordedFiles };

export async function nextSnapshot(given: SnapshotContext, stored: State | undefined): Promise<NextSnapshot> {
  const gitFolder = gitFolderOf(given.root);
  const jj = findJjWorkspace(given.root);
  const readActivity = async () => {
    if (jj) await waitForJj(jj, given.signal);
    return activityStamp(gitFolder) + (jj ? checkedOutOperation(jj) : "");
  };
  for (let attempt = 1; ; attempt++) {
    await waitForGit(gitFolder, given.signal);
    const activity = await readActivity();
    const takenAt = Date.now();
    const gitTree = await readWorkTree(given.root, given.folder, given.signal);
    // The folders are made before any two commands need them at once.
    await rawGit(gitTree);
    const tree = await given.jjWorkTree.read(gitTree, jj, stored === undefined);
    const context = { ...given, tree, workFiles: new WorkFiles(tree.root) };
    // The ids of a repository with another hash function cannot be compared with ours.
    const last = stored?.objectFormat === tree.format ? stored : undefined;
    const { files, position, ...found } = await (last ? findSince(context, last) : findFirst(context));
    if (attempt < MAX_ATTEMPTS && (await readActivity()) !== activity) continue;
    const snapshot = {
      ...(tree.head && { head: tree.head }),
      ...(await withStoredVersions(context, found)),
      isFirst: !last,
    };
    return { tree, snapshot, state: { ...files, objectFormat: tree.format, takenAt, position } };
  }
}

async function findFirst(context: Context): Promise<Found> {
  const { tree, store } = context;
  const position = await readPosition(tree);
  const seeded = await seed(tree, context.maxFileBytes);
  let keptBytes = 0;
  const keep = async (id: string, content: Buffer) => {
    if (seeded.borrowed.has(id) || keptBytes > MAX_FIRST_BYTES) return;
    keptBytes += content.length;
    await store.write(id, content);
  };
  const scan = await scanFiles(context, seeded.files, { keep, isFirst: true });
  return {
    ...(await compareWithHead(context, seeded, scan)),
    gitOperations: [],
    files: scan.files,
    position,
  };
}

async function findSince(context: Context, last: State): Promise<Found> {
  const { tree, store } = context;
  const [position, scan] = await Promise.all([
    readPosition(tree),
    scanFiles(context, last, { keep: (id, content) => store.write(id, content), isFirst: false }),
  ]);
  const recorded = new Map(scan.changes.map((change) => [change.path, change]));
  const gitOperations: Snapshot["gitOperations"] = [];
  const paths = new Set(recorded.keys());
  for (const { name, files, isAbort } of [
    ...(await findOperations(tree, last, position, paths)),
    ...(await findJjOperations(context, last.position.jjOperation, paths)),
  ]) {
    const onDisk = await toDiskChanges(context, files, recorded);
    gitOperations.push({ name, files: isAbort ? restoredFiles(onDisk, recorded) : onDisk });
  }
  const changes = withTimesOfMoves(scan.changes, context.workFiles, last.takenAt);
  return {
    ...scan,
    changes: withUnseenFilesMarked(changes, context.workFiles, last.takenAt),
    gitOperations,
    position,
  };
}

/** Giving up a merge puts back HEAD's version over whatever was there. A file that differs from that was not put back. */
function restoredFiles(files: FileChange[], recorded: Map<string, FileChange>): FileChange[] {
  return files.flatMap(({ path, after }) => {
    const change = recorded.get(path);
    return change && change.after?.id === after?.id
      ? [{ path, before: change.before, after: change.after }]
      : [];
  });
}

const idsOf = ({ before, after }: FileChange) => [before?.id, after?.id].filter((id) => id !== undefined);
const byPath = (a: { path: string }, b: { path: string }) => (a.path < b.path ? -1 : 1);

/** Copies the versions that were borrowed from the repository, and leaves out the changes whose version it has pruned. */
async function withStoredVersions(
  { tree, store }: Context,
  found: Omit<Snapshot, "head">,
): Promise<Omit<Snapshot, "head">> {
  await copyBlobs(tree, store, found.changes.flatMap(idsOf));
  const isStored = (file: FileChange) => idsOf(file).every((id) => store.has(id));
  const changes = found.changes.filter(isStored).sort(byPath);
  const kept = new Set(changes.map(({ path }) => path));
  const pruned = found.changes
    .filter(({ path }) => !kept.has(path))
    .map(({ path, changedAt }) => ({ path, reason: "pruned" as const, changedAt }));
  const gitOperations = found.gitOperations
    .map(({ name, files }) => ({ name, files: files.filter(({ path }) => kept.has(path)) }))
    .filter(({ files }) => files.length > 0);
  return { changes, gitOperations, leftOut: [...found.leftOut, ...pruned].sort(byPath) };
}
