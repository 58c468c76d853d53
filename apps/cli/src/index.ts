/** Runs the command that the arguments name, and exits with its code. */
import { runCommand } from "./commands.ts";
import { EXIT } from "./command-line/exit-codes.ts";
import { reportError } from "./command-line/report-error.ts";

/** Scripts call these all day. All their writes are synchronous, so they need not wait for Node to tidy up. */
const SCRIPTED = ["session", "panes", "run"];

process.on("uncaughtException", (error) => process.exit(reportError(error)));
// A command that must tidy up first adds a listener of its own.
process.on("SIGINT", () => process.listenerCount("SIGINT") === 1 && process.exit(EXIT.interrupted));

void runCommand(process.argv.slice(2))
  .catch(reportError)
  .then((code) => {
    process.exitCode = code ?? EXIT.success;
    if (SCRIPTED.includes(process.argv[2] ?? "")) process.exit();
  });
