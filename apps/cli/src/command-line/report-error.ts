/** The only place where an error becomes a message and an exit code. */
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import { explainMissingModule, hasErrorCode } from "@cueloop/schema/internal";
import { EXIT } from "./exit-codes.ts";
import { warn } from "../io/output.ts";

export function reportError(thrown: unknown): number {
  const error = explainMissingModule(thrown);
  // The program that was reading the output has stopped, as `head` does.
  if (errorCode(error) === "EPIPE") return EXIT.failure;
  const known = error instanceof CueloopError;
  const detail = known ? error.hint : "Run it again with CUELOOP_DEBUG=1 to see where this happened.";
  const stack = process.env.CUELOOP_DEBUG && error instanceof Error ? error.stack : undefined;
  warn(errorMessage(error), stack ?? detail);
  return hasErrorCode(error, "usage", "bad_duration") ? EXIT.usage : EXIT.failure;
}
