/** Starts a daemon in the background and waits until one answers, whoever started it. */
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { HomePaths } from "@cueloop/config";
import { durationFromEnv, ensurePrivateFolder, monotonicMs } from "@cueloop/config/internal";
import { ALREADY_RUNNING_EXIT_CODE } from "@cueloop/protocol/internal";
import { errorMessage } from "@cueloop/schema";
import { hasErrorCode } from "@cueloop/schema/internal";
import { DaemonClientError } from "./error.ts";
import { greet, type Greeted, isDaemonGone } from "./handshake.ts";

const DEFAULT_START_TIMEOUT_MS = 30_000;
const DIAL_EVERY_MS = 5;
/**
 * When another daemon holds the lock, it has this long to answer before ours is started again. It may have been
 * stopping.
 */
const RESPAWN_AFTER_MS = 1000;
/** A daemon may be killed at any moment, its first included. One that is killed this often cannot start. */
const MAX_KILLS = 3;
const LOG_TAIL_CHARS = 4096;
/** This is more than the size of the few small files that a daemon writes as it starts. */
const PROBE_BYTES = 32 * 1024;

/** The program that `daemon --autostart` is passed to. */
export interface Launcher {
  argv: readonly [string, ...string[]];
  env?: NodeJS.ProcessEnv;
  /**
   * Whether the client is part of that program. If an upgrade removes the program, `cueloop` on the PATH is started.
   * @internal
   */
  isOwnProgram?: boolean;
}

interface Child {
  /** An exit is clean when another daemon won the lock, or when a wrapper has put the daemon in the background. */
  end?: { how: "clean" | "failed" | "killed"; description: string; at: number };
}

export async function autostart(
  paths: HomePaths,
  fallback: Launcher | undefined,
  signal: AbortSignal,
): Promise<Greeted> {
  const { CUELOOP_EXECUTABLE: executable } = process.env;
  const launcher: Launcher = executable ? { argv: [executable] } : stillInstalled(fallback);
  const timeoutMs = durationFromEnv(process.env, "CUELOOP_START_TIMEOUT_MS", DEFAULT_START_TIMEOUT_MS);
  const deadline = monotonicMs() + timeoutMs;

  ensurePrivateFolder(paths.home);
  const logFile = path.join(
    paths.home,
    `daemon-startup-${process.pid}-${Math.random().toString(36).slice(2)}.log`,
  );
  const output = () => fs.readFileSync(logFile, "utf8").slice(-LOG_TAIL_CHARS).trim();
  const failure = (cause: string) =>
    diskFailure(paths, logFile) ??
    new DaemonClientError(
      "start_failed",
      [`The daemon did not start: ${cause}.`, output()].join("\n").trim(),
      {
        hint: output()
          ? undefined
          : `Check that "${launcher.argv.join(" ")} daemon" runs, or set CUELOOP_EXECUTABLE.`,
      },
    );

  try {
    let child = launch(launcher, paths, logFile);
    let kills = 0;
    for (;;) {
      await sleep(DIAL_EVERY_MS, undefined, { signal });
      const { end } = child;
      try {
        return await greet(paths);
      } catch (error) {
        if (!isDaemonGone(error)) throw error;
      }
      if (monotonicMs() > deadline) throw failure(`nothing answered within ${timeoutMs} ms`);
      if (!end) continue;
      if (end.how === "failed") throw failure(end.description);
      if (end.how === "killed" && ++kills === MAX_KILLS) throw failure(end.description);
      if (end.how === "killed" || monotonicMs() - end.at > RESPAWN_AFTER_MS)
        child = launch(launcher, paths, logFile);
    }
  } finally {
    fs.rmSync(logFile, { force: true });
  }
}

/** A daemon that cannot write cannot say so in its log either, so the client tries a write of its own. */
function diskFailure(paths: HomePaths, logFile: string): DaemonClientError | undefined {
  const probe = `${logFile}.probe`;
  try {
    fs.writeFileSync(probe, Buffer.alloc(PROBE_BYTES), { mode: 0o600, flush: true });
    return undefined;
  } catch (error) {
    return cannotWrite(paths, error);
  } finally {
    fs.rmSync(probe, { force: true });
  }
}

function cannotWrite({ home }: HomePaths, error: unknown): DaemonClientError {
  const isFull = hasErrorCode(error, "ENOSPC", "EDQUOT");
  const cause = isFull ? `the disk that holds ${home} is full` : `nothing can be written in ${home}`;
  return new DaemonClientError(
    "start_failed",
    `The daemon did not start: ${cause} (${errorMessage(error)}).`,
    {
      hint: `${isFull ? "Make room there" : "Mend that"}, or set CUELOOP_HOME to another folder.`,
    },
  );
}

function openLog(paths: HomePaths, logFile: string): number {
  try {
    return fs.openSync(logFile, "w", 0o600);
  } catch (error) {
    throw cannotWrite(paths, error);
  }
}

/** An upgrade may have removed the very program that this client is part of. Its successor is on the PATH. */
function stillInstalled(launcher: Launcher | undefined): Launcher {
  const isGone = (word: string) => path.isAbsolute(word) && !fs.existsSync(word);
  if (launcher && !(launcher.isOwnProgram && launcher.argv.some(isGone))) return launcher;
  return { argv: ["cueloop"], env: launcher?.env };
}

/** The daemon gets its own session and none of our pipes, so Ctrl-C does not end it and `$(…)` does not wait for it. */
function launch(
  { argv: [command, ...args], env = process.env }: Launcher,
  paths: HomePaths,
  logFile: string,
): Child {
  const child: Child = {};
  const ended = (how: "clean" | "failed" | "killed", description: string) => {
    child.end = { how, description, at: monotonicMs() };
  };
  // Most commands find a daemon running, and loading this module would cost each of them a millisecond.
  const { spawn } = process.getBuiltinModule("node:child_process");
  const log = openLog(paths, logFile);
  try {
    spawn(command.includes("/") ? path.resolve(command) : command, [...args, "daemon", "--autostart"], {
      cwd: "/",
      detached: true,
      env: { ...env, CUELOOP_HOME: paths.home },
      stdio: ["ignore", log, log],
    })
      .on("error", (error) => ended("failed", errorMessage(error)))
      .on("exit", (code, signal) => {
        if (signal) ended("killed", `it was killed by ${signal}`);
        else
          ended(
            code === 0 || code === ALREADY_RUNNING_EXIT_CODE ? "clean" : "failed",
            `it exited with ${code}`,
          );
      })
      .unref();
  } finally {
    fs.closeSync(log);
  }
  return child;
}
