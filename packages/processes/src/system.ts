/** The process table of the system that this program runs on. */
import { procTable } from "./proc-table.ts";
import { type ProcessCommand, type ProcessTable, walkTrees } from "./process-table.ts";
import { psTable } from "./ps-table.ts";

/** Keep the table between reads, because on Linux it then reads only the processes that are new. */
export const systemProcessTable = (): ProcessTable =>
  process.platform === "linux" ? procTable() : psTable();

/** Returns that process and its ancestors, nearest first. */
export function ancestorsOf(pid: number, table = systemProcessTable()): ProcessCommand[] {
  const read = table.commandReader();
  const line = new Map<number, ProcessCommand>();
  for (let next = read(pid); next && !line.has(next.pid); next = read(next.ppid)) line.set(next.pid, next);
  return [...line.values()];
}

/** Returns that pid and those of its descendants, parents first. It is synchronous, so an exit handler can use it. */
export function familyOf(pid: number, table = systemProcessTable()): number[] {
  try {
    return walkTrees([pid], table.parents(), (member) => member).get(pid) ?? [pid];
  } catch {
    // The table cannot be read, so no descendant is known.
    return [pid];
  }
}
