/** Gives a Thread its agent: the Pane that was named, or else the agent that is running this command. */
import type { DaemonClient } from "@cueloop/client";
import { agentEnvironment } from "@cueloop/config/internal";
import { parsePaneId } from "@cueloop/schema/internal";
import { callerSocketPath } from "@cueloop/tmux";
import type { OpenRequest } from "./sources.ts";

export const PANE_FLAG = {
  pane: {
    value: "PANE",
    help: "the pane whose agent gets the feedback; by default, the agent that runs this",
  },
} as const;

export type BindTarget = Extract<OpenRequest["bindTo"], { type: "caller" | "pane" }>;

export function bindTarget(paneId: string | undefined): BindTarget {
  const tmuxSocket = callerSocketPath();
  return paneId === undefined
    ? { type: "caller", pid: process.pid, tmuxSocket }
    : { type: "pane", tmuxSocket, paneId };
}

/** What the daemon finds this command's agent by. */
export function callingProcess() {
  return { pid: process.pid, tmuxSocket: callerSocketPath(), env: agentEnvironment(process.env) };
}

/** Binds a Thread that this command has found and not submitted. */
export function bindThread(client: DaemonClient, threadId: string, target: BindTarget) {
  const env = agentEnvironment(process.env);
  return target.type === "caller"
    ? client.call("harness.bindCaller", { threadId, env, ...target })
    : client.call("harness.bindPane", { threadId, env, ...target });
}

/** Points a Thread at whichever agent the person names. */
export function pointThread(client: DaemonClient, threadId: string, agent: string) {
  if (parsePaneId(agent)) return bindThread(client, threadId, bindTarget(agent));
  const env = agentEnvironment(process.env);
  return client.call("harness.bindAgent", { threadId, agent, tmuxSocket: callerSocketPath(), env });
}
