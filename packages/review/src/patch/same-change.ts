/** Tells whether two patches make the same change, whichever program wrote each and however much context it gave. */
import { hunkLines, parsePatch, type PatchFile } from "./patch.ts";

export function isSameChange(patch: string, otherPatch: string): boolean {
  const files = parsePatch(patch);
  const others = new Map(parsePatch(otherPatch).map((file) => [file.path, file]));
  return (
    files.length > 0 &&
    files.length === others.size &&
    files.every((file) => isSameFile(file, others.get(file.path)))
  );
}

function isSameFile(file: PatchFile, other: PatchFile | undefined): boolean {
  if (!other || file.status !== other.status || file.oldPath !== other.oldPath) return false;
  if (file.newMode && other.newMode && file.newMode !== other.newMode) return false;
  const ids = blobIds(file);
  const otherIds = blobIds(other);
  // Either patch may abbreviate the ids.
  const isSameId = (id: string, at: number) =>
    id.startsWith(otherIds[at] ?? "-") || otherIds[at]?.startsWith(id);
  if (ids.length > 0 && ids.every(isSameId)) return true;
  const isShown = [file, other].every(({ binary, omitted }) => !binary && !omitted);
  return isShown && changedLines(file) === changedLines(other);
}

function blobIds({ text }: PatchFile): string[] {
  return /^index ([\da-f]{7,})\.\.([\da-f]{7,})/m.exec(text)?.slice(1) ?? [];
}

function changedLines({ hunks }: PatchFile): string {
  return JSON.stringify(hunks.flatMap(hunkLines).filter(({ kind }) => kind !== "context"));
}
