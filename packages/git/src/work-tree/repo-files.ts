/** Lists and reads the files of a work tree, and nothing outside it. */
import { constants } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { errorCode } from "@cueloop/schema";
import { decodeBytes, LIMITS } from "@cueloop/schema/internal";
import { findJjWorkspace } from "../jj/workspace.ts";
import type { RunOptions } from "../run/environment.ts";
import { git } from "../run/run-git.ts";

/** Returns the root of the work tree around `cwd`, or undefined outside one. */
export async function findRoot(cwd: string, options: RunOptions = {}): Promise<string | undefined> {
  try {
    return (await git({ ...options, cwd }, ["rev-parse", "--show-toplevel"])).toString().slice(0, -1);
  } catch (error) {
    if (errorCode(error) === "not_a_repository") return undefined;
    throw error;
  }
}

/** Returns the tracked paths, relative to the root. The list is empty outside a repository. */
export async function listFiles(cwd: string, options: RunOptions = {}): Promise<string[]> {
  const root = await findRoot(cwd, options);
  if (root === undefined) return [];
  // A jj workspace with no .git has no index, and jj tracks every file that is not ignored.
  const hasIndex = findJjWorkspace(root, options.env)?.isColocated !== false;
  const which = hasIndex ? [] : ["--others", "--exclude-standard", "--exclude=.jj/"];
  // A path in conflict is listed once for each side.
  return [
    ...new Set(
      decodeBytes(await git({ ...options, cwd: root }, ["ls-files", "-z", ...which]))
        .split("\0")
        .slice(0, -1),
    ),
  ];
}

/**
 * Reads a text file by its path from the root. Returns undefined when the file is missing, binary, over 2 MiB or inside
 * `.git` or `.jj`, or when `..` or a link leads outside the work tree.
 */
export async function readRepoFile(
  cwd: string,
  name: string,
  options: RunOptions = {},
): Promise<string | undefined> {
  const root = await findRoot(cwd, options);
  const bytes = root === undefined ? undefined : await readInside(root, name, LIMITS.file.max);
  return bytes && !bytes.includes(0) ? decodeBytes(bytes) : undefined;
}

/** Returns the real path of `name`, or undefined when it is missing, inside `.git` or outside `root`. */
export async function resolveInside(root: string, name: string): Promise<string | undefined> {
  if (path.isAbsolute(name) || name.includes("\0")) return undefined;
  try {
    const real = await fs.realpath(path.join(root, name));
    const steps = path.relative(await fs.realpath(root), real).split(path.sep);
    return steps[0] === ".." || steps.some((step) => /^\.(git|jj)$/i.test(step)) ? undefined : real;
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}

/** Reads a plain file that `resolveInside` accepts. Returns undefined for any other, and for one over `maxBytes`. */
export async function readInside(root: string, name: string, maxBytes: number): Promise<Buffer | undefined> {
  const real = await resolveInside(root, name);
  if (real === undefined) return undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer.
    const file = await fs.open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      const stats = await file.stat();
      return stats.isFile() && stats.size <= maxBytes ? await file.readFile() : undefined;
    } finally {
      await file.close();
    }
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}
