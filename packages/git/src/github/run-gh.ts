/** Runs GitHub's `gh`, or the program that `CUELOOP_GH` names, with prompts, paging and colour turned off. */
import { execFile } from "node:child_process";
import fs from "node:fs";
import { CueloopError, errorCode, printable, printableLine } from "@cueloop/schema";
import { describeLimit, LIMITS, type ErrorCode } from "@cueloop/schema/internal";
import * as v from "valibot";
import { endAtExit, endChild } from "../run/end-child.ts";
import type { RunOptions } from "../run/environment.ts";

const TIMEOUT_MS = 120_000;
const MAX_QUOTED_CHARS = 600;
const NEEDS_LOGIN = 4;

export interface GhOptions extends RunOptions {
  /** gh finds the repository from this folder, unless the pull request is named by its URL. */
  cwd: string;
}

/** gh ran, and reported a failure. */
export class GhError extends CueloopError {
  /** All that gh printed about it. */
  readonly output: string;

  constructor(message: string, output: string, options: { hint: string; cause: unknown }) {
    super("gh_failed", message, options);
    this.output = output;
  }
}

export function ghSaid(error: unknown, pattern: RegExp): error is GhError {
  return error instanceof GhError && pattern.test(error.output);
}

export const RATE_LIMITED = /rate limit|HTTP 429|abuse detection/i;

export function parseAnswer<T>(schema: v.GenericSchema<unknown, T>, answer: Buffer): T {
  const text = answer.toString();
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
  if (parsed.success) return parsed.output;
  throw new CueloopError(
    "gh_failed",
    `gh gave an answer that makes no sense: ${printableLine(text.slice(0, 200))}`,
    { hint: "Check that gh is GitHub's own, and up to date: gh --version" },
  );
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
      const printed = {
        stderr: stderr.toString(),
        answer: error && args[0] === "api" ? stdout.toString() : "",
      };
      if (error) reject(signal?.aborted ? signal.reason : explain(error, program, args, printed));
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
  { stderr, answer }: { stderr: string; answer: string },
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
    return fail(
      `${command} gave more than ${describeLimit("artifact")}.`,
      "Review a part of it from a checkout: gh pr checkout PR, then cueloop diff --base -- PATH",
      "too_large",
    );
  }
  if (cause.killed)
    return fail(`${command} gave no answer in ${TIMEOUT_MS / 1000} s.`, "Check the network, and try again.");
  const output = stderr + answer;
  const quoted = (text: string) => printable(text.trim().slice(0, MAX_QUOTED_CHARS));
  const reasons = reasonsIn(answer);
  const status = /HTTP \d{3}/.exec(stderr)?.[0];
  const message = reasons
    ? `GitHub says: ${quoted(reasons)}${status ? ` (${status})` : ""}`
    : `${command} failed: ${quoted(stderr) || `it exited with ${String(cause.code)}.`}`;
  return new GhError(message, output, {
    hint: cause.code === NEEDS_LOGIN ? LOGIN_HINT : hintFor(output),
    cause,
  });
}

/** How the REST API and GraphQL report a failure. An entry of `errors` may have only a field and a code. */
const FailureSchema = v.object({
  message: v.optional(v.string()),
  errors: v.optional(
    v.array(
      v.union([
        v.string(),
        v.object({
          message: v.optional(v.string()),
          field: v.optional(v.string()),
          code: v.optional(v.string()),
        }),
      ]),
    ),
    [],
  ),
});

/** Returns the reasons in GitHub's answer as one line, or an empty string when it has none. */
function reasonsIn(answer: string): string {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), FailureSchema), answer);
  if (!parsed.success) return "";
  const { message, errors } = parsed.output;
  const details = errors.map((each) =>
    typeof each === "string" ? each : (each.message ?? [each.field, each.code].filter(Boolean).join(" ")),
  );
  // These two only repeat the status.
  const isBare = details.length > 0 && /^(?:Unprocessable Entity|Validation Failed)$/.test(message ?? "");
  return [...new Set([isBare ? "" : message, ...details])].filter(Boolean).join("; ");
}

const LOGIN_HINT = "Log in with: gh auth login";

function hintFor(output: string): string {
  if (RATE_LIMITED.test(output)) return "Wait for GitHub's rate limit to pass, and try again.";
  if (output.includes("HTTP 401")) return LOGIN_HINT;
  if (/\bis locked\b/.test(output))
    return "Ask someone who maintains the repository to unlock the pull request.";
  if (/HTTP 5\d\d/.test(output)) return "The fault is on GitHub's side. Try again in a moment.";
  if (/error connecting|dial |proxyconnect|x509|\bEOF\b/.test(output))
    return "Check the network and any proxy, and try again.";
  return "Check the pull request with gh pr view, and your login with gh auth status.";
}
