/**
 * Finds the bytes of one side of a changed image. A patch names each side by the hash of its bytes, so they can be
 * looked for in several places, and whatever is found is given only if it has that hash.
 */
import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import path from "node:path";
import type { PatchFile } from "@cueloop/review";
import { CueloopError, errorCode, type Side } from "@cueloop/schema";
import { describeLimit, LIMITS } from "@cueloop/schema/internal";
import type { RunOptions } from "../run/environment.ts";
import { askGit, git, type GitContext } from "../run/run-git.ts";
import { blobId } from "../snapshots/object-store.ts";
import { readInside, resolveInside } from "../work-tree/repo-files.ts";
import { readFromBinaryPatch } from "./binary-patch.ts";

/** One side of a changed file. `id` is its blob id or the start of it. Git gives none for a file that only moved. */
export interface FileSide {
  path: string;
  side: Side;
  id: string | undefined;
}

interface Places extends RunOptions {
  root: string;
  /** Reads the side from wherever else its Source keeps it. With no `id`, this is the only place that is asked. */
  readFromSource: (wanted: FileSide) => Promise<Buffer | undefined>;
}

const INDEX_LINE = /^index ([\da-f]{7,64})\.\.([\da-f]{7,64})/m;
const LFS_POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:([\da-f]{64})\nsize (\d+)\n$/;
const MAX_POINTER_BYTES = 200;

/** Resolves to undefined when no place has the bytes any more. Throws `too_large` over the image limit. */
export async function findImage(file: PatchFile, side: Side, places: Places): Promise<Buffer | undefined> {
  const blob = await findBlob(file, side, places, true);
  return blob && followLfsPointer(blob, places);
}

/** Git LFS stores a short text in the place of a file, and keeps the file's own bytes under their hash. */
export async function followLfsPointer(blob: Buffer, { root, env, signal }: RunOptions & { root: string }) {
  const [, hash, size] = LFS_POINTER.exec(blob.toString("latin1", 0, MAX_POINTER_BYTES)) ?? [];
  if (hash === undefined) return checked(blob);
  checkImageSize(Number(size));
  const gitFolder = await unlessAbsent(askGit({ cwd: root, env, signal }, ["rev-parse", "--git-common-dir"]));
  if (gitFolder === undefined) return undefined;
  const stored = path.resolve(root, gitFolder, "lfs/objects", hash.slice(0, 2), hash.slice(2, 4), hash);
  const bytes = await unlessAbsent(fs.readFile(stored));
  return bytes && createHash("sha256").update(bytes).digest("hex") === hash ? checked(bytes) : undefined;
}

async function findBlob(file: PatchFile, side: Side, places: Places, mayUseOtherSide: boolean) {
  const id = INDEX_LINE.exec(file.text)?.[side === "old" ? 1 : 2];
  const name = (side === "old" && file.oldPath) || file.path;
  if (id === undefined) return places.readFromSource({ path: name, side, id });
  const maxBytes = LIMITS.image.max;
  const readOther = async (): Promise<Buffer | undefined> =>
    mayUseOtherSide ? findBlob(file, side === "old" ? "new" : "old", places, false) : undefined;
  const readers = [
    () => readFromBinaryPatch(file.text, side, { maxBytes, readOther }),
    async () => readFromRepository(await repositoryOf(name, places), id),
    () => readInside(places.root, name, maxBytes),
    () => places.readFromSource({ path: name, side, id }),
  ];
  for (const read of readers) {
    const bytes = await read();
    if (bytes && (blobId("sha1", bytes).startsWith(id) || blobId("sha256", bytes).startsWith(id)))
      return bytes;
  }
  // A file that is too large to read cannot be told by its hash, but it is the likely reason.
  const onDisk = side === "new" ? await resolveInside(places.root, name) : undefined;
  if (onDisk) checkImageSize((await fs.stat(onDisk)).size);
  return undefined;
}

/** Git runs in the file's own folder, so that it finds the objects of a submodule too. */
async function repositoryOf(name: string, { root, env, signal }: Places): Promise<GitContext> {
  let folder = path.dirname(name);
  let real = await resolveInside(root, folder);
  while (!real && folder !== path.dirname(folder)) {
    folder = path.dirname(folder);
    real = await resolveInside(root, folder);
  }
  return { cwd: real ?? root, env, signal };
}

/** `name` is a blob's id, or `COMMIT:PATH`. Resolves to undefined when there is no such blob, or no repository. */
export async function readFromRepository(context: GitContext, name: string): Promise<Buffer | undefined> {
  const size = await unlessAbsent(askGit(context, ["cat-file", "-s", name]));
  if (size === undefined) return undefined;
  checkImageSize(Number(size));
  return unlessAbsent(git(context, ["cat-file", "blob", name]));
}

/** Git and the file system give a code when a repository, an object or a file is not there. */
function unlessAbsent<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: unknown) => (errorCode(error) ? undefined : Promise.reject(error)));
}

function checked(bytes: Buffer): Buffer {
  checkImageSize(bytes.length);
  return bytes;
}

function checkImageSize(bytes: number): void {
  if (bytes <= LIMITS.image.max) return;
  const size = `${(bytes / 2 ** 20).toFixed(1)} MiB`;
  throw new CueloopError(
    "too_large",
    `This image is too large to show: ${size}, over ${describeLimit("image")}.`,
    {
      hint: "Open the file in an image viewer.",
    },
  );
}
