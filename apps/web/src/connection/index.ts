import { DaemonConnection } from "./daemon-connection.ts";

export { describeStatus } from "./status.ts";

/** The page's one connection to the daemon. */
export const daemon = new DaemonConnection();
