/** Looks at or stops a daemon of any version, and never starts one. */
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type HomePaths, homePaths } from "@cueloop/config";
import { monotonicMs } from "@cueloop/config/internal";
import { errorCode } from "@cueloop/schema";
import { DaemonClientError } from "./error.ts";
import {
  type DaemonInfo,
  greet,
  type Greeted,
  HANDSHAKE_TIMEOUT_MS,
  identify,
  isDaemonGone,
} from "./handshake.ts";

const STOP_TIMEOUT_MS = 10_000;
/** A daemon that runs inside a larger program closes its connections and does not exit. */
const EXIT_GRACE_MS = 1000;

async function greetIfRunning(paths: HomePaths): Promise<Greeted | undefined> {
  try {
    return await greet(paths);
  } catch (error) {
    if (isDaemonGone(error)) return undefined;
    throw error;
  }
}

/** What the running daemon says of itself, or undefined if there is none. */
export async function pingDaemon(home?: string): Promise<DaemonInfo | undefined> {
  const greeted = await greetIfRunning(homePaths(home));
  greeted?.connection.close();
  return greeted?.daemon;
}

/** Returns once the daemon that was running has gone, with what it said of itself. */
export async function stopDaemon(home?: string): Promise<DaemonInfo | undefined> {
  const paths = homePaths(home);
  const greeted = await greetIfRunning(paths);
  if (greeted) await stopGreeted(greeted, paths);
  return greeted?.daemon;
}

/** Waits for this instance, not for the socket file, which a successor may already have made again. */
export async function stopGreeted({ connection, daemon: { pid } }: Greeted, paths: HomePaths): Promise<void> {
  try {
    await identify(connection, paths, "owner");
    await connection.request("daemon.shutdown", {}, { timeoutMs: HANDSHAKE_TIMEOUT_MS });
  } catch (error) {
    // The pid came over this socket a moment ago, so it is no stranger's.
    if (!isDaemonGone(error) && pid !== process.pid && isAlive(pid)) process.kill(pid, "SIGTERM");
  }
  const closed = await until(() => !connection.isOpen, STOP_TIMEOUT_MS);
  connection.close();
  if (!closed) {
    throw new DaemonClientError("unresponsive", `The daemon (pid ${pid}) did not stop.`, {
      hint: `End it with: kill -9 ${pid}. Nothing that it confirmed is lost.`,
    });
  }
  await until(() => pid === process.pid || !isAlive(pid), EXIT_GRACE_MS);
}

async function until(condition: () => boolean, timeoutMs: number): Promise<boolean> {
  const deadline = monotonicMs() + timeoutMs;
  while (!condition() && monotonicMs() < deadline) await sleep(5);
  return condition();
}

function isAlive(pid: number): boolean {
  try {
    // In a container with no init, a process that has exited is never reaped and still takes signals.
    if (process.platform === "linux")
      return !/\) Z [^)]*$/.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}
