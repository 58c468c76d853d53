/** Finds the files whose clean filter is so slow that it would hold up the whole diff. */
import { decodeBytes } from "@cueloop/schema/internal";
import { askGit, git } from "../run/run-git.ts";
import type { ChangedFile } from "./changed-files.ts";
import type { Scratch } from "./scratch.ts";

const FILTER_TIME_LIMIT_MS = 5000;
const FILTERS_AT_ONCE = 4;

/** Returns the files that git would pass through one of these filters. */
export async function filteredFiles(
  scratch: Scratch,
  files: ChangedFile[],
  filters: string[],
): Promise<ChangedFile[]> {
  const inWorkTree = files.filter(({ newId, newBytes }) => newId === undefined && newBytes > 0);
  if (filters.length === 0 || inWorkTree.length === 0) return [];
  const input = inWorkTree.map(({ path }) => `${path}\0`).join("");
  const fields = decodeBytes(await git(scratch, ["check-attr", "-z", "--stdin", "filter"], { input })).split(
    "\0",
  );
  // Git answers with three fields for each path: the path, the attribute and its value.
  return inWorkTree.filter((_, index) => filters.includes(fields[index * 3 + 2] ?? ""));
}

/** Runs `work` under the time limit for a filter. Resolves to undefined when the time runs out. */
export async function withinFilterTimeLimit<T>(
  scratch: Scratch,
  work: (limited: Scratch) => Promise<T>,
): Promise<T | undefined> {
  const timeout = AbortSignal.timeout(FILTER_TIME_LIMIT_MS);
  const signal = scratch.signal ? AbortSignal.any([scratch.signal, timeout]) : timeout;
  try {
    return await work({ ...scratch, signal });
  } catch (error) {
    if (timeout.aborted && error === timeout.reason) return undefined;
    throw error;
  }
}

/** Runs the filter of each file by itself, and returns the files for which it does not finish in time. */
export async function slowFiles(scratch: Scratch, filtered: ChangedFile[]): Promise<ChangedFile[]> {
  const slow = new Set<ChangedFile>();
  const queue = filtered.values();
  async function tryFiles(): Promise<void> {
    for (const file of queue) {
      const hash = (limited: Scratch) => askGit(limited, ["hash-object", "--", file.path]).then(() => true);
      if (!(await withinFilterTimeLimit(scratch, hash))) slow.add(file);
    }
  }
  await Promise.all(Array.from({ length: FILTERS_AT_ONCE }, tryFiles));
  return filtered.filter((file) => slow.has(file));
}
