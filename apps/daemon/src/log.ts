import fs from "node:fs";
import { printable } from "@cueloop/schema";

export type Log = (message: string) => void;

/** At this size the log is renamed to `.1`, replacing the older one, so together they stay under twice this size. */
const MAX_LOG_BYTES = 1024 * 1024;
const MAX_ENTRY_CHARS = 8192;

/** A log that never throws: a full disk must not turn a report into a second failure. */
export function fileLog(file: string): Log {
  return (message) => {
    const entry = `${new Date().toISOString()} [${process.pid}] ${printable(message.slice(0, MAX_ENTRY_CHARS))}\n`;
    try {
      const size = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
      if (size + Buffer.byteLength(entry) > MAX_LOG_BYTES) fs.renameSync(file, `${file}.1`);
      fs.appendFileSync(file, entry, { mode: 0o600 });
    } catch {
      // The disk is full or the home is gone, and there is nowhere else to say so.
    }
  };
}

export function stackOf(error: unknown): string {
  return (error instanceof Error && error.stack) || String(error);
}
