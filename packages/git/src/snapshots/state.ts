/**
 * Stores what the work tree held at the last snapshot. Most files are in the base, which is a git index that is never
 * changed once it is written. The files that have changed since then are in `recent`, which outranks the base. A
 * snapshot therefore writes one small file, and renaming that file is what makes the snapshot count.
 */
import { createHash, randomUUID } from "node:crypto";
import { renameSync } from "node:fs";
import fs from "node:fs/promises";
import path from "node:path";
import { CueloopError } from "@cueloop/schema";
import { FileChangeSchema, SnapshotSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { sync, unlessMissing, writeSynced } from "./disk.ts";
import { stampOfFile } from "./work-files.ts";

const FORMAT = 1;

const reason = SnapshotSchema.entries.leftOut.item.entries.reason;

const FileRecordSchema = v.variant("type", [
  /** A file with no `stamp` is read again by the next snapshot. */
  v.object({
    type: v.literal("file"),
    version: v.unwrap(FileChangeSchema.entries.after),
    stamp: v.optional(v.string()),
    changedAt: v.number(),
  }),
  v.object({ type: v.literal("absent") }),
  v.object({ type: v.literal("left-out"), reason, stamp: v.string() }),
]);
export type FileRecord = v.InferOutput<typeof FileRecordSchema>;

/** A folder whose files are not recorded. It is named whenever its stamp changes. */
const FolderRecordSchema = v.object({ reason, stamp: v.string() });
export type FolderRecord = v.InferOutput<typeof FolderRecordSchema>;

/** Where HEAD was. */
const PositionSchema = v.object({
  head: v.optional(v.string()),
  branch: v.optional(v.string()),
  /** The newest lines of the reflog, by which the next snapshot finds its place there. */
  reflog: v.array(v.string()),
  /** The merge, cherry-pick or rebase that had stopped, and the commit that it was bringing in. */
  stopped: v.optional(v.object({ name: v.picklist(["merge", "cherry-pick", "rebase"]), commit: v.string() })),
  /** In a jj workspace, the operation that its files were last written or read at. */
  jjOperation: v.optional(v.string()),
});
export type Position = v.InferOutput<typeof PositionSchema>;

const StoredSchema = v.object({
  format: v.literal(FORMAT),
  objectFormat: v.picklist(["sha1", "sha256"]),
  takenAt: v.number(),
  base: v.object({ name: v.pipe(v.string(), v.regex(/^base-[\w-]+$/)), checksum: v.string() }),
  position: PositionSchema,
  recent: v.array(v.tuple([v.string(), FileRecordSchema])),
  folders: v.array(v.tuple([v.string(), FolderRecordSchema])),
});
const PermissionsSchema = v.array(v.tuple([v.string(), v.number()]));

export interface Base {
  index: string;
  /** The unusual permissions of the index's files, which an index cannot hold. */
  permissions: Map<string, number>;
  checksum: string;
  /** The index file's stamp when its checksum was last right. */
  stamp: string;
}

export interface RecordedFiles {
  base: Base;
  recent: Map<string, FileRecord>;
  folders: Map<string, FolderRecord>;
}

export type State = RecordedFiles &
  Pick<v.InferOutput<typeof StoredSchema>, "objectFormat" | "takenAt" | "position">;

const stateFile = (folder: string) => path.join(folder, "state.json");
const checksumOf = (index: Buffer, permissions: string) =>
  createHash("sha1").update(index).update(permissions).digest("hex");

export const newBaseIndex = (folder: string) => path.join(folder, `base-${randomUUID()}`);

/** Makes an index durable, together with its files' permissions. */
export async function saveBase(index: string, permissions: Map<string, number>): Promise<Base> {
  const text = JSON.stringify([...permissions]);
  await Promise.all([sync(index), writeSynced(`${index}.json`, text)]);
  await sync(path.dirname(index));
  return {
    index,
    permissions,
    checksum: checksumOf(await fs.readFile(index), text),
    stamp: stampOfFile(index),
  };
}

/** Returns undefined when there is no state, or when it is damaged and the snapshots have to start again. */
export async function loadState(folder: string): Promise<State | undefined> {
  const json = parseJson(await unlessMissing(fs.readFile(stateFile(folder), "utf8")));
  if (v.is(v.object({ format: v.pipe(v.number(), v.minValue(FORMAT + 1)) }), json)) {
    throw new CueloopError(
      "newer_format",
      `${stateFile(folder)} is in format ${json.format}; this version reads up to ${FORMAT}.`,
      {
        hint: "Upgrade cueloop. The file was left as it is.",
      },
    );
  }
  if (!v.is(StoredSchema, json)) return undefined;
  const {
    objectFormat,
    takenAt,
    position,
    base: { name, checksum },
  } = json;
  const index = path.join(folder, name);
  const stamp = stampOfFile(index);
  const bytes = await unlessMissing(fs.readFile(index));
  const text = await unlessMissing(fs.readFile(`${index}.json`, "utf8"));
  if (!bytes || !text || checksumOf(bytes, text) !== checksum) return undefined;
  const permissions = new Map(v.parse(PermissionsSchema, JSON.parse(text)));
  const base = { index, permissions, checksum, stamp };
  return {
    objectFormat,
    takenAt,
    position,
    base,
    recent: new Map(json.recent),
    folders: new Map(json.folders),
  };
}

function parseJson(text = ""): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The file is missing or damaged.
    return undefined;
  }
}

/** Writes the state before `commit` is called and puts it in place straight after, so that a full disk stops both or neither. */
export async function saveState(folder: string, state: State, commit: () => void): Promise<void> {
  const stored: v.InferOutput<typeof StoredSchema> = {
    ...state,
    format: FORMAT,
    base: { name: path.basename(state.base.index), checksum: state.base.checksum },
    recent: [...state.recent],
    folders: [...state.folders],
  };
  await writeSynced(`${stateFile(folder)}.new`, JSON.stringify(stored));
  commit();
  renameSync(`${stateFile(folder)}.new`, stateFile(folder));
  await sync(folder);
}

/** Removes the bases that have been replaced, or that a failed snapshot has left. */
export async function removeOtherBases(folder: string, kept: Base | undefined): Promise<void> {
  for (const name of (await unlessMissing(fs.readdir(folder))) ?? []) {
    const file = path.join(folder, name);
    const isKept = kept && (file === kept.index || file === `${kept.index}.json`);
    if (name.startsWith("base-") && !isKept) await fs.rm(file, { force: true });
  }
}
