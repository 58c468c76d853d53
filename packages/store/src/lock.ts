/** A lock that the kernel releases when its holder dies, so no lock is ever stale. */
import fs from "node:fs";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import { tryLock } from "fs-native-extensions";
import { diskError } from "./errors.ts";

export interface Lock {
  /** False once its file has been deleted or replaced, since another process can then lock that name. */
  isHeld(): boolean;
  release(): void;
}

/** Takes the lock. Returns undefined when it is held elsewhere. */
export function takeLock(file: string): Lock | undefined {
  let descriptor: number;
  try {
    // The file is never removed: two processes could then each lock a different file of that name.
    descriptor = fs.openSync(file, "a", 0o600);
  } catch (error) {
    throw diskError("write", file, error);
  }
  let held = false;
  try {
    held = tryLock(descriptor);
    if (!held) return undefined;
    const locked = fs.fstatSync(descriptor);
    return { isHeld: () => isAt(file, locked), release: () => fs.closeSync(descriptor) };
  } catch (error) {
    throw new CueloopError("cannot_lock", `Could not lock ${file}: ${errorMessage(error)}`, {
      hint: "Use a folder on a local disk: some network file systems have no locks.",
      cause: error,
    });
  } finally {
    if (!held) fs.closeSync(descriptor);
  }
}

function isAt(file: string, locked: fs.Stats): boolean {
  try {
    const { dev, ino } = fs.statSync(file);
    return dev === locked.dev && ino === locked.ino;
  } catch (error) {
    // Any other error says nothing of the lock, and the next read or write reports it.
    return errorCode(error) !== "ENOENT" && errorCode(error) !== "ENOTDIR";
  }
}
