/**
 * Records how a work tree changes, in a folder outside the repository. The repository is only read: its index, refs
 * and objects are never written, none of its programs is run, and nothing is fetched. Every version that a snapshot
 * names is the exact bytes on disk, and is stored here before the snapshot is handed over.
 */
import fs from "node:fs/promises";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { OldFile } from "@cueloop/schema";
import type { FileChange, Snapshot } from "@cueloop/schema/internal";
import type { RunOptions } from "../run/environment.ts";
import { inBatches } from "./batches.ts";
import { diffVersions } from "./diff-versions.ts";
import { explainDiskFailure } from "./disk.ts";
import { foldIfLarge } from "./fold.ts";
import { gitFolderOf, operationInProgress } from "./in-progress.ts";
import { JjWorkTree } from "./jj-work-tree.ts";
import { nextSnapshot } from "./next-snapshot.ts";
import { blobId, ObjectStore } from "./object-store.ts";
import { listEntries, rawGit, temporaryFolder, withIndex } from "./private-git.ts";
import { loadState, removeOtherBases, saveState, type State } from "./state.ts";
import { TrackedFiles } from "./tracked-files.ts";
import { stampOfFile } from "./work-files.ts";
import { readWorkTree } from "./work-tree.ts";

export class Snapshots {
  readonly #root: string;
  readonly #folder: string;
  readonly #maxFileBytes: number;
  readonly #store: ObjectStore;
  readonly #trackedFiles = new TrackedFiles();
  readonly #jjWorkTree = new JjWorkTree();
  #state: State | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** Only one `Snapshots` may use a folder at a time. */
  constructor(root: string, folder: string, options: { maxFileBytes: number }) {
    this.#root = root;
    this.#folder = path.resolve(folder);
    this.#maxFileBytes = options.maxFileBytes;
    this.#store = new ObjectStore(path.join(this.#folder, "objects"));
  }

  /**
   * Gives `commit` the changes since the last snapshot, and moves on only once it has returned, so a crash repeats
   * changes and loses none. `isFirst` says that the changes are the differences from HEAD, because the folder was
   * empty or damaged. A folder in `leftOut` has a final slash.
   */
  take(
    commit: (snapshot: Snapshot & { isFirst: boolean }) => void,
    { signal }: { signal?: AbortSignal } = {},
  ): Promise<void> {
    return this.#inTurn(async () => {
      const last = await this.#load();
      const context = {
        root: this.#root,
        folder: this.#folder,
        signal,
        store: this.#store,
        trackedFiles: this.#trackedFiles,
        jjWorkTree: this.#jjWorkTree,
        maxFileBytes: this.#maxFileBytes,
      };
      try {
        const { tree, snapshot, state: scanned } = await nextSnapshot(context, last);
        const state = { ...scanned, ...(await foldIfLarge(tree, scanned, scanned.takenAt)) };
        await this.#store.flush();
        signal?.throwIfAborted();
        if (last && isAsItWas(state, last)) commit(snapshot);
        else await saveState(this.#folder, state, () => commit(snapshot));
        this.#state = state;
      } catch (error) {
        // The next snapshot reads the state from disk, and removes what this one has left.
        this.#state = undefined;
        throw error;
      }
      if (this.#state.base !== last?.base) await removeOtherBases(this.#folder, this.#state.base);
    });
  }

  /** Names a merge, rebase, cherry-pick, revert or am that is under way in the repository. It starts no process. */
  operationInProgress(): string | undefined {
    return operationInProgress(gitFolderOf(this.#root));
  }

  /** Throws `not_found` for a version that is missing or damaged. */
  async read(ids: string[]): Promise<Map<string, Buffer>> {
    const contents = new Map<string, Buffer>();
    await this.#explained(
      inBatches(new Set(ids), async (id) => contents.set(id, await this.#store.read(id))),
    );
    return contents;
  }

  /** Stores the contents durably, and returns their blob ids. */
  put(contents: Buffer[]): Promise<string[]> {
    return this.#inTurn(async () => {
      const format = this.#state?.objectFormat ?? (await readWorkTree(this.#root, this.#folder)).format;
      const blobs = contents.map((content) => ({ id: blobId(format, content), content }));
      await inBatches(blobs, ({ id, content }) => this.#store.write(id, content));
      await this.#store.flush();
      return blobs.map(({ id }) => id);
    });
  }

  /** Returns the patch between stored versions, in the form that `captureDiff` gives. */
  diff(files: FileChange[], options: RunOptions = {}): Promise<{ patch: string; oldFiles: OldFile[] }> {
    return diffVersions(this.#root, this.#store, files, options);
  }

  /** Removes the stored versions other than `ids` and those that the work tree had at the last snapshot. */
  keepOnly(ids: Set<string>): Promise<void> {
    return this.#inTurn(async () => {
      const state = await this.#load();
      const present = state ? await this.#presentIds(state) : new Set();
      await this.#store.keepOnly((id) => ids.has(id) || present.has(id));
    });
  }

  async #presentIds({ base, recent, objectFormat }: State): Promise<Set<string>> {
    // The repository may be gone by now, so git runs in our own folder.
    const context = await rawGit({
      root: this.#folder,
      folder: this.#folder,
      format: objectFormat,
      settings: [],
      signal: undefined,
    });
    const ids = new Set<string>();
    for (const [name, { id }] of await listEntries(withIndex(context, base.index)))
      if (!recent.has(name)) ids.add(id);
    for (const record of recent.values()) if (record.type === "file") ids.add(record.version.id);
    return ids;
  }

  async #load(): Promise<State | undefined> {
    if (this.#state && stampOfFile(this.#state.base.index) === this.#state.base.stamp) return this.#state;
    this.#state = await loadState(this.#folder);
    await fs.rm(temporaryFolder(this.#folder), { recursive: true, force: true });
    await removeOtherBases(this.#folder, this.#state?.base);
    return this.#state;
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(() => this.#explained(work()));
    // The caller is given the failure, and the next piece of work runs all the same.
    this.#queue = result.catch(() => {});
    return result;
  }

  #explained<T>(work: Promise<T>): Promise<T> {
    return work.catch((error: unknown) => Promise.reject(explainDiskFailure(this.#folder, error)));
  }
}

function isAsItWas(state: State, last: State): boolean {
  const comparable = ({ recent, folders, position }: State) => [recent, folders, position];
  return state.base === last.base && isDeepStrictEqual(comparable(state), comparable(last));
}
