import { type ConnectOptions, DaemonClient } from "@cueloop/client";
import { daemonEnvironment } from "@cueloop/config/internal";
import { callingAgents } from "./environment/calling-agents.ts";
import { OWN_ARGV } from "./environment/own-program.ts";

/** Starts this very program as the daemon. */
export const ownLauncher = () => ({
  argv: OWN_ARGV,
  env: daemonEnvironment(process.env),
  isOwnProgram: true,
});

/** Runs `use` with a client, starting this very program as the daemon if none is running. */
export async function withDaemon<T>(
  use: (client: DaemonClient) => Promise<T>,
  options: ConnectOptions = {},
): Promise<T> {
  const launcher = ownLauncher();
  const agents = (await callingAgents()).map(({ kind, sessionId }) => ({ kind, sessionId }));
  const client = await DaemonClient.connect({ autostart: true, launcher, agents, ...options });
  try {
    return await use(client);
  } finally {
    // Closing a socket takes Node a millisecond, which a command that exits first need not spend.
    setImmediate(() => client.close());
  }
}
