/** Chooses the files that a capture lists by name and size and does not read. */
import type { Omission, OmittedFile } from "@cueloop/review/internal";
import { CueloopError, errorMessage, printableLine } from "@cueloop/schema";
import { LIMITS } from "@cueloop/schema/internal";
import type { ChangedFile } from "./changed-files.ts";

const sizeOf = ({ oldBytes, newBytes }: ChangedFile) => Math.max(oldBytes, newBytes);

export function omit(file: ChangedFile, reason: Omission["reason"]): OmittedFile {
  const { path, status } = file;
  return {
    path,
    status,
    reason,
    ...(sizeOf(file) > 0 && { size: formatSize(file.newBytes || file.oldBytes) }),
  };
}

function formatSize(bytes: number): string {
  if (bytes < 2 ** 10) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${Math.round(bytes / 2 ** 10)} KiB` : `${Math.round(bytes / 2 ** 20)} MiB`;
}

/** Returns the files over the limit for one file, largest first. A file that only moved costs the patch nothing. */
function largeFiles(files: ChangedFile[]): ChangedFile[] {
  const oldIds = new Set(files.map(({ oldId }) => oldId));
  const newIds = new Set(files.map(({ newId }) => newId));
  const keepsContent = ({ status, oldId, newId }: ChangedFile) =>
    (status === "deleted" && newIds.has(oldId)) ||
    (newId !== undefined && (status === "added" ? oldIds.has(newId) : newId === oldId));
  return files
    .filter((file) => sizeOf(file) > LIMITS.file.max && !keepsContent(file))
    .sort((a, b) => sizeOf(b) - sizeOf(a));
}

/**
 * Returns the files that are known from their sizes to be too large: each one that is larger than a whole patch may
 * be, and then the largest added or deleted ones until the rest fit. An edited file that `paths` names is read anyway.
 */
export function oversizedFiles(files: ChangedFile[], paths: string[]): ChangedFile[] {
  const bytesInPatch = (file: ChangedFile) => (file.status === "modified" ? 0 : sizeOf(file));
  const large = largeFiles(files);
  const small = files.filter((file) => sizeOf(file) <= LIMITS.file.max);
  let total = [...large, ...small].reduce((sum, file) => sum + bytesInPatch(file), 0);
  return large.filter((file) => {
    if (file.status === "modified") return sizeOf(file) > LIMITS.artifact.max && !paths.includes(file.path);
    if (total <= LIMITS.artifact.max) return false;
    total -= bytesInPatch(file);
    return true;
  });
}

/** Chooses the large files to leave out after git has found the patch too large. Throws when only small ones are left. */
export function nextToLeaveOut(files: ChangedFile[], cause: unknown): ChangedFile[] {
  const large = largeFiles(files);
  // Added and deleted files are sure to fill the patch, so they go before the edited ones.
  const whole = large.filter(({ status }) => status !== "modified");
  const suspects = whole.length > 0 ? whole : large;
  if (suspects.length > 0) return suspects.slice(0, Math.ceil(suspects.length / 2));
  const folder = largestFolder(files);
  const culprit = folder ? ` Its largest part is ${printableLine(folder)}.` : "";
  throw new CueloopError("too_large", errorMessage(cause) + culprit, {
    hint: "Narrow it with paths (cueloop diff -- src), or add generated files to .gitignore.",
    cause,
  });
}

/** Returns the top folder whose changed files have the most bytes, or undefined when the files in the root do. */
function largestFolder(files: ChangedFile[]): string | undefined {
  const totals = new Map<string, number>();
  for (const file of files) {
    const folder = file.path.slice(0, file.path.indexOf("/") + 1);
    totals.set(folder, (totals.get(folder) ?? 0) + sizeOf(file));
  }
  return [...totals].sort(([, a], [, b]) => b - a)[0]?.[0] || undefined;
}
