/** Runs AppleScript statements in Ghostty. Values travel as arguments and are never part of a script. */
import { execFile } from "node:child_process";
import { CueloopError, errorCode, printableLine } from "@cueloop/schema";

/** The first call waits while macOS asks the person for permission. */
const TIMEOUT_MS = 10_000;

const NOT_PERMITTED = "-1743";
const PERMISSION_HINT =
  "Allow it under System Settings > Privacy & Security > Automation, and do not set macos-applescript = false.";

export const IN_FRONT = "(focused terminal of selected tab of front window)";
export const GIVEN = "(terminal id (item 1 of argv))";

export type Tell = (statements: string[], ...values: string[]) => Promise<string>;

/** The statements read `values` as `item 1 of argv` and so on. None may start with a dash. */
export function tellGhostty(
  env: NodeJS.ProcessEnv,
  statements: string[],
  ...values: string[]
): Promise<string> {
  const script = ["on run argv", 'tell application "Ghostty"', ...statements, "end tell", "end run"].join(
    "\n",
  );
  const options = { env, timeout: TIMEOUT_MS, killSignal: "SIGKILL" } as const;
  return new Promise((resolve, reject) => {
    execFile("osascript", ["-e", script, ...values], options, (error, stdout, stderr) =>
      error ? reject(failure(error, stderr.trim())) : resolve(stdout.trim()),
    );
  });
}

function failure(cause: { killed?: boolean; message: string }, said: string): CueloopError {
  if (errorCode(cause) === "ENOENT") {
    return new CueloopError("surface_unavailable", "Ghostty can be scripted only on macOS.", { cause });
  }
  const detail = cause.killed ? `it did not answer in ${TIMEOUT_MS / 1000} s.` : said || "osascript failed.";
  // The words around the number are translated.
  const mayBePermission = cause.killed || said.endsWith(`(${NOT_PERMITTED})`);
  return new CueloopError("surface_failed", printableLine(`Ghostty could not be scripted: ${detail}`), {
    hint: mayBePermission ? PERMISSION_HINT : undefined,
    cause,
  });
}
