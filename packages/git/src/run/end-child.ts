/**
 * Ends a child with all that it has started, since git leaves a filter running when it is killed. The child has no
 * process group of its own, so that Ctrl-Z and a kill of the caller's group still reach it.
 */
import { type ChildProcess, spawnSync } from "node:child_process";
import fs from "node:fs";
import { atExit } from "./at-exit.ts";

const PS_TIMEOUT_MS = 3_000;

/** Keeps the child from outliving this process. */
export function endAtExit(child: ChildProcess): void {
  if (child.pid !== undefined)
    child.once(
      "exit",
      atExit(() => endChild(child)),
    );
}

export function endChild({ pid, exitCode, signalCode, stdout, stderr }: ChildProcess): void {
  // A filter that ignores the signal keeps these pipes open, which would hold back the child's `close` event.
  stdout?.destroy();
  stderr?.destroy();
  // The pid of a child that has been reaped may be another process's by now.
  if (pid === undefined || exitCode !== null || signalCode !== null) return;
  // A stopped child starts nothing more while its family is listed.
  send(pid, "SIGSTOP");
  const parents = readParents();
  const family = new Set([pid]);
  for (const member of family) {
    for (const [other, parent] of parents) if (parent === member) family.add(other);
  }
  // The child writes only to a temporary folder. A filter may have files of its own to remove.
  for (const member of family) send(member, member === pid ? "SIGKILL" : "SIGTERM");
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended by itself.
  }
}

/** Every process that can be seen, with its parent. */
function readParents(): [pid: number, parent: number][] {
  if (!fs.existsSync("/proc/self/stat")) {
    const options = { encoding: "utf8", timeout: PS_TIMEOUT_MS } as const;
    const { stdout, error } = spawnSync("/bin/ps", ["-A", "-o", "pid=", "-o", "ppid="], options);
    return error
      ? []
      : Array.from(stdout.matchAll(/(\d+) +(\d+)/g), (row) => [Number(row[1]), Number(row[2])]);
  }
  const pids = fs.readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid): [number, number][] => {
    try {
      const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
      // The name before the state and the parent may hold anything, brackets too.
      return [[Number(pid), Number(stat.slice(stat.lastIndexOf(")") + 2).split(" ")[1])]];
    } catch {
      // It has ended.
      return [];
    }
  });
}
