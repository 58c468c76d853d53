/** Knows which files the repository tracks, because those count even where an ignore rule matches them. */
import { git } from "../run/run-git.ts";
import { rawGit, splitFields, withIndex, withRepositoryIndex } from "./private-git.ts";
import type { Base } from "./state.ts";
import { stampOfFile } from "./work-files.ts";
import type { WorkTree } from "./work-tree.ts";

export interface Tracked {
  all: Set<string>;
  /** The tracked files that the base does not have. */
  outsideBase: string[];
}

export class TrackedFiles {
  #last: { indexStamp: string; listing: Buffer; base: Base; tracked: Tracked } | undefined;

  /** Starts no process while the repository's index and the base are as they were. */
  async read(tree: WorkTree, base: Base): Promise<Tracked> {
    const last = this.#last?.base === base ? this.#last : undefined;
    const indexStamp = stampOfFile(tree.indexFile);
    if (last?.indexStamp === indexStamp) return last.tracked;
    const listing = await git(await withRepositoryIndex(tree), ["ls-files", "-z", "-t"]);
    const tracked = last?.listing.equals(listing) ? last.tracked : await compareWithBase(tree, base, listing);
    this.#last = { indexStamp, listing, base, tracked };
    return tracked;
  }
}

async function compareWithBase(tree: WorkTree, base: Base, listing: Buffer): Promise<Tracked> {
  const inBase = new Set(
    splitFields(await git(withIndex(await rawGit(tree), base.index), ["ls-files", "-z"])),
  );
  // A sparse checkout can leave out a million files, which have the tag S.
  const all = splitFields(listing).flatMap((line) => (line.startsWith("S") ? [] : line.slice(2)));
  return { all: new Set(all), outsideBase: all.filter((name) => !inBase.has(name)) };
}
