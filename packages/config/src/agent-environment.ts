/** Reads what a command's variables say of the agents that it runs under. The Profiles name those variables. */
import path from "node:path";
import { AGENT_BINDING_VARIABLES, AGENT_FOLDER_VARIABLES, AGENT_MARKERS } from "@cueloop/agents/internal";

export interface MarkedAgent {
  kind: string;
  sessionId?: string;
  /** The variable that showed that this agent is running the command. */
  marker: string;
}

/** Returns the agents whose marker is set. */
export function markedAgents(env: Readonly<Record<string, string | undefined>>): MarkedAgent[] {
  return AGENT_MARKERS.flatMap(({ kind, variable, session }) => {
    if (!env[variable]) return [];
    return [{ kind, marker: variable, sessionId: (session && env[session]) || undefined }];
  });
}

/** Keeps the variables that say which agent a command runs under, and where agents keep their files. None is a secret. */
export function agentEnvironment(env: NodeJS.ProcessEnv): Record<string, string> {
  const paths = [...AGENT_FOLDER_VARIABLES, "HOME", "XDG_CONFIG_HOME", "HERDR_SOCKET_PATH"];
  const words = [...AGENT_BINDING_VARIABLES, "PATH", "HERDR_ENV", "HERDR_PANE_ID", "HERDR_SESSION"];
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => {
      if (value && paths.includes(name)) return [[name, path.resolve(value)]];
      return value && words.includes(name) ? [[name, value]] : [];
    }),
  );
}
