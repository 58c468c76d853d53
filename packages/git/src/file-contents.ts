/**
 * Both sides of each changed file. The old side comes from git and the new side from the patch, never from the
 * disk, so they agree with the patch under any line-ending rule or filter, and while an agent is still writing.
 */
import type { FileContents } from "@cueloop/schema";
import { LIMITS } from "@cueloop/schema/internal";
import { decode } from "./decode.ts";
import type { Change } from "./diff-output.ts";
import { git, type GitContext } from "./run-git.ts";

export async function readFileContents(context: GitContext, changes: Change[]): Promise<FileContents[]> {
  const ids = changes.filter(({ status }) => status === "modified").map(({ oldId }) => oldId);
  const blobs = await readBlobs(context, [...new Set(ids)]);
  return changes.flatMap(({ path, oldPath, status, oldId, hunks }) => {
    const base = status === "modified" ? blobs.get(oldId) : "";
    if (base === undefined) return [];
    const oldContents = status === "deleted" ? apply("", hunks, "-") : base;
    const newContents = apply(base, hunks, "+");
    const fits = [oldContents, newContents].every((text) => Buffer.byteLength(text) <= LIMITS.file.max);
    return fits ? [{ path, oldContents, newContents, status, ...(oldPath && { oldPath }) }] : [];
  });
}

async function readBlobs(context: GitContext, ids: string[]): Promise<Map<string, string>> {
  const blobs = new Map<string, string>();
  if (ids.length === 0) return blobs;
  const catFile = (mode: string, wanted: string[]) =>
    git(context, ["cat-file", "--buffer", mode], { input: wanted.map((id) => `${id}\n`).join("") });

  const sizes = (await catFile("--batch-check=%(objectsize)", ids)).toString().split("\n").map(Number);
  const wanted = new Map<string, number>();
  let total = 0;
  for (const [index, id] of ids.entries()) {
    const size = sizes[index] ?? Infinity;
    if (size <= LIMITS.file.max && total + size <= LIMITS.files.max) {
      wanted.set(id, size);
      total += size;
    }
  }

  const output = await catFile("--batch", [...wanted.keys()]);
  let offset = 0;
  for (const [id, size] of wanted) {
    const start = output.indexOf("\n", offset) + 1;
    blobs.set(id, decode(output.subarray(start, start + size)));
    offset = start + size + 1;
  }
  return blobs;
}

/** `base` with each hunk replaced by its context and the lines that carry `sign`. */
function apply(base: string, hunks: string, sign: "+" | "-"): string {
  const parts: string[] = [];
  let offset = 0;
  let lineNumber = 1;
  const passLine = () => {
    offset = base.indexOf("\n", offset) + 1 || base.length;
    lineNumber++;
  };
  for (let start = 0; start < hunks.length;) {
    const end = hunks.indexOf("\n", start) + 1 || hunks.length;
    const mark = hunks[start];
    if (mark === "@") {
      const first = parseInt(hunks.slice(start + "@@ -".length, end), 10);
      const unchangedFrom = offset;
      while (lineNumber < first) passLine();
      parts.push(base.slice(unchangedFrom, offset));
    }
    if (mark === " " || mark === "-") passLine();
    // A line of `\ No newline at end of file` takes back the line feed before it.
    if (mark === " " || mark === sign)
      parts.push(hunks.slice(start + 1, hunks[end] === "\\" ? end - 1 : end));
    start = end;
  }
  return parts.join("") + base.slice(offset);
}
