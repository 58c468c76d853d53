/**
 * Notes the folders that setup makes, so that `--remove` takes those away and never one of the person's. Losing the
 * note only leaves an empty folder behind, so nothing here throws.
 */
import fs from "node:fs";
import path from "node:path";
import { homePaths } from "@cueloop/config";
import { ensurePrivateFolder } from "@cueloop/config/internal";
import * as v from "valibot";

const NoteSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ v: v.literal(1), byTarget: v.record(v.string(), v.array(v.string())) }),
);
type ByTarget = Record<string, string[]>;

const noteFile = () => path.join(homePaths().home, "setup-folders.json");

/** The folders that writing this file would make. */
export function missingFolders(file: string): string[] {
  const folder = path.dirname(file);
  return fs.existsSync(folder) ? [] : [folder, ...missingFolders(folder)];
}

export function noteFolders(target: string, folders: string[]): void {
  if (folders.length === 0) return;
  const byTarget = read();
  write({ ...byTarget, [target]: [...new Set([...(byTarget[target] ?? []), ...folders])] });
}

export function removeFolders(target: string): void {
  const { [target]: folders, ...others } = read();
  if (!folders) return;
  for (const folder of folders.toSorted().toReversed()) removeIfEmpty(folder);
  write(others);
}

export function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // The folder is no longer empty, is a link, or is already gone.
  }
}

function read(): ByTarget {
  try {
    return v.parse(NoteSchema, fs.readFileSync(noteFile(), "utf8")).byTarget;
  } catch {
    // Setup has made no folder yet, or the note is damaged.
    return {};
  }
}

function write(byTarget: ByTarget): void {
  try {
    const file = noteFile();
    if (Object.keys(byTarget).length > 0) {
      ensurePrivateFolder(path.dirname(file));
      return fs.writeFileSync(file, `${JSON.stringify({ v: 1, byTarget })}\n`, { mode: 0o600 });
    }
    fs.rmSync(file);
    removeIfEmpty(path.dirname(file));
  } catch {
    // The home cannot be written, which cueloop doctor reports.
  }
}
