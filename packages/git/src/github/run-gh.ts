/** Runs GitHub's `gh`, or the program that `CUELOOP_GH` names, with prompts, paging and colour turned off. */
import { execFile } from "node:child_process";
import fs from "node:fs";
import { CueloopError, errorCode, printable } from "@cueloop/schema";
import { describeLimit, LIMITS, type ErrorCode } from "@cueloop/schema/internal";
import { endAtExit, endChild } from "../run/end-child.ts";
import type { RunOptions } from "../run/environment.ts";

const TIMEOUT_MS = 120_000;
const MAX_QUOTED_CHARS = 600;
const NEEDS_LOGIN = 4;

export interface GhOptions extends RunOptions {
  /** gh finds the repository from this folder, unless the pull request is named by its URL. */
  cwd: string;
}

export function gh(
  { cwd, signal, env: callerEnv = process.env }: GhOptions,
  args: string[],
  input = "",
): Promise<Buffer> {
  const { GH_FORCE_TTY: _tty, CLICOLOR_FORCE: _colour, ...inherited } = callerEnv;
  const program = callerEnv.CUELOOP_GH || "gh";
  const env = { ...inherited, GH_PROMPT_DISABLED: "1", GH_NO_UPDATE_NOTIFIER: "1", NO_COLOR: "1" };
  const limits = { timeout: TIMEOUT_MS, maxBuffer: LIMITS.artifact.max };
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const options = { cwd: fs.existsSync(cwd) ? cwd : "/", env, encoding: "buffer", ...limits } as const;
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      signal?.removeEventListener("abort", onAbort);
      // `gh api` prints the server's reasons on stdout.
      const reasons = `${stderr.toString()}${args[0] === "api" ? stdout.toString() : ""}`;
      if (error) reject(signal?.aborted ? signal.reason : explain(error, program, args, reasons));
      else resolve(stdout);
    });
    const onAbort = () => endChild(child);
    signal?.addEventListener("abort", onAbort);
    endAtExit(child);
    // A gh that fails early closes its stdin. That error is ignored, because the exit status reports the failure.
    child.stdin?.on("error", () => {}).end(input);
  });
}

function explain(
  cause: Error & { code?: unknown; killed?: boolean },
  program: string,
  args: string[],
  output: string,
): CueloopError {
  const fail = (message: string, hint: string, code: ErrorCode = "gh_failed") =>
    new CueloopError(code, message, { hint, cause });
  const command = `gh ${args.slice(0, args[0] === "api" ? 1 : 2).join(" ")}`;
  if (errorCode(cause) === "ENOENT" || errorCode(cause) === "EACCES") {
    return fail(
      `${program} is not installed, or cannot be run.`,
      "Install GitHub's gh, or name it in CUELOOP_GH.",
      "gh_missing",
    );
  }
  if (errorCode(cause) === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
    return fail(`${command} gave more than ${describeLimit("artifact")}.`, LOCAL_HINT, "too_large");
  }
  if (cause.killed)
    return fail(`${command} gave no answer in ${TIMEOUT_MS / 1000} s.`, "Check the network, and try again.");
  const said = printable(output.trim().slice(0, MAX_QUOTED_CHARS)) || `it exited with ${String(cause.code)}.`;
  return fail(
    `${command} failed: ${said}`,
    cause.code === NEEDS_LOGIN ? "Log in with: gh auth login" : hintFor(said),
  );
}

const LOCAL_HINT = "Review it from a checkout: gh pr checkout PR, then cueloop diff --base";

function hintFor(said: string): string {
  if (/your own pull request/i.test(said)) return "Post it without a verdict: add --as-comment.";
  if (/HTTP 406|too_large/.test(said)) return LOCAL_HINT;
  return "Check the pull request with gh pr view, and your login with gh auth status.";
}
