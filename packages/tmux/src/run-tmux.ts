/** One short-lived tmux client. It never starts a server, and unless it is a person's, never outlives its time limit. */
import { spawn } from "node:child_process";
import { CueloopError, errorCode, errorMessage, printableLine } from "@cueloop/schema";

export interface Server {
  socketPath: string;
  timeoutMs: number;
}

interface Output {
  stdout: string;
  /** What tmux said, if any of the commands failed. */
  failure?: string;
}

export const DEFAULT_TIMEOUT_MS = 3_000;

const NO_SERVER = /^(no server running on |error connecting to .*\((No such file|Connection refused))/;

/** Resolves even if a command failed. Rejects if tmux is missing, or its server is absent or silent. */
export function tryTmux({ socketPath, timeoutMs }: Server, args: string[], input = ""): Promise<Output> {
  const place = printableLine(socketPath);
  return new Promise((resolve, reject) => {
    // The pane that this process was started in must never become a command's default target.
    const env = { ...process.env, TMUX: undefined, TMUX_PANE: undefined };
    // Without -u, a locale that is not UTF-8 turns names into underscores.
    const child = spawn("tmux", ["-u", "-S", socketPath, ...args], { env });
    child.on("error", (cause) => reject(cannotStart(cause)));
    if (child.pid === undefined) return;

    const timer = setTimeout(() => {
      child.kill("SIGKILL");
      // The client has handed these to the server, so they stay open for as long as that hangs.
      for (const stream of child.stdio) stream?.destroy();
      reject(
        new CueloopError("tmux_timeout", `The tmux server at ${place} did not answer in ${timeoutMs} ms.`, {
          hint: "Check that it is not stopped or overloaded: `tmux list-sessions` should answer at once.",
        }),
      );
    }, timeoutMs);

    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => stderr.push(chunk));
    child.on("close", (status) => {
      clearTimeout(timer);
      const failure = status === 0 ? undefined : Buffer.concat(stderr).toString().trim();
      if (failure === undefined || !NO_SERVER.test(failure)) {
        return resolve({ stdout: Buffer.concat(stdout).toString(), failure });
      }
      reject(
        new CueloopError("no_tmux_server", `No tmux server is running at ${place}.`, {
          hint: "Start your agents inside tmux.",
        }),
      );
    });
    // A client that cannot connect exits without reading; its stderr says why.
    child.stdin.on("error", () => {}).end(input);
  });
}

/** As `tryTmux`, but a failed command rejects too. */
export async function runTmux(server: Server, args: string[], input?: string): Promise<string> {
  const { stdout, failure } = await tryTmux(server, args, input);
  if (failure === undefined) return stdout;
  throw tmuxFailed(server, failure);
}

/** Whether this server's command takes that letter as a flag with no value. */
export async function hasFlag(server: Server, command: string, letter: string): Promise<boolean> {
  return new RegExp(`\\[-\\w*${letter}\\w*\\]`).test(await runTmux(server, ["list-commands", command]));
}

export function attachTmux({ socketPath }: Server, paneId: string): Promise<number> {
  return new Promise((resolve, reject) => {
    spawn("tmux", ["-N", "-S", socketPath, "attach-session", "-t", paneId], { stdio: "inherit" })
      .on("error", (cause) => reject(cannotStart(cause)))
      .on("exit", (code) => resolve(code ?? 1));
  });
}

/** For a command that blocks until the person is done. It outlives this process. */
export function startTmux({ socketPath }: Server, args: string[]): { pid?: number; isRunning(): boolean } {
  const child = spawn("tmux", ["-u", "-N", "-S", socketPath, ...args], { stdio: "ignore", detached: true });
  // A client that could not start has an exit code too.
  child.on("error", () => {}).unref();
  return { pid: child.pid, isRunning: () => child.exitCode === null && child.signalCode === null };
}

export function tmuxFailed({ socketPath }: Server, said = ""): CueloopError {
  return new CueloopError(
    "tmux_failed",
    printableLine(`tmux at ${socketPath} failed: ${said || "no answer"}`),
    {
      hint: /server exited unexpectedly|version mismatch/.test(said)
        ? "If the server is still running, the tmux on PATH is of another version. Put the same one first."
        : "Check that `tmux list-panes -a` works, and that tmux is 3.2 or later.",
    },
  );
}

function cannotStart(cause: unknown): CueloopError {
  return errorCode(cause) === "ENOENT"
    ? new CueloopError("tmux_missing", "tmux is not installed, or is not on PATH.", {
        hint: "Install tmux 3.2 or later. Reviews work without it.",
        cause,
      })
    : new CueloopError("tmux_failed", `tmux could not be started: ${errorMessage(cause)}`, {
        hint: "Check that `tmux -V` works.",
        cause,
      });
}

/** An argument that ends in `;` would lose it and end the command. */
export const literal = (argument: string): string => argument.replace(/;$/, "\\;");

/** Ids go into tmux's command language, and an empty target means the current pane, so each one is checked. */
export function checkedPaneId(id: string): string {
  if (/^%\d+$/.test(id)) return id;
  throw new CueloopError("invalid_params", `“${printableLine(id)}” is not a tmux pane id.`, {
    hint: "A pane id looks like %12.",
  });
}
