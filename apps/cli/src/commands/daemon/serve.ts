/** Turns this process into the daemon. */
import { homePaths } from "@cueloop/config";
import { daemonEnvironment, durationFromEnv } from "@cueloop/config/internal";
import { startDaemon } from "@cueloop/daemon";
import { abandonCaptures } from "@cueloop/git/internal";
import { say } from "../../output.ts";
import { BUILD, VERSION } from "../../version.ts";

const DEFAULT_IDLE_EXIT_MS = 15 * 60_000;

export async function serve(exitWhenIdle: boolean): Promise<void> {
  const { env } = process;
  const { home } = homePaths();
  const idleExitMs = exitWhenIdle
    ? durationFromEnv(env, "CUELOOP_IDLE_EXIT_MS", DEFAULT_IDLE_EXIT_MS)
    : undefined;

  // The folder and the shell that it was started from may be gone tomorrow, and are no other caller's.
  process.chdir("/");
  const kept = daemonEnvironment(env);
  for (const name of Object.keys(env)) if (!(name in kept)) delete env[name];

  const daemon = await startDaemon({
    home,
    version: env.CUELOOP_REPORT_VERSION || VERSION,
    build: BUILD,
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
