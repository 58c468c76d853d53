/** What cueloop needs to know of processes, on any system. */

export interface ProcessInfo {
  pid: number;
  /** The start time. Together with `pid` it names one process, even after the pid is reused. */
  started: string;
  /** The process belongs to the foreground group of its terminal. */
  inFront: boolean;
  ppid: number;
  argv: string[];
  cpuMs: number;
  ageMs: number;
  memoryKib: number;
}

export type ProcessCommand = Pick<ProcessInfo, "pid" | "ppid" | "argv">;

export interface ProcessTable {
  /** Returns the parent of every process that can be seen. */
  parents(): ReadonlyMap<number, number>;
  /** Returns a function for one round of questions, which gives undefined for a process that has ended. */
  commandReader(): (pid: number) => ProcessCommand | undefined;
  /** Returns each process with its descendants, parents first. The list is empty for a process that cannot be seen. */
  trees(pids: readonly number[]): Promise<Map<number, ProcessInfo[]>>;
  /** Returns the environment that a process started with, or undefined where the system hides it. */
  environment(pid: number): Record<string, string> | undefined;
}

/** Walks down from each pid. `parents` gives every process's parent, and `read` returns undefined for one that has ended. */
export function walkTrees<T>(
  pids: readonly number[],
  parents: ReadonlyMap<number, number>,
  read: (pid: number) => T | undefined,
): Map<number, T[]> {
  const children = new Map<number, number[]>();
  for (const [pid, parent] of parents) {
    const siblings = children.get(parent);
    if (siblings) siblings.push(pid);
    else children.set(parent, [pid]);
  }
  const tree = (root: number) => {
    // A Set visits what is added during the loop, and ends even if reused pids form a ring.
    const members = new Set([root]);
    for (const pid of members) children.get(pid)?.forEach((child) => members.add(child));
    return [...members].flatMap((pid) => read(pid) ?? []);
  };
  return new Map(pids.map((pid) => [pid, tree(pid)]));
}
