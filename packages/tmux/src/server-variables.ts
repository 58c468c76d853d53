import { DEFAULT_TIMEOUT_MS, runTmux } from "./run-tmux.ts";

/** Resolves to the `NAME=value` lines of the environment that a server gives every new pane. */
export async function serverVariables(socketPath: string): Promise<string[]> {
  return (await runTmux({ socketPath, timeoutMs: DEFAULT_TIMEOUT_MS }, ["show-environment", "-g"])).split(
    "\n",
  );
}
