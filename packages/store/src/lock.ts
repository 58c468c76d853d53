/** A lock that the kernel releases when its holder dies, so no lock is ever stale. */
import fs from "node:fs";
import { CueloopError, errorMessage } from "@cueloop/schema";
import { tryLock } from "fs-native-extensions";
import { diskError } from "./errors.ts";

/** Returns the function that releases the lock, or undefined if another holder has it. */
export function takeLock(file: string): (() => void) | undefined {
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
    return held ? () => fs.closeSync(descriptor) : undefined;
  } catch (error) {
    throw new CueloopError("cannot_lock", `Could not lock ${file}: ${errorMessage(error)}`, {
      hint: "Use a folder on a local disk: some network file systems have no locks.",
      cause: error,
    });
  } finally {
    if (!held) fs.closeSync(descriptor);
  }
}
