/** What the observer needs to know of processes, whichever system tells it. */

export interface ProcessInfo {
  pid: number;
  /** With `pid`, it names one process for good. */
  started: string;
  /** It belongs to the foreground group of its terminal. */
  inFront: boolean;
  ppid: number;
  argv: string[];
  cpuMs: number;
  ageMs: number;
  memoryKib: number;
}

export interface ProcessTable {
  /** For each pid, that process and all below it, parents first. Empty for one that cannot be seen. */
  trees(pids: readonly number[]): Promise<Map<number, ProcessInfo[]>>;
  /** The environment that a process started with, where the system tells it. */
  environment(pid: number): Record<string, string> | undefined;
}

/** Walks down from each pid. `parents` gives every process's parent, and `read` nothing for one that has ended. */
export function walkTrees(
  pids: readonly number[],
  parents: ReadonlyMap<number, number>,
  read: (pid: number) => ProcessInfo | undefined,
): Map<number, ProcessInfo[]> {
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
