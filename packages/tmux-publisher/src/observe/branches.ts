/** The git branch of each Pane's folder. It is read in the background, so a slow disk never holds up a look. */
import fs from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { printableLine } from "@cueloop/schema";

const SHORT_ID_CHARS = 7;
/** How old a folder's branch may be when one of its Panes has drawn since, and when none has. */
const ACTIVE_REREAD_MS = 2_000;
const QUIET_REREAD_MS = 30_000;
/** How long a look waits for a folder that it has not seen before. */
const FIRST_READ_MS = 200;

interface Entry {
  head?: string;
  branch?: string;
  /** Infinite while a read is under way. */
  readAt: number;
}

export class Branches {
  #entries = new Map<string, Entry>();

  of(folder: string): string | undefined {
    return this.#entries.get(folder)?.branch;
  }

  /** Keeps these folders, and no others, up to date. */
  async refresh(activityByFolder: ReadonlyMap<string, number>, now: number): Promise<void> {
    const known = this.#entries;
    const firstReads: Promise<void>[] = [];
    this.#entries = new Map();
    for (const [folder, activity] of activityByFolder) {
      const entry = known.get(folder) ?? { readAt: -Infinity };
      this.#entries.set(folder, entry);
      if (!known.has(folder)) firstReads.push(update(folder, entry, now));
      else if (now - entry.readAt >= (activity > entry.readAt ? ACTIVE_REREAD_MS : QUIET_REREAD_MS)) {
        void update(folder, entry, now);
      }
    }
    if (firstReads.length > 0) await Promise.race([Promise.all(firstReads), sleep(FIRST_READ_MS)]);
  }
}

async function update(folder: string, entry: Entry, now: number): Promise<void> {
  entry.readAt = Infinity;
  entry.head ??= await findHead(folder);
  entry.branch = entry.head && (await readBranch(entry.head));
  if (!entry.branch) entry.head = undefined;
  entry.readAt = now;
}

/** Only a regular file: opening a FIFO would never return. */
async function read(file: string): Promise<string | undefined> {
  try {
    return (await fs.stat(file)).isFile() ? await fs.readFile(file, "utf8") : undefined;
  } catch {
    // Most folders have no .git, and some cannot be read.
    return undefined;
  }
}

/** Finds the HEAD file of the work tree around a folder, without starting git. */
async function findHead(folder: string): Promise<string | undefined> {
  if (!path.isAbsolute(folder)) return undefined;
  // In a linked work tree or a submodule, .git is a file that names the real folder.
  const linked = /^gitdir: (.+)/.exec((await read(path.join(folder, ".git"))) ?? "")?.[1];
  const head = path.resolve(folder, linked ?? ".git", "HEAD");
  if ((await read(head)) !== undefined) return head;
  return folder === "/" ? undefined : findHead(path.dirname(folder));
}

/** The branch, or a short commit id on a detached HEAD. */
async function readBranch(head: string): Promise<string | undefined> {
  const text = (await read(head)) ?? "";
  const name =
    /^ref: refs\/heads\/(.+)/.exec(text)?.[1] ?? /^[\da-f]{40}/.exec(text)?.[0].slice(0, SHORT_ID_CHARS);
  // With reftable storage, HEAD holds only this placeholder.
  return name && name !== ".invalid" ? printableLine(name) : undefined;
}
