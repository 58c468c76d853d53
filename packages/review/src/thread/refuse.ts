import { CueloopError } from "@cueloop/schema";

/** Refuses a request that names something which the Thread does not have. */
export function refuse(cause: string, hint: string): never {
  throw new CueloopError("invalid_params", cause, { hint });
}
