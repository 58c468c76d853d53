/** The process table of Linux. It reads only new processes and those asked about, so its cost follows the change. */
import fs from "node:fs";
import { type ProcessInfo, type ProcessTable, walkTrees } from "./process-table.ts";

/** The unit of times in /proc, the same on every architecture that Node runs on. */
const TICK_MS = 10;
/** A pid that was given out again between two reads would otherwise keep the wrong parent. */
const FORGET_PARENTS_SECONDS = 60;

function readProc(pid: number, name: string): string | undefined {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    // The process has ended, or belongs to another user.
    return undefined;
  }
}

/** Returns undefined for a process that has ended, whether or not it was reaped. */
export function readStat(pid: number) {
  const text = readProc(pid, "stat");
  // The name, in brackets, can hold anything.
  const fields = text?.slice(text.lastIndexOf(")") + 2).split(" ");
  if (!fields || fields[0] === "Z") return undefined;
  /** Numbered as in proc(5). */
  const field = (number: number) => Number(fields[number - 3]);
  return {
    ppid: field(4),
    hasTerminal: field(7) !== 0,
    inFront: field(5) === field(8),
    isStopped: fields[0] === "T",
    cpuMs: (field(14) + field(15)) * TICK_MS,
    startMs: field(22) * TICK_MS,
    pages: field(24),
  };
}

/** Follows one of a process's links, such as `cwd`. */
export function readProcLink(pid: number, name: string): string | undefined {
  try {
    return fs.readlinkSync(`/proc/${pid}/${name}`);
  } catch {
    // The process has ended, or belongs to another user.
    return undefined;
  }
}

/** Returns the paths of the files that a process has open. The list is empty on a system that has no /proc. */
export function openFilesOf(pid: number): string[] {
  const folder = `/proc/${pid}/fd`;
  const orNone = (read: () => string[]) => {
    try {
      return read();
    } catch {
      // The process has ended, has just closed that file, or belongs to another user.
      return [];
    }
  };
  return orNone(() => fs.readdirSync(folder)).flatMap((name) =>
    orNone(() => [fs.readlinkSync(`${folder}/${name}`)]),
  );
}

/** A program that renames itself leaves the rest of its arguments blank. */
export const readArgv = (pid: number) => readProc(pid, "cmdline")?.replace(/\0+$/, "").split("\0") ?? [];

export const readUptimeMs = () => Number.parseFloat(fs.readFileSync("/proc/uptime", "utf8")) * 1000;

/** Node has no call for the page size, but it knows its own memory in bytes, and /proc knows it in pages. */
function pageKib(): number {
  const pages = readStat(process.pid)?.pages;
  return pages ? 4 ** Math.round(Math.log2(process.memoryUsage.rss() / 1024 / pages) / 2) : 4;
}

export function procTable(): ProcessTable {
  const kibPerPage = pageKib();
  let parents = new Map<number, number>();
  let forgottenAt = process.uptime();

  function readParents(): Map<number, number> {
    if (process.uptime() - forgottenAt > FORGET_PARENTS_SECONDS) {
      parents.clear();
      forgottenAt = process.uptime();
    }
    const known = parents;
    parents = new Map();
    for (const pid of fs.readdirSync("/proc").map(Number)) {
      if (pid > 0) parents.set(pid, known.get(pid) ?? readStat(pid)?.ppid ?? 0);
    }
    return parents;
  }

  function read(pid: number, uptimeMs: number): ProcessInfo | undefined {
    const stat = readStat(pid);
    if (!stat) return undefined;
    const { ppid, inFront, cpuMs, startMs, pages } = stat;
    const argv = inFront ? readArgv(pid) : [];
    const ageMs = uptimeMs - startMs;
    return {
      pid,
      ppid,
      inFront,
      argv,
      cpuMs,
      ageMs,
      started: String(startMs),
      memoryKib: pages * kibPerPage,
    };
  }

  return {
    parents: readParents,
    commandReader: () => (pid) => {
      const stat = readStat(pid);
      return stat && { pid, ppid: stat.ppid, argv: readArgv(pid) };
    },
    async trees(pids) {
      const uptimeMs = readUptimeMs();
      return walkTrees(pids, readParents(), (pid) => read(pid, uptimeMs));
    },
    environment(pid) {
      const text = readProc(pid, "environ");
      // The file is empty for a moment while a program starts, and once it has ended.
      if (!text) return undefined;
      return Object.fromEntries(text.split("\0").map((entry) => entry.split(/=(.*)/s, 2)));
    },
  };
}
