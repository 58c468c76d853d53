/** Reads the state of a work tree, so that a caller can tell whether any file that git does not ignore has changed. */
import { createHash } from "node:crypto";
import { parsePatch } from "@cueloop/review/internal";
import { captureDiff } from "../capture.ts";
import type { RunOptions } from "../run/environment.ts";

export interface TreeState {
  /** The commit that the files are compared with. */
  baseId: string;
  /** Has a hash of each file that differs from that commit, by its path. */
  files: Map<string, string>;
  /** The paths that the commit does not have. */
  added: Set<string>;
}

/** Two states can be compared when they have the same base, so a commit that is made in between changes nothing. */
export async function readTreeState(
  root: string,
  revision: string | undefined,
  options: RunOptions,
): Promise<TreeState> {
  const spec = { revision, staged: false, base: false, paths: [] };
  const { patch, baseId } = await captureDiff(root, spec, options);
  const hash = (text: string) => createHash("sha256").update(text).digest("hex");
  const changed = parsePatch(patch);
  return {
    baseId,
    files: new Map(changed.map(({ path, text }) => [path, hash(text)])),
    added: new Set(changed.flatMap(({ path, status }) => (status === "added" ? path : []))),
  };
}

export function pathsChangedBetween(before: TreeState, after: TreeState): string[] {
  const paths = new Set([...before.files.keys(), ...after.files.keys()]);
  return [...paths].filter((path) => before.files.get(path) !== after.files.get(path));
}
