/** The process table from `ps`, for macOS. It prints a space in an argument as it does one between arguments. */
import fs from "node:fs";
import { promisify } from "node:util";
import { type ProcessInfo, type ProcessTable, walkTrees } from "./process-table.ts";

const PS_TIMEOUT_MS = 3_000;
const COLUMNS = ["pid", "ppid", "pgid", "tpgid", "rss", "state", "time", "etime", "lstart", "args"];
/** `lstart` is five words: `Mon Jan 5 09:30:00 2026`. */
const ARGS_COLUMN = COLUMNS.indexOf("lstart") + 5;

/** `[[days-]hours:]minutes:seconds[.hundredths]` */
function durationMs(text: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = text.split(/[-:]/).map(Number).reverse();
  return Math.round((((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000);
}

/**
 * Joins the words of a path such as `~/Library/Application Support/…/claude` again, where a file has that name. It asks
 * the disk, so it is only for the processes that a caller looks at.
 */
export function withWholePaths(words: string[]): string[] {
  const argv: string[] = [];
  for (const word of words) {
    const start =
      word.includes("/") && !word.startsWith("/") ? argv.findLastIndex((each) => each.startsWith("/")) : -1;
    const joined = start < 0 ? "" : [...argv.slice(start), word].join(" ");
    if (joined && fs.existsSync(joined)) argv.splice(start, Infinity, joined);
    else argv.push(word);
  }
  return argv;
}

/** With `e`, ps prints the variables after the arguments. It leaves them out for a process that the system protects. */
function environmentOf(pid: number): Record<string, string> | undefined {
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const [plain = "", whole = ""] = ["ww", "eww"].map((flags) =>
    spawnSync("ps", [flags, "-o", "args=", "-p", String(pid)], psOptions()).stdout?.trimEnd(),
  );
  const entries = whole.startsWith(plain)
    ? whole
        .slice(plain.length)
        .split(/ (?=[A-Za-z_]\w*=)/)
        .slice(1)
    : [];
  const env = Object.fromEntries(entries.map((entry) => entry.split(/=(.*)/s, 2)));
  return "HOME" in env ? env : undefined;
}

export function parsePs(output: string): (ProcessInfo & { isStopped?: boolean })[] {
  return output.split("\n").flatMap((line) => {
    const words = line.trim().split(/\s+/);
    const [pid, ppid, pgid, tpgid, rss, state = "", time = "", etime = ""] = words;
    if (words.length <= ARGS_COLUMN || state.startsWith("Z")) return [];
    return {
      pid: Number(pid),
      ppid: Number(ppid),
      started: String(Date.parse(`${words.slice(ARGS_COLUMN - 5, ARGS_COLUMN).join(" ")} UTC`)),
      inFront: pgid === tpgid,
      ...(state.startsWith("T") && { isStopped: true }),
      argv: words.slice(ARGS_COLUMN),
      cpuMs: durationMs(time),
      ageMs: durationMs(etime),
      memoryKib: Number(rss),
    };
  });
}

export const PS_COLUMN_ARGS = ["-ww", ...COLUMNS.flatMap((column) => ["-o", `${column}=`])];
const PS_ARGS = ["-A", ...PS_COLUMN_ARGS];

const psOptions = () => ({
  env: { PATH: `/bin:/usr/sbin:${process.env.PATH}`, LC_ALL: "C", TZ: "UTC" },
  encoding: "utf8" as const,
  timeout: PS_TIMEOUT_MS,
  maxBuffer: Infinity,
});

const byPid = (output: string) => new Map(parsePs(output).map((info) => [info.pid, info]));
const readerOf = (all: Map<number, ProcessInfo>) => (pid: number) => {
  const info = all.get(pid);
  return info && { ...info, argv: withWholePaths(info.argv) };
};
const parentsIn = (all: Map<number, ProcessInfo>) => new Map([...all].map(([pid, { ppid }]) => [pid, ppid]));

/** Runs a program that reports on processes or terminals. Resolves to an empty text if it fails, as it does when none is left. */
export function outputOf(program: string, args: string[]): Promise<string> {
  const { execFile } = process.getBuiltinModule("node:child_process");
  return new Promise((resolve) => execFile(program, args, psOptions(), (_error, stdout) => resolve(stdout)));
}

export function psTable(): ProcessTable {
  // On Linux most commands start no process, and an import would cost each one a millisecond.
  const { execFile, execFileSync } = process.getBuiltinModule("node:child_process");
  const readAll = () => byPid(execFileSync("ps", PS_ARGS, psOptions()));
  return {
    parents: () => parentsIn(readAll()),
    commandReader: () => readerOf(readAll()),
    async trees(pids) {
      const all = byPid((await promisify(execFile)("ps", PS_ARGS, psOptions())).stdout);
      return walkTrees(pids, parentsIn(all), readerOf(all));
    },
    environment: environmentOf,
  };
}
