/** Gives a Thread its agent: the Pane that was named, or else the agent that is running this command. */
import type { DaemonClient } from "@cueloop/client";
import { agentEnvironment } from "@cueloop/config/internal";
import { callerSocketPath } from "@cueloop/tmux";

export const PANE_FLAG = {
  pane: {
    value: "PANE",
    help: "the Pane whose agent gets the feedback; by default, the agent that runs this",
  },
} as const;

/** Throws if there is no agent there, so that no Thread is opened for it. */
export async function checkPane(client: DaemonClient, paneId: string): Promise<void> {
  await client.call("pane.get", { tmuxSocket: callerSocketPath(), id: paneId });
}

/** What the daemon finds this command's agent by. */
export function callingProcess() {
  return { pid: process.pid, tmuxSocket: callerSocketPath(), env: agentEnvironment(process.env) };
}

export function bindThread(client: DaemonClient, threadId: string, paneId?: string) {
  const { pid, ...caller } = callingProcess();
  return paneId === undefined
    ? client.call("harness.bindCaller", { threadId, ...caller, pid })
    : client.call("harness.bindPane", { threadId, ...caller, paneId });
}
