import path from "node:path";
import { CueloopError } from "@cueloop/schema";
import * as v from "valibot";
import { type Blobs, openBlobs } from "./blobs.ts";
import { type Disk, realDisk } from "./disk.ts";
import type { Shape } from "./envelope.ts";
import { diskError, newerFormatError } from "./errors.ts";
import { Files, type SetAside } from "./files.ts";
import { type Journal, openJournal } from "./journal.ts";
import { takeLock } from "./lock.ts";
import { openRecords, type Records, safeName } from "./records.ts";

/** The version of the folder's layout. Each record and journal entry has a version of its own. */
export const LAYOUT_FORMAT = 1;
export const FORMAT_FILE = "format.json";
export const FormatSchema = v.pipe(v.string(), v.parseJson(), v.object({ format: v.number() }));

export interface Store {
  blobs: Blobs;
  records<T>(name: string, shape: Shape<T>): Records<T>;
  journal<T>(name: string, shape: Shape<T>): Journal<T>;
  /** False once it is closed, or its folder has been deleted or replaced. Nothing can be written then. */
  isOpen(): boolean;
  /** Releases the lock. Every later use throws. */
  close(): void;
}

interface Options {
  disk?: Disk;
  /** Called when a damaged file is set aside and no call fails because of it. */
  report?: (message: string) => void;
}

/**
 * Opens a folder for this process alone, creating it if need be. It reads no record.
 * Throws `locked`, having changed nothing, while another store has the folder open.
 */
export function openStore(folder: string, { disk = realDisk, report }: Options = {}): Store {
  try {
    disk.makeFolder(folder);
  } catch (error) {
    throw diskError("create", folder, error);
  }
  const lock = takeLock(path.join(folder, "lock"));
  if (!lock) {
    throw new CueloopError("locked", `${folder} is already open, in this process or another.`, {
      hint: "Close it there first.",
    });
  }
  const files = new Files(folder, disk, () => lock.isHeld());
  const setAside = (name: string, reason: string) => {
    const { message, hint } = files.setAside(name, reason);
    report?.(`${message} ${hint}`);
  };
  try {
    checkFormat(files, setAside);
    files.sweep();
  } catch (error) {
    lock.release();
    throw error;
  }
  let open = true;
  return {
    blobs: openBlobs(files, setAside),
    records: (name, shape) => openRecords(files, safeName(name), shape),
    journal: (name, shape) => openJournal(files, `${safeName(name)}.jsonl`, shape, setAside),
    isOpen: () => open && lock.isHeld(),
    close() {
      files.close();
      if (open) lock.release();
      open = false;
    },
  };
}

function checkFormat(files: Files, setAside: SetAside): void {
  const bytes = files.read(FORMAT_FILE);
  const found = v.safeParse(FormatSchema, bytes?.toString());
  if (found.success) {
    const { format } = found.output;
    if (format > LAYOUT_FORMAT) throw newerFormatError(files.path(FORMAT_FILE), format, LAYOUT_FORMAT);
    return;
  }
  // Going on is safe, because each record still refuses a version that is too old for it.
  if (bytes) setAside(FORMAT_FILE, "it is cut short or garbled");
  files.syncOwnName();
  files.replace(FORMAT_FILE, `${JSON.stringify({ format: LAYOUT_FORMAT })}\n`);
}
