/** The daemon as a process, for when its socket is of no use. */
import fs from "node:fs";
import path from "node:path";
import type { HomePaths } from "@cueloop/config";
import { errorCode } from "@cueloop/schema";

const LSOF_TIMEOUT_MS = 10_000;

/**
 * The daemon that holds this home. The pid file alone proves nothing, since a killed daemon leaves it and its pid is
 * given out again, so that process must also have the store's lock open.
 */
export function holderOf(paths: HomePaths): number | undefined {
  try {
    const pid = Number(fs.readFileSync(paths.pid, "utf8"));
    return pid > 0 && hasOpen(pid, path.join(paths.store, "lock")) ? pid : undefined;
  } catch {
    // There is no such file or process, or it is another user's.
    return undefined;
  }
}

function hasOpen(pid: number, file: string): boolean {
  if (process.platform !== "linux") {
    const args = ["-t", "-a", "-p", String(pid), "--", file];
    const { spawnSync } = process.getBuiltinModule("node:child_process");
    const { stdout } = spawnSync("/usr/sbin/lsof", args, { encoding: "utf8", timeout: LSOF_TIMEOUT_MS });
    return Number(stdout) === pid;
  }
  const { dev, ino } = fs.statSync(file);
  return fs.readdirSync(`/proc/${pid}/fd`).some((descriptor) => {
    const open = fs.statSync(`/proc/${pid}/fd/${descriptor}`, { throwIfNoEntry: false });
    return open?.dev === dev && open.ino === ino;
  });
}

/** A process that has just exited needs no signal. */
export function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch (error) {
    if (errorCode(error) !== "ESRCH") throw error;
  }
}
