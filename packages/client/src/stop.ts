/** Looks at or stops a daemon of any version, and never starts one. */
import { setTimeout as sleep } from "node:timers/promises";
import { type HomePaths, homePaths } from "@cueloop/config";
import { monotonicMs } from "@cueloop/config/internal";
import { errorCode, errorMessage } from "@cueloop/schema";
import { isRunning } from "@cueloop/processes";
import { holderOf, signal } from "./daemon-process.ts";
import { DaemonClientError, STUCK_HINT } from "./error.ts";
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
/** How long a daemon has to leave after SIGTERM, before it is killed. */
const TERM_GRACE_MS = 3000;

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

/** Returns once the daemon that was running has gone. One that does not answer, or does not leave, is ended by signal. */
export async function stopDaemon(home?: string): Promise<{ pid: number } | undefined> {
  const paths = homePaths(home);
  try {
    const greeted = await greetIfRunning(paths);
    // A frozen daemon whose queue of connections has filled up looks like none at all.
    if (!greeted) return await endHolder(paths);
    await stopGreeted(greeted, paths);
    return { pid: greeted.daemon.pid };
  } catch (error) {
    if (errorCode(error) !== "unresponsive") throw error;
    const ended = await endHolder(paths);
    if (ended) return ended;
    throw new DaemonClientError(
      "unresponsive",
      `${errorMessage(error)} Its process could not be told for sure.`,
      {
        hint: `Find what listens on ${paths.socket}, and end that with kill -9.`,
        cause: error,
      },
    );
  }
}

async function endHolder(paths: HomePaths): Promise<{ pid: number } | undefined> {
  const pid = holderOf(paths);
  if (pid === undefined || pid === process.pid) return undefined;
  signal(pid, "SIGTERM");
  // One that was only suspended then leaves in good order.
  signal(pid, "SIGCONT");
  if (await until(() => !isRunning(pid), TERM_GRACE_MS)) return { pid };
  if (holderOf(paths) === pid) signal(pid, "SIGKILL");
  if (await until(() => holderOf(paths) !== pid, STOP_TIMEOUT_MS)) return { pid };
  throw new DaemonClientError("cannot_stop", `The daemon (pid ${pid}) outlived SIGKILL.`, {
    hint: `It is waiting for a disk. Check the one that holds ${paths.home}.`,
  });
}

/** Waits for this instance, not for the socket file, which a successor may already have made again. */
export async function stopGreeted({ connection, daemon: { pid } }: Greeted, paths: HomePaths): Promise<void> {
  try {
    await identify(connection, paths, { role: "owner" });
    await connection.request("daemon.shutdown", {}, { timeoutMs: HANDSHAKE_TIMEOUT_MS });
  } catch (error) {
    // The pid came over this socket a moment ago, so it is no stranger's.
    if (!isDaemonGone(error) && pid !== process.pid) signal(pid, "SIGTERM");
  }
  const closed = await until(() => !connection.isOpen, STOP_TIMEOUT_MS);
  connection.close();
  if (!closed) {
    throw new DaemonClientError("unresponsive", `The daemon (pid ${pid}) did not stop.`, {
      hint: STUCK_HINT,
    });
  }
  await until(() => pid === process.pid || !isRunning(pid), EXIT_GRACE_MS);
}

async function until(condition: () => boolean, timeoutMs: number): Promise<boolean> {
  const deadline = monotonicMs() + timeoutMs;
  while (!condition() && monotonicMs() < deadline) await sleep(5);
  return condition();
}
