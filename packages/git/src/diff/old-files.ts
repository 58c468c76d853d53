/** The old side of each changed file. It comes from git and never from the disk, where an agent may be writing. */
import type { OldFile } from "@cueloop/schema";
import { LIMITS } from "@cueloop/schema/internal";
import { decode } from "../decode.ts";
import type { Change } from "./diff-output.ts";
import { git } from "../run/run-git.ts";
import type { Scratch } from "./scratch.ts";

/** By id. One that is over the limit for a file is there, with no text. */
type Blobs = Map<string, string | undefined>;

/** The patch holds all of a file that was added or deleted. */
export async function readOldFiles(scratch: Scratch, changes: Change[]): Promise<OldFile[]> {
  const ids = new Set(changes.filter(({ status }) => status === "modified").map(({ oldId }) => oldId));
  const blobs = await readBlobs(scratch, ids);
  return changes.flatMap(({ path, status, oldId }) => {
    const contents = status === "modified" ? blobs.get(oldId) : "";
    return contents === undefined ? [] : [{ path, contents }];
  });
}

/** Reads as many as the limit for all files allows. */
async function readBlobs(scratch: Scratch, ids: Set<string>): Promise<Blobs> {
  const blobs: Blobs = new Map();
  if (ids.size === 0) return blobs;
  const asking = (wanted: Iterable<string>) => ({ input: [...wanted].map((id) => `${id}\n`).join("") });

  const answer = await git(scratch, ["cat-file", "--buffer", "--batch-check=%(objectsize)"], asking(ids));
  const sizes = answer.toString().split("\n").map(Number);
  const wanted = new Map<string, number>();
  let total = 0;
  for (const [index, id] of [...ids].entries()) {
    const size = sizes[index] ?? Infinity;
    if (!(size <= LIMITS.file.max)) blobs.set(id, undefined);
    else if (total + size <= LIMITS.files.max) {
      wanted.set(id, size);
      total += size;
    }
  }

  const output = await git(scratch, ["cat-file", "--buffer", "--batch"], asking(wanted.keys()));
  let offset = 0;
  for (const [id, size] of wanted) {
    const start = output.indexOf("\n", offset) + 1;
    blobs.set(id, decode(output.subarray(start, start + size)));
    offset = start + size + 1;
  }
  return blobs;
}
