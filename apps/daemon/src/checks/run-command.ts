/** Runs one check's command in a process group of its own, within a time limit and an output limit. */
import { spawn } from "node:child_process";
import type { Duplex } from "node:stream";
import { formatDuration, runAfter } from "@cueloop/config/internal";
import { errorMessage } from "@cueloop/schema";
import { type CheckResult, stripControlCodes } from "@cueloop/schema/internal";

/** A compiler's first error is at the start of its output, and a test runner's summary is at the end. */
const KEPT_HEAD_CHARS = 16_000;
const KEPT_TAIL_CHARS = 48_000;
/** A command that prints more than this is in a loop, and reading on would keep the daemon busy. */
const MAX_PRINTED_CHARS = 64 * 2 ** 20;
/** The time that a command has to clean up, between SIGTERM and SIGKILL. */
const GRACE_SECONDS = 2;

/**
 * The first line leaves a watchdog in the group. It ends the group when descriptor 3 is closed, which the system does
 * even for a daemon that is killed with SIGKILL.
 */
const SCRIPT = `(trap '' HUP INT TERM; read -r _ <&3; kill -TERM 0; command -p sleep ${GRACE_SECONDS}; kill -KILL 0) >/dev/null 2>&1 &
exec /bin/sh -c "$1" 2>&1 3<&-`;

/** The shell's own exit codes. */
const NOT_RUN: Record<number, string> = {
  126: "A program that it names cannot be run.",
  127: "A program that it names was not found. Install it, or mend the check's command.",
};

export type CommandResult = Omit<CheckResult, "name" | "command">;
type Ending = Omit<CommandResult, "output">;

interface CommandOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  signal: AbortSignal;
}

/** Resolves once the whole group has been ended. It never rejects. */
export function runCommand(command: string, options: CommandOptions): Promise<CommandResult> {
  return start(command, options).catch((error: unknown) => ({
    status: "error",
    output: "",
    detail: `It could not be started in ${options.cwd}: ${errorMessage(error)}`,
  }));
}

function start(command: string, { cwd, env, timeoutMs, signal }: CommandOptions): Promise<CommandResult> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const startedAt = performance.now();
    const child = spawn("/bin/sh", ["-c", SCRIPT, "cueloop-check", command], {
      cwd,
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore", "pipe"],
    }).on("error", reject);
    const { pid, stdout } = child;
    if (pid === undefined || !stdout) return;
    const watchdog = (child.stdio[3] as Duplex).on("error", () => {}).resume();
    const output = new KeptOutput();
    let ending: Ending | undefined;
    let cancelTimer = runAfter(timeoutMs, () =>
      end({ status: "timed-out", detail: `It was stopped at its timeout of ${formatDuration(timeoutMs)}.` }),
    );
    const onAbort = () => end({ status: "error", detail: "It was stopped." });
    signal.addEventListener("abort", onAbort);

    function end(cause: Ending): void {
      if (ending) return;
      ending = { ...cause, durationMs: Math.round(performance.now() - startedAt) };
      watchdog.end();
      cancelTimer();
      // A process that has left the group may keep the output open for ever.
      cancelTimer = runAfter(GRACE_SECONDS * 1000, finish);
    }

    function finish(): void {
      cancelTimer();
      signal.removeEventListener("abort", onAbort);
      try {
        // While the watchdog or the command lives, the group's id cannot have passed to other processes.
        if (pid && (!watchdog.readableEnded || !hasExited())) process.kill(-pid, "SIGKILL");
      } catch {
        // The group has just ended by itself.
      }
      stdout?.destroy();
      watchdog.destroy();
      resolve({ status: "error", ...ending, output: output.text() });
    }

    const hasExited = () => child.exitCode !== null || child.signalCode !== null;
    const finishIfOver = () => hasExited() && stdout.readableEnded && finish();
    stdout.setEncoding("utf8").on("end", finishIfOver);
    stdout.on("data", (text: string) => {
      if (output.add(text) <= MAX_PRINTED_CHARS) return;
      end({
        status: "error",
        detail: `It was stopped, because it printed more than ${MAX_PRINTED_CHARS >> 20} MiB.`,
      });
    });
    child.on("exit", (exitCode, signalName) => {
      end(
        exitCode === null
          ? { status: "failed", detail: `It was ended by ${signalName}.` }
          : endingOf(exitCode),
      );
      finishIfOver();
    });
  });
}

function endingOf(exitCode: number): Ending {
  const detail = NOT_RUN[exitCode];
  return { status: exitCode === 0 ? "passed" : detail ? "error" : "failed", exitCode, detail };
}

class KeptOutput {
  #head = "";
  #tail = "";
  #chars = 0;

  /** Returns how many characters have been added in all. */
  add(text: string): number {
    const room = KEPT_HEAD_CHARS - this.#head.length;
    this.#head += text.slice(0, room);
    this.#tail = (this.#tail + text.slice(room)).slice(-KEPT_TAIL_CHARS);
    return (this.#chars += text.length);
  }

  text(): string {
    const leftOut = this.#chars - this.#head.length - this.#tail.length;
    const gap = leftOut > 0 ? `\n[cueloop left out ${leftOut} characters here]\n` : "";
    // A progress bar draws its line again after each carriage return, and only the last drawing is kept.
    const lines = (this.#head + gap + this.#tail)
      .split("\n")
      .map((line) => line.split("\r").map(stripControlCodes).findLast(Boolean) ?? "");
    return lines.join("\n").toWellFormed();
  }
}
