import { homedir } from "node:os";
import path from "node:path";

export interface HerdrPlace {
  socketPath: string;
  paneId: string;
}

/** The herdr pane that this environment was started in, if any. */
export function herdrPlace(env: NodeJS.ProcessEnv = process.env): HerdrPlace | undefined {
  if (env.HERDR_ENV !== "1" || !env.HERDR_PANE_ID) return undefined;
  const session = env.HERDR_SESSION ? ["sessions", env.HERDR_SESSION] : [];
  const usual = path.join(env.HOME || homedir(), ".config", "herdr", ...session, "herdr.sock");
  return { socketPath: path.resolve(env.HERDR_SOCKET_PATH || usual), paneId: env.HERDR_PANE_ID };
}
