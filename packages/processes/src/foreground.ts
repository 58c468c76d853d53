/** Finds the processes that this user has in the foreground of a terminal, or has suspended there. It is cheap enough to run all day. */
import fs from "node:fs";
import { readArgv, readStat, readUptimeMs } from "./proc-table.ts";
import type { ProcessInfo } from "./process-table.ts";
import { outputOf, parsePs, PS_COLUMN_ARGS, withWholePaths } from "./ps-table.ts";

/** A new process is often a shell that is about to become another program. */
const YOUNG_MS = 5_000;
/** An old process seldom changes, as it does by `exec` or `fg`. */
const READ_ALL_MS = 30_000;
/** One `ps` costs as much as a hundred reads of /proc. */
const PS_INTERVAL_MS = 10_000;

export type ForegroundProcess = Pick<ProcessInfo, "pid" | "ppid" | "started" | "argv"> & {
  /** In milliseconds since the epoch. */
  startedAt: number;
  /** It is stopped, as by Ctrl-Z. */
  isStopped: boolean;
};

/** A process that has not changed is the same object at the next read. With `fresh`, nothing comes from an earlier read. */
export type ForegroundReader = (options: { fresh: boolean }) => Promise<ForegroundProcess[]>;

export const foregroundReader = (): ForegroundReader =>
  process.platform === "linux" ? procForeground() : psForeground();

const unlessSame = (earlier: ForegroundProcess | undefined, now: ForegroundProcess) =>
  earlier?.started === now.started &&
  earlier.isStopped === now.isStopped &&
  earlier.argv.join("\0") === now.argv.join("\0")
    ? earlier
    : now;

function procForeground(): ForegroundReader {
  interface Known {
    isYoung: boolean;
    hasTerminal: boolean;
    found?: ForegroundProcess;
  }
  let known = new Map<string, Known>();
  let readAllAt = performance.now();

  function read(pid: number, earlier: Known | undefined, uptimeMs: number): Known {
    const stat = readStat(pid);
    if (!stat) return { isYoung: false, hasTerminal: false };
    const ageMs = uptimeMs - stat.startMs;
    const facts = { isYoung: ageMs < YOUNG_MS, hasTerminal: stat.hasTerminal };
    if (!stat.hasTerminal || !(stat.inFront || stat.isStopped) || !isOwn(pid)) return facts;
    const { ppid, startMs, isStopped } = stat;
    const now = {
      pid,
      ppid,
      started: String(startMs),
      startedAt: Date.now() - ageMs,
      isStopped,
      argv: readArgv(pid),
    };
    return { ...facts, found: unlessSame(earlier?.found, now) };
  }

  return async ({ fresh }) => {
    const readsAll = fresh || performance.now() - readAllAt > READ_ALL_MS;
    if (readsAll) readAllAt = performance.now();
    const before = known;
    const found: ForegroundProcess[] = [];
    let uptimeMs: number | undefined;
    known = new Map();
    for (const name of fs.readdirSync("/proc")) {
      if (!(Number(name) > 0)) continue;
      const earlier = before.get(name);
      const isCurrent = earlier && !earlier.isYoung && !(readsAll && earlier.hasTerminal);
      const now = isCurrent ? earlier : read(Number(name), earlier, (uptimeMs ??= readUptimeMs()));
      known.set(name, now);
      if (now.found) found.push(now.found);
    }
    return found;
  };
}

const isOwn = (pid: number) =>
  fs.statSync(`/proc/${pid}`, { throwIfNoEntry: false })?.uid === process.getuid?.();

export function psForeground(): ForegroundReader {
  let known = new Map<number, ForegroundProcess>();
  let readAt = -Infinity;
  return async ({ fresh }) => {
    if (fresh || performance.now() - readAt > PS_INTERVAL_MS) {
      readAt = performance.now();
      const all = parsePs(await outputOf("ps", ["-U", String(process.getuid?.()), ...PS_COLUMN_ARGS]));
      const found = all
        .filter((each) => each.inFront || each.isStopped)
        .map(({ pid, ppid, started, argv, isStopped = false }) =>
          unlessSame(known.get(pid), {
            pid,
            ppid,
            started,
            startedAt: Number(started),
            isStopped,
            argv: withWholePaths(argv),
          }),
        );
      known = new Map(found.map((each) => [each.pid, each]));
    }
    return [...known.values()];
  };
}

/** Returns the processor time that these processes have used, or undefined where asking is not cheap. */
export function cpuMsOf(pids: readonly number[]): number | undefined {
  if (process.platform !== "linux") return undefined;
  return pids.reduce((sum, pid) => sum + (readStat(pid)?.cpuMs ?? 0), 0);
}
