import { CueloopError } from "@cueloop/schema";

/**
 * The error for a request that arrives, or is still running, while the daemon stops. A client repeats it with the next
 * daemon.
 */
export const stoppingError = (): CueloopError =>
  new CueloopError("stopping", "The daemon is stopping.", { hint: "Try again." });
