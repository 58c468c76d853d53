/** The entry point, and the only place where an outcome becomes a message and an exit code. */
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import { runCommand } from "./commands.ts";
import { EXIT } from "./exit-codes.ts";
import { warn } from "./output.ts";

const USAGE_CODES = ["usage", "bad_duration"];
/** Scripts call these all day. All their writes are synchronous, so they need not wait for Node to tidy up. */
const SCRIPTED = ["session", "panes", "run"];

function report(error: unknown): number {
  // Whoever was reading has stopped, as `head` does.
  if (errorCode(error) === "EPIPE") return EXIT.failure;
  const known = error instanceof CueloopError;
  const detail = known ? error.hint : "Run it again with CUELOOP_DEBUG=1 to see where this happened.";
  const stack = process.env.CUELOOP_DEBUG && error instanceof Error ? error.stack : undefined;
  warn(errorMessage(error), stack ?? detail);
  return known && USAGE_CODES.includes(error.code) ? EXIT.usage : EXIT.failure;
}

process.on("uncaughtException", (error) => process.exit(report(error)));
// A command that must tidy up first adds a listener of its own.
process.on("SIGINT", () => process.listenerCount("SIGINT") === 1 && process.exit(EXIT.interrupted));

void runCommand(process.argv.slice(2))
  .catch(report)
  .then((code) => {
    process.exitCode = code ?? EXIT.success;
    if (SCRIPTED.includes(process.argv[2] ?? "")) process.exit();
  });
