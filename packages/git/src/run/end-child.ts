/**
 * Ends a child with all that it has started, since git leaves a filter running when it is killed. The child has no
 * process group of its own, so that Ctrl-Z and a kill of the caller's group still reach it.
 */
import type { ChildProcess } from "node:child_process";
import { familyOf } from "@cueloop/processes/internal";
import { atExit } from "./at-exit.ts";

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
  const family = familyOf(pid);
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
