/** What every benchmark uses: a timer for commands, and the way to report a row. */
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { TestContext } from "vitest";

export interface Command {
  argv: string[];
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** `{round}` in it stands for the number of the round. */
  input?: string;
  /** Run before each round, and not timed. */
  before?: string[];
}

/** The unit of most rows, N. Its environment is empty, since some variables slow Node's start. */
export const BARE_NODE: Command = { argv: [process.execPath, "-e", "0"], env: {} };

/** What was written before a measurement would otherwise be flushed during it, and slow each of its syncs. */
export const flushDisk = () => void execFileSync("sync");

/** Milliseconds for each command, taken in alternation so that a busy moment touches all alike. */
export async function timeCommands<C extends Command[]>(commands: [...C], rounds = 40) {
  flushDisk();
  const timer = spawn(process.execPath, [fileURLToPath(new URL("timer.mjs", import.meta.url))], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  timer.stdin.end(JSON.stringify({ commands, rounds }));
  return (await json(timer.stdout)) as { [K in keyof C]: number[] };
}

export interface ScreenJob extends Omit<Command, "input"> {
  /** For any program's screen: it is painted once this text shows. Otherwise, once the cursor's mark does. */
  shows?: string;
  /** How many first paints are timed. */
  rounds: number;
  /** For each further run of the screen, keys that each move the cursor. */
  keys: string[][];
}

/** Milliseconds, and megabytes for `memory`. */
type ScreenTimes = Record<"node" | "paint" | "memory", number[]> & { key: number[][] };

const SCREEN_TIMER = fileURLToPath(new URL("screen-timer.mjs", import.meta.url));

function screenTimerInput(job: ScreenJob): string {
  const env = { ...job.env, TERM: "xterm-256color", COLORTERM: "truecolor" };
  return JSON.stringify({ ...job, env, size: { cols: 160, rows: 50 } });
}

export function timeScreen(job: ScreenJob): ScreenTimes {
  flushDisk();
  const options = { input: screenTimerInput(job), encoding: "utf8", timeout: 300_000 } as const;
  return JSON.parse(execFileSync(process.execPath, [SCREEN_TIMER], options));
}

/** As `timeScreen`, while this process goes on working, as it must when it carries a link to another machine. */
export async function timeScreenMeanwhile(job: ScreenJob): Promise<ScreenTimes> {
  flushDisk();
  const timer = spawn(process.execPath, [SCREEN_TIMER], { stdio: ["pipe", "pipe", "inherit"] });
  timer.stdin.end(screenTimerInput(job));
  return (await json(timer.stdout)) as ScreenTimes;
}

/** Milliseconds for each of `rounds` calls. */
export async function timeCalls(rounds: number, call: (round: number) => Promise<unknown>) {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await call(round);
    times.push(performance.now() - start);
  }
  return times;
}

export function quantile(samples: number[], share: number): number {
  const index = Math.min(samples.length - 1, Math.floor(samples.length * share));
  return samples.toSorted((a, b) => a - b)[index] ?? NaN;
}

export const median = (samples: number[]) => quantile(samples, 0.5);

export interface Row {
  work: string;
  /** In `unit`. The table shows their median and their middle half. */
  samples: number[];
  unit: string;
  /** The most that the median may be. */
  target?: number;
  /** What it is worth working toward. Missing it fails nothing. */
  goal?: number;
  detail?: string;
}

/** One piece of work at one, ten and a hundred times its usual size. */
export interface Curve {
  grown: string;
  work: string;
  /** The time at each size. */
  ms: number[];
  /** Whether the job itself grows with the size. */
  needs: "flat" | "linear";
}

export function report({ task }: TestContext, row: Row | Curve): void {
  const meta = task.meta as { rows?: (Row | Curve)[] };
  meta.rows = [...(meta.rows ?? []), row];
}

/** The part of a Row that gives milliseconds as a multiple of the median of `baseline`. */
export function over(ms: number[], baseline: number[], unit: "N" | "x") {
  return {
    samples: ms.map((sample) => sample / median(baseline)),
    unit,
    detail: `${median(ms).toFixed(1)} ms against ${median(baseline).toFixed(1)} ms`,
  };
}

export const WARM = { target: 1.9, goal: 1.4 };

/** Of the process and of its children that have ended. Linux only. A tick is 10 ms. */
export function cpuMs(pid: number | undefined): number {
  const fields = fs
    .readFileSync(`/proc/${pid}/stat`, "utf8")
    .replace(/^.*\) /s, "")
    .split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * 10, 0);
}

export const SCALES = [1, 10, 100];
