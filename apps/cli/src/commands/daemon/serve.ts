/**
 * Turns this process into the daemon. This file is bundled by itself, with all that it imports, so that an upgrade
 * cannot remove code that a running daemon has yet to load.
 */
import fs from "node:fs";
import path from "node:path";
import { homePaths } from "@cueloop/config";
import { daemonEnvironment, durationFromEnv } from "@cueloop/config/internal";
import { startDaemon } from "@cueloop/daemon";
import { abandonCaptures } from "@cueloop/git/internal";
import { ALREADY_RUNNING_EXIT_CODE } from "@cueloop/protocol/internal";
import { errorCode } from "@cueloop/schema";
import { EXIT } from "../../command-line/exit-codes.ts";
import { say } from "../../io/output.ts";
import { reportError } from "../../command-line/report-error.ts";
import { VERSION } from "../../environment/version.ts";

const DEFAULT_IDLE_EXIT_MS = 15 * 60_000;

/** Resolves to the exit code. It reports its own errors, because this bundle has its own CueloopError class. */
export async function serve(isAutostarted: boolean): Promise<number> {
  try {
    await runDaemon(isAutostarted);
    return EXIT.success;
  } catch (error) {
    const code = reportError(error);
    return isAutostarted && errorCode(error) === "already_running" ? ALREADY_RUNNING_EXIT_CODE : code;
  }
}

/** Every install and every build writes this file anew, so it tells one copy of a version from another. */
function installedBuild(): string | undefined {
  const file = fs.statSync(__filename, { throwIfNoEntry: false });
  return file && `${file.ino}-${file.ctimeMs}`;
}

async function runDaemon(exitWhenIdle: boolean): Promise<void> {
  const { env } = process;
  const { home } = homePaths();
  const idleExitMs = exitWhenIdle
    ? durationFromEnv(env, "CUELOOP_IDLE_EXIT_MS", DEFAULT_IDLE_EXIT_MS)
    : undefined;

  // The folder and the shell that it was started from may be gone tomorrow, and are no other caller's.
  process.chdir("/");
  const kept = daemonEnvironment(env);
  for (const name of Object.keys(env)) if (!(name in kept)) delete env[name];

  const build = installedBuild();
  const daemon = await startDaemon({
    home,
    version: env.CUELOOP_REPORT_VERSION || VERSION,
    build,
    webAppFolder: () => (installedBuild() === build ? path.join(__dirname, "web") : undefined),
    idleExitMs,
  });
  process.on("uncaughtExceptionMonitor", (error) => daemon.log(`crashed: ${error.stack ?? error.message}`));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => void daemon.stop(signal));
  say(`cueloop daemon ${VERSION} is listening on ${daemon.socket}`);
  await daemon.stopped;
  // A slow git would keep this process alive for a result that nobody can store.
  abandonCaptures();
}
