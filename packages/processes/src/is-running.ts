import { readStat } from "./proc-table.ts";

/** Returns false also for a process that has exited and was never reaped, as happens in a container with no init. */
export function isRunning(pid: number): boolean {
  // To `kill`, 0 and negative numbers name whole groups.
  if (!(pid > 0)) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    // The process exists and belongs to another user.
    return error instanceof Error && "code" in error && error.code === "EPERM";
  }
  return process.platform !== "linux" || readStat(pid) !== undefined;
}
