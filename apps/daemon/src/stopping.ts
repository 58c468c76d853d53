import { CueloopError } from "@cueloop/schema";

/** For a request that comes, or is still under way, as the daemon leaves. A client takes it to the next daemon. */
export const stoppingError = (): CueloopError =>
  new CueloopError("stopping", "The daemon is stopping.", { hint: "Try again." });
